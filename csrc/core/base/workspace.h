/* The scratch memory of queries on one map, kept from each to the next and shared by all of the
 * map's movers and visions. It serves one query at a time, and never changes an answer. */
#ifndef WF_BASE_WORKSPACE_H
#define WF_BASE_WORKSPACE_H

#include <stdbool.h>
#include <stdint.h>

#include "core/base/memory.h"

/* Describes the scratch of one module. A workspace tells parts apart by this struct's address. */
typedef struct wf_part {
    size_t size;
    void (*release)(void *part); /* frees what the part points to */
} wf_part;

typedef struct wf_workspace {
    wf_allocator *allocator;
    uint64_t work;       /* queries add about one per cell they touch, for a host to charge */
    uint64_t work_limit; /* 0, or the `work` past which the host fails, so a search may stop */
    bool memory_capped;  /* so queries must not trade much memory for speed */
    struct wf_part_block *parts;
} wf_workspace;

/* The workspace's part of this kind, all zeros when new. NULL if memory runs out. */
void *wf_workspace_part(wf_workspace *workspace, const wf_part *kind);

/* Frees the part of this kind, if there is one. */
void wf_workspace_drop(wf_workspace *workspace, const wf_part *kind);

void wf_workspace_free(wf_workspace *workspace);

#endif
