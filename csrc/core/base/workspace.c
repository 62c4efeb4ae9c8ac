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

void wf_workspace_free(wf_workspace *workspace) {
    while (workspace->parts) {
        wf_part_block *block = workspace->parts;
        workspace->parts = block->next;
        block->kind->release(block->part);
        wf_free(block);
    }
}
