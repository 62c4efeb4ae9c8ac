/* The symbols that stand for terrains in a dump. All of a dump's symbols have the same size, and
 * are made of the printable ASCII characters that are not digits. */
#ifndef WF_FORMATS_LEGEND_H
#define WF_FORMATS_LEGEND_H

#include "core/map/map.h"

#define WF_MAX_SYMBOL_SIZE 3

typedef struct wf_symbol {
    char bytes[WF_MAX_SYMBOL_SIZE];
} wf_symbol;

/* For writing. All zeros can be freed, by freeing `symbols`. */
typedef struct wf_legend {
    size_t symbol_size;
    wf_symbol *symbols; /* by code */
} wf_legend;

/* For reading. All zeros can be freed, by freeing `codes`. */
typedef struct wf_symbol_lookup {
    size_t symbol_size;
    uint32_t *codes; /* by wf_symbol_slot: one more than the code, or 0 */
} wf_symbol_lookup;

/* A name and its number in some set. */
typedef struct wf_named {
    wf_text name;
    uint32_t id;
} wf_named;

/* Puts entries in byte order of their names. */
void wf_sort_by_name(wf_named *entries, size_t count);

/* Gives a symbol to each terrain that is on the map, and to holes if there are any. The codes are
 * the terrains' numbers, but the symbols depend on their names alone: where it can, a terrain gets
 * its own initial. */
wf_status wf_choose_legend(const wf_map *map, wf_legend *out);

/* Makes an empty lookup for symbols of 1 to WF_MAX_SYMBOL_SIZE bytes. */
wf_status wf_symbol_lookup_start(wf_allocator *allocator, wf_symbol_lookup *lookup,
                                 size_t symbol_size);

/* The place of a symbol's code, or NULL if these bytes cannot be a symbol. */
static inline uint32_t *wf_symbol_slot(const wf_symbol_lookup *lookup, const char *bytes) {
    size_t slot = 0;
    for (size_t i = 0; i < lookup->symbol_size; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte < ' ' || byte > '~' || (byte >= '0' && byte <= '9')) {
            return NULL;
        }
        slot = slot * ('~' - ' ' + 1) + byte - ' ';
    }
    return &lookup->codes[slot];
}

#endif
