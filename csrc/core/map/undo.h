/* Transactions on a map. While one is open, each edit first logs what it overwrites. A rollback
 * replays the log backward through the ordinary edits, so the journals hear of it. */
#ifndef WF_MAP_UNDO_H
#define WF_MAP_UNDO_H

#include "core/base/cost.h"
#include "core/base/memory.h"
#include "core/grid/frame.h"

struct wf_map;

typedef enum wf_undo_kind {
    WF_UNDO_TERRAIN,
    WF_UNDO_LAYER,
    WF_UNDO_EDGE,
    WF_UNDO_LINK
} wf_undo_kind;

typedef struct wf_undo_entry {
    wf_undo_kind kind;
    uint32_t name; /* the number of the terrain that was there, or of the overlay */
    wf_index a, b; /* the first and last of a run of cells, or the ends of an edge or link */
    union {
        double value;
        bool present;
        wf_cost cost;
    } old;
} wf_undo_entry;

/* All zeros is a map with no transaction. */
typedef struct wf_undo {
    WF_VECTOR(wf_undo_entry) log;
    size_t depth;      /* of open transactions */
    size_t limit;      /* on `added`, with the log, while one is open */
    size_t added;      /* bytes by which the map has grown in all transactions so far */
    bool passed_limit; /* an allocation has failed for that reason */
} wf_undo;

/* Opens a transaction, and returns its mark. They nest, and the outermost sets the limit, past
 * which edits give WF_NO_MEMORY. */
size_t wf_map_begin(struct wf_map *map, size_t limit);

/* Undoes the edits made since the mark. It cannot fail. New names of terrains and overlays stay
 * known, but are on no cell. */
void wf_map_roll_back(struct wf_map *map, size_t mark);

/* Closes the innermost transaction. */
void wf_map_end(struct wf_map *map);

/* For the edits. Does nothing if no transaction is open. */
wf_status wf_map_log(struct wf_map *map, wf_undo_entry entry);

#endif
