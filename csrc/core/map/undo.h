/* Transactions on a map. While one is open, each edit first logs what it overwrites. A rollback
 * replays the log backward through the ordinary edits, so the journals hear of it. */
#ifndef WF_MAP_UNDO_H
#define WF_MAP_UNDO_H

#include "core/base/cost.h"
#include "core/base/memory.h"
#include "core/grid/frame.h"

/* The most layers of a map, and likewise the most names of edges and of links. */
#define WF_MAX_OVERLAYS 256

struct wf_map;
struct wf_overlays;

typedef enum wf_undo_kind {
    WF_UNDO_TERRAIN,
    WF_UNDO_LAYER,
    WF_UNDO_EDGE,
    WF_UNDO_LINK,
    WF_UNDO_NAME /* an overlay came into use */
} wf_undo_kind;

typedef struct wf_undo_entry {
    wf_undo_kind kind;
    uint32_t name; /* the number of the terrain that was there, or of the overlay */
    wf_index a, b; /* the first and last of a run of cells, or the ends of an edge or link */
    union {
        double value;
        bool present;
        wf_cost cost;
        struct wf_overlays *family; /* of a name */
    } old;
} wf_undo_entry;

/* All zeros is a map with no transaction. */
typedef struct wf_undo {
    WF_VECTOR(wf_undo_entry) log;
    size_t depth;      /* of open transactions */
    size_t limit;      /* on `added`, and likewise on the log, while one is open */
    size_t added;      /* bytes by which the transactions that were kept have grown the map */
    size_t spare;      /* bytes left by the others; with `added`, at most twice the limit */
    bool passed_limit; /* an allocation has failed for that reason */
    uint64_t
        stretch; /* counts marks and rollbacks, after each of which a cell must be logged anew */
    uint64_t first_stretch; /* of the outermost open transaction */
} wf_undo;

/* How a map stood when a transaction opened. */
typedef struct wf_undo_mark {
    size_t entries, added, terrains;
} wf_undo_mark;

/* Opens a transaction, and returns its mark. They nest, and the outermost sets the limit, past
 * which edits give WF_NO_MEMORY. */
wf_undo_mark wf_map_begin(struct wf_map *map, size_t limit);

/* Undoes the edits made since the mark. It cannot fail. A new overlay is not freed, since
 * movers and visions may point into it. It becomes spare: blank, and counted by no limit. */
void wf_map_roll_back(struct wf_map *map, wf_undo_mark mark);

/* Counts spare bytes as added again, if a transaction is open. */
wf_status wf_map_reuse_spare(struct wf_map *map, size_t bytes);

/* Closes the innermost transaction. */
void wf_map_end(struct wf_map *map);

/* For the edits. Does nothing if no transaction is open. */
wf_status wf_map_log(struct wf_map *map, wf_undo_entry entry);

#endif
