/* A cell set lists the cells of a result as a sparse bitmap, and gives each its *position* in index
 * order, at which the result keeps its values. It is the start of the result's flat block. */
#ifndef WF_MAP_CELL_SET_H
#define WF_MAP_CELL_SET_H

#include "core/map/pages.h"

/* The members among the cells of one page. */
typedef struct wf_set_word {
    uint64_t members;
    uint32_t page;
    uint32_t before; /* members of earlier words */
} wf_set_word;

typedef WF_VECTOR(wf_set_word) wf_set_words;

typedef struct wf_cell_set {
    wf_frame frame;
    uint32_t count, word_count;
    bool dense;      /* no page is left out between the first and the last, so none is searched */
    size_t words_at; /* in bytes from the set's start */
    size_t bytes;    /* of the whole block */
} wf_cell_set;

/* Adds the cell `first` + n for each bit n. They lie after all that were added before. */
wf_status wf_set_words_add(wf_allocator *allocator, wf_set_words *words, wf_index first,
                           uint64_t members);

/* Replaces the words with the members of a paged array. */
wf_status wf_set_words_of(wf_pages *pages, wf_set_words *words);

/* Starts the plan of a block: a header of `header_bytes`, then the words. */
wf_cell_set wf_cell_set_plan(const wf_set_words *words, const wf_frame *frame, size_t header_bytes);

/* Adds an array to the plan, and returns where it starts. */
size_t wf_cell_set_extend(wf_cell_set *plan, size_t count, size_t size);

/* Writes the words of a block whose header is a copy of the plan. */
void wf_cell_set_fill(wf_cell_set *set, const wf_set_words *words);

/* The array that starts `at` bytes into the block. */
static inline void *wf_cell_set_array(const wf_cell_set *set, size_t at) {
    return (char *)set + at;
}

/* Writes the array that starts there: from `items`, or with each member's item in `pages`. */
void wf_cell_set_copy(wf_cell_set *set, size_t at, const void *items, size_t bytes);
WF_INLINE void wf_cell_set_gather(wf_cell_set *set, size_t at, const wf_pages *pages, size_t size) {
    const wf_set_word *words = wf_cell_set_array(set, set->words_at);
    char *out = wf_cell_set_array(set, at);
    for (const wf_set_word *word = words; word < words + set->word_count; word++) {
        out = wf_pages_copy(pages, size, word->page, word->members, out);
    }
}

/* The number of the first word that does not lie before a page. */
static inline uint32_t wf_cell_set_seek(const wf_cell_set *set, uint32_t page) {
    const wf_set_word *words = wf_cell_set_array(set, set->words_at);
    if (set->dense) {
        return WF_MIN(WF_MAX(page, words->page) - words->page, set->word_count);
    }
    uint32_t low = 0;
    for (uint32_t span = set->word_count; span > 0; span /= 2) {
        low += words[low + span / 2].page < page ? (span + 1) / 2 : 0;
    }
    return low;
}

/* The position of a member; WF_NOWHERE for any other index, and for WF_NOWHERE. */
static inline uint32_t wf_cell_set_find(const wf_cell_set *set, wf_index index) {
    const wf_set_word *words = wf_cell_set_array(set, set->words_at);
    uint32_t page = index / WF_PAGE_SIZE;
    uint32_t at = set->dense ? page - words->page : wf_cell_set_seek(set, page);
    if (at >= set->word_count || words[at].page != page) {
        return WF_NOWHERE;
    }
    uint64_t members = words[at].members;
    uint64_t bit = wf_page_bit(index);
    if (members == UINT64_MAX) { /* as on open ground */
        return words[at].before + index % WF_PAGE_SIZE;
    }
    return members & bit ? words[at].before + wf_count_bits(members & (bit - 1)) : WF_NOWHERE;
}

/* The first member at or after `index`, or WF_NOWHERE. */
wf_index wf_cell_set_next(const wf_cell_set *set, wf_index index);

/* Replaces `out` with the tidy runs of the members. */
wf_status wf_cell_set_runs(wf_allocator *allocator, const wf_cell_set *set, wf_runs *out);

/* Goes through the members. Start with only `set` set. */
typedef struct wf_members {
    const wf_cell_set *set;
    wf_index index;    /* of the present member */
    uint32_t position; /* likewise */
    uint32_t given, words_begun;
    uint64_t rest;
} wf_members;

/* Moves on to the next member. False after the last. */
static inline bool wf_next_member(wf_members *each) {
    if (each->given == each->set->count) {
        return false;
    }
    const wf_set_word *words = wf_cell_set_array(each->set, each->set->words_at);
    while (!each->rest) {
        each->rest = words[each->words_begun++].members;
    }
    each->index =
        words[each->words_begun - 1].page * WF_PAGE_SIZE + (wf_index)wf_lowest_bit(each->rest);
    each->rest &= each->rest - 1;
    each->position = each->given++;
    return true;
}

#endif
