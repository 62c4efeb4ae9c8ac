#include "core/map/cell_set.h"

#include <string.h>

static void add_word(wf_set_words *words, uint32_t page, uint64_t members) {
    if (members && words->count > 0 && words->items[words->count - 1].page == page) {
        words->items[words->count - 1].members |= members;
    } else if (members) {
        const wf_set_word *last = words->count ? &words->items[words->count - 1] : NULL;
        uint32_t before = last ? last->before + wf_count_bits(last->members) : 0;
        words->items[words->count++] = (wf_set_word){members, page, before};
    }
}

wf_status wf_set_words_add(wf_allocator *allocator, wf_set_words *words, wf_index first,
                           uint64_t members) {
    unsigned shift = first % WF_PAGE_SIZE;
    WF_TRY(WF_RESERVE(allocator, words, words->count + 2));
    add_word(words, first / WF_PAGE_SIZE, members << shift);
    add_word(words, first / WF_PAGE_SIZE + 1, members >> 1 >> (63 - shift));
    return WF_OK;
}

wf_status wf_set_words_of(wf_pages *pages, wf_set_words *words) {
    WF_TRY(WF_RESERVE(pages->allocator, words, pages->used.count));
    wf_pages_sort(pages);
    words->count = 0;
    for (size_t i = 0; i < pages->used.count; i++) {
        add_word(words, pages->used.items[i], wf_pages_members(pages, pages->used.items[i]));
    }
    return WF_OK;
}

wf_cell_set wf_cell_set_plan(const wf_set_words *words, const wf_frame *frame,
                             size_t header_bytes) {
    wf_cell_set plan = {.frame = *frame};
    if (words->count > 0) {
        const wf_set_word *last = &words->items[words->count - 1];
        uint32_t span = last->page + 1 - words->items[0].page;
        plan.count = last->before + wf_count_bits(last->members);
        plan.dense = span <= plan.count / 8; /* so it adds at most 2 bytes a member */
        plan.word_count = plan.dense ? span : (uint32_t)words->count;
    }
    wf_cell_set_extend(&plan, 1, header_bytes);
    plan.words_at = wf_cell_set_extend(&plan, plan.word_count, sizeof(wf_set_word));
    return plan;
}

size_t wf_cell_set_extend(wf_cell_set *plan, size_t count, size_t size) {
    size_t at = plan->bytes;
    /* Where sizes have 32 bits, a block that is too large stays too large to allocate. */
    uint64_t bytes = at + ((uint64_t)count * size + 7) / 8 * 8;
    plan->bytes = (size_t)WF_MIN(bytes, (uint64_t)SIZE_MAX - 64);
    return at;
}

void wf_cell_set_fill(wf_cell_set *set, const wf_set_words *words) {
    wf_set_word *out = wf_cell_set_array(set, set->words_at);
    for (size_t i = 0; i < words->count; i++) {
        for (; set->dense && i > 0 && out[-1].page + 1 < words->items[i].page; out++) {
            *out = (wf_set_word){0, out[-1].page + 1, words->items[i].before};
        }
        *out++ = words->items[i];
    }
}

void wf_cell_set_copy(wf_cell_set *set, size_t at, const void *items, size_t bytes) {
    if (bytes > 0) {
        memcpy(wf_cell_set_array(set, at), items, bytes);
    }
}

wf_index wf_cell_set_next(const wf_cell_set *set, wf_index index) {
    const wf_set_word *words = wf_cell_set_array(set, set->words_at);
    for (uint32_t at = wf_cell_set_seek(set, index / WF_PAGE_SIZE); at < set->word_count; at++) {
        uint64_t passed = words[at].page == index / WF_PAGE_SIZE ? wf_page_bit(index) - 1 : 0;
        uint64_t rest = words[at].members & ~passed;
        if (rest) {
            return words[at].page * WF_PAGE_SIZE + (wf_index)wf_lowest_bit(rest);
        }
    }
    return WF_NOWHERE;
}

wf_status wf_cell_set_runs(wf_allocator *allocator, const wf_cell_set *set, wf_runs *out) {
    const wf_set_word *words = wf_cell_set_array(set, set->words_at);
    out->count = 0;
    for (const wf_set_word *word = words; word < words + set->word_count; word++) {
        WF_TRY(wf_runs_add_bits(allocator, out, word->page * WF_PAGE_SIZE, word->members));
    }
    return WF_OK;
}
