#include "core/base/workspace.h"

typedef struct wf_part_block {
    const wf_part *kind;
    struct wf_part_block *next;
    uint64_t part[];
} wf_part_block;

void *wf_workspace_part(wf_workspace *workspace, const wf_part *kind) {
    for (wf_part_block *block = workspace->parts; block; block = block->next) {
        if (block->kind == kind) {
            return block->part;
        }
    }
    wf_part_block *block = wf_alloc_zeroed(workspace->allocator, 1, sizeof *block + kind->size);
    if (!block) {
        return NULL;
    }
    block->kind = kind;
    block->next = workspace->parts;
    workspace->parts = block;
    return block->part;
}

void wf_workspace_drop(wf_workspace *workspace, const wf_part *kind) {
    for (wf_part_block **link = &workspace->parts; *link; link = &(*link)->next) {
        wf_part_block *block = *link;
        if (block->kind == kind) {
            *link = block->next;
            kind->release(block->part);
            wf_free(block);
            return;
        }
    }
}

void wf_workspace_free(wf_workspace *workspace) {
    while (workspace->parts) {
        wf_workspace_drop(workspace, workspace->parts->kind);
    }
}
