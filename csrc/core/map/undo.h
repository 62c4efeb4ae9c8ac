/* The undo log of a map. While a transaction is open, each edit first logs what it overwrites. The
 * log also counts the memory that transactions add to the map, and holds that to a limit. */
#ifndef WF_MAP_UNDO_H
#define WF_MAP_UNDO_H

#include "core/base/cost.h"
#include "core/map/overlays.h"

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
        wf_overlays *overlays; /* that hold the name */
    } old;
} wf_undo_entry;

/* All zeros is a map with no transaction. */
typedef struct wf_undo {
    WF_VECTOR(wf_undo_entry) log;
    size_t depth;      /* of open transactions */
    size_t limit;      /* on `added`, and likewise on the log, while one is open */
    size_t added;      /* bytes by which the transactions that were kept have grown the map */
    size_t spare;      /* bytes left by those rolled back; with `added`, at most twice the limit */
    bool passed_limit; /* an allocation has failed for that reason */
    /* Counts marks and rollbacks, after each of which a cell must be logged anew. */
    uint64_t epoch;
    uint64_t first_epoch; /* of the outermost open transaction */
} wf_undo;

/* How a map stood when a transaction opened. */
typedef struct wf_undo_mark {
    size_t entries, added, terrains;
} wf_undo_mark;

/* These two give WF_NO_MEMORY past the limit. */

/* Logs an entry. A transaction must be open. */
wf_status wf_undo_add(wf_allocator *allocator, wf_undo *undo, wf_undo_entry entry);

/* Counts the bytes of a spare overlay as added again, if a transaction is open. */
wf_status wf_undo_reuse_spare(wf_undo *undo, size_t bytes);

#endif
