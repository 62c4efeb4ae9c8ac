#include "core/map/journal.h"

wf_journal *wf_journal_new(wf_allocator *allocator, const wf_frame *frame) {
    uint32_t size = 16;
    while (size < WF_MIN(wf_frame_size(frame), 1024)) {
        size *= 2;
    }
    wf_journal *journal = wf_alloc_zeroed(allocator, 1, sizeof *journal + size * sizeof(wf_index));
    if (journal) {
        journal->mask = size - 1;
        journal->cells = (wf_index *)(journal + 1);
    }
    return journal;
}

void wf_journal_free(wf_journal *journal) {
    if (journal && journal->cells != (wf_index *)(journal + 1)) {
        wf_free(journal->cells);
    }
    wf_free(journal);
}

wf_status wf_journal_grow(wf_allocator *allocator, wf_journal *journal, const wf_frame *frame) {
    uint32_t old_size = journal->mask + 1;
    uint32_t size = old_size;
    while (size < wf_frame_size(frame) / 32) {
        size *= 2;
    }
    if (size == old_size) {
        return WF_OK;
    }
    wf_index *cells = wf_alloc_zeroed(allocator, size, sizeof *cells);
    if (!cells) {
        return WF_NO_MEMORY;
    }
    journal->oldest = WF_MAX(journal->oldest + old_size, journal->count) - old_size;
    for (uint64_t number = journal->oldest; number < journal->count; number++) {
        cells[number & (size - 1)] = wf_journal_at(journal, number);
    }
    journal->cells = cells;
    journal->mask = size - 1;
    return WF_OK;
}
