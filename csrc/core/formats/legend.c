#include "core/formats/legend.h"

#include <stdlib.h>
#include <string.h>

/* None needs an escape in Lua or JSON. Longer symbols are made of the letters alone. */
static const char alphabet[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                               ".#~^+-*=:;,!?@%&()[]{}<>|'";
static const char hole_symbol = '_';

enum {
    LETTERS = 52,
    CHARACTERS = sizeof alphabet - 1
};

static int compare_entries(const void *a, const void *b) {
    return wf_text_compare(((const wf_named *)a)->name, ((const wf_named *)b)->name);
}

void wf_sort_by_name(wf_named *entries, size_t count) {
    if (count > 1) {
        qsort(entries, count, sizeof *entries, compare_entries);
    }
}

/* The symbol that a name is offered in each round: itself, its initial, its initial in the other
 * case, and last whatever is free. */
typedef enum preference {
    OWN_NAME,
    INITIAL,
    OTHER_CASE,
    ANY
} preference;

/* The position in the alphabet of the character to offer, or -1. */
static int preferred_character(wf_text name, preference round, const bool taken[CHARACTERS]) {
    if (round == ANY) {
        int first = 0;
        while (taken[first]) {
            first++;
        }
        return first;
    }
    const char *found = name.length ? memchr(alphabet, name.bytes[0], CHARACTERS) : NULL;
    if (!found || (round == OWN_NAME && name.length > 1)) {
        return -1;
    }
    int position = (int)(found - alphabet);
    return round == OTHER_CASE && position < LETTERS ? (position + LETTERS / 2) % LETTERS
                                                     : position;
}

static void choose_characters(const wf_named *entries, size_t count, wf_symbol *symbols) {
    bool taken[CHARACTERS] = {false};
    for (int round = OWN_NAME; round <= ANY; round++) {
        for (size_t i = 0; i < count; i++) {
            char *symbol = symbols[entries[i].id].bytes;
            int position =
                *symbol ? -1 : preferred_character(entries[i].name, (preference)round, taken);
            if (position >= 0 && !taken[position]) {
                taken[position] = true;
                *symbol = alphabet[position];
            }
        }
    }
}

static void count_in_letters(const wf_named *entries, size_t count, const wf_legend *legend) {
    for (size_t i = 0; i < count; i++) {
        size_t rest = i;
        for (size_t place = legend->symbol_size; place-- > 0; rest /= LETTERS) {
            legend->symbols[entries[i].id].bytes[place] = alphabet[rest % LETTERS];
        }
    }
}

wf_status wf_choose_legend(const wf_map *map, wf_legend *out) {
    out->symbols = wf_alloc_zeroed(map->allocator, map->terrain_counts.count, sizeof *out->symbols);
    wf_named *entries = wf_alloc(map->allocator, map->terrain_counts.count, sizeof *entries);
    if (!out->symbols || !entries) {
        wf_free(entries);
        return WF_NO_MEMORY;
    }
    size_t count = 0;
    for (uint32_t id = 1; id < map->terrain_counts.count; id++) {
        if (map->terrain_counts.items[id] > 0) {
            entries[count++] = (wf_named){wf_names_text(&map->terrain_names, id), id};
        }
    }
    wf_sort_by_name(entries, count);
    out->symbol_size = 1U + (count > CHARACTERS) + (count > (size_t)LETTERS * LETTERS);
    if (out->symbol_size == 1) {
        choose_characters(entries, count, out->symbols);
    } else {
        count_in_letters(entries, count, out);
    }
    memset(out->symbols[WF_HOLE].bytes, hole_symbol, WF_MAX_SYMBOL_SIZE);
    wf_free(entries);
    return WF_OK;
}

wf_status wf_symbol_lookup_start(wf_allocator *allocator, wf_symbol_lookup *lookup,
                                 size_t symbol_size) {
    size_t slots = 1;
    for (size_t i = 0; i < symbol_size; i++) {
        slots *= '~' - ' ' + 1;
    }
    wf_free(lookup->codes);
    lookup->codes = wf_alloc_zeroed(allocator, slots, sizeof *lookup->codes);
    lookup->symbol_size = symbol_size;
    return lookup->codes ? WF_OK : WF_NO_MEMORY;
}
