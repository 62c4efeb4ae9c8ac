#include "core/map/overlays.h"

#include <string.h>

wf_status wf_overlays_add(wf_allocator *allocator, wf_overlays *overlays, const wf_frame *frame,
                          wf_text name, size_t bytes, const void *content) {
    WF_TRY(WF_RESERVE(allocator, &overlays->blocks, overlays->blocks.count + 1));
    WF_TRY(WF_RESERVE(allocator, &overlays->states, overlays->states.count + 1));
    void *block = wf_alloc(allocator, 1, bytes);
    wf_journal *journal = wf_journal_new(allocator, frame);
    if (!block || !journal || wf_names_add(allocator, &overlays->names, name) != WF_OK) {
        wf_free(block);
        wf_journal_free(journal);
        return WF_NO_MEMORY;
    }
    journal->count = journal->oldest = overlays->first_count;
    overlays->states.items[overlays->states.count++] =
        (wf_overlay_state){journal, .is_spare = true};
    overlays->blocks.items[overlays->blocks.count++] =
        content ? memcpy(block, content, bytes) : memset(block, 0, bytes);
    return WF_OK;
}

void wf_overlays_free(wf_overlays *overlays) {
    for (size_t i = 0; i < overlays->blocks.count; i++) {
        if (overlays->release) {
            overlays->release(overlays->blocks.items[i]);
        }
        wf_free(overlays->blocks.items[i]);
        wf_journal_free(overlays->states.items[i].journal);
    }
    wf_free(overlays->states.items);
    wf_free(overlays->blocks.items);
    wf_names_free(&overlays->names);
}

void *wf_overlay_find(const wf_overlays *overlays, wf_text name) {
    uint32_t id = wf_names_find(&overlays->names, name);
    return id ? overlays->blocks.items[id - 1] : NULL;
}

wf_journal *wf_overlay_journal(const wf_overlays *overlays, wf_text name) {
    uint32_t id = wf_names_find(&overlays->names, name);
    return id ? wf_overlay_at(overlays, id)->journal : NULL;
}
