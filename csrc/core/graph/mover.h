/* A mover: rules bound to one map, with tables by the map's own terrain numbers. */
#ifndef WF_GRAPH_MOVER_H
#define WF_GRAPH_MOVER_H

#include "core/base/bits.h"
#include "core/graph/rules.h"

/* A mover's directions are numbered by *rank*, the order in which ties between routes are broken,
 * and every search and result goes through them in that order. Leaps and then links
 * rank last, each by tile. */
enum {
    WF_LEAPING = WF_MAX_DIRECTIONS,
    WF_PIVOTING, /* in place */
    WF_LINKED
};

/* How a unit that pivots moves, in the order of ties. The last two turn, in place or on a step. */
typedef enum wf_gait {
    WF_AHEAD,
    WF_BACKWARD,
    WF_CLOCKWISE,
    WF_ANTICLOCKWISE,
    WF_GAITS
} wf_gait;

/* A step, a leap or a link, as seen from one of its ends. */
typedef struct wf_arc {
    wf_cost cost;
    wf_index there;
    int rank;        /* of the direction in which `there` lies, or one of those above */
    uint32_t number; /* the position in the rules of the leap or the link's name; or the gait */
    unsigned ends;   /* the move */
    unsigned ask;    /* `cost` is only a lower bound until the judge is asked */
} wf_arc;

typedef struct wf_terrain_price {
    wf_cost costs[2]; /* of a straight step onto it, and of a diagonal; 0 if it is impassable */
    uint32_t kind;
    bool no_stop;
} wf_terrain_price;

/* No straight step and no diagonal costs less than `least`, and no step more than `most`. A
 * leap counts as the steps that it stands for. */
typedef struct wf_cost_range {
    wf_cost least[2], most;
} wf_cost_range;

typedef struct wf_mover {
    wf_rules rules;
    wf_map *map; /* held */
    wf_allocator *allocator;
    struct wf_graph *graph; /* held; shared with the movers that judge steps alike */
    uint64_t graphs_joined; /* so that a waiting search can tell that `graph` is another */

    int degree;                            /* 4, 6 or 8 */
    uint8_t directions[WF_MAX_DIRECTIONS]; /* by rank */
    uint8_t ranks[WF_MAX_DIRECTIONS];      /* by direction */
    uint8_t opposites[WF_LINKED + 1];      /* by rank, that of the way back */
    bool bridges;                          /* a step rule may lead onto impassable terrain */
    int facing_bits;                       /* of a node; 0 unless it pivots */
    int32_t longest_leap;                  /* in steps; 1 if there is none */
    uint32_t leap_cells;                   /* wf_leap_cells */
    /* For each cell of the footprint, a bit for each side that it shares with another. */
    uint8_t inner_sides[WF_MAX_FOOTPRINT];

    /* The rest follows the map, as of the last wf_mover_update. */
    WF_VECTOR(wf_terrain_price) terrains;
    /* Of all that the rules read; NULL while it is absent. */
    WF_VECTOR(const wf_journal *) journals;
    bool has_rules;                     /* more than the terrain entered may decide a step */
    bool has_walls;                     /* the map has one of their names */
    bool may_straddle;                  /* a wall or forbidden edge may run through the footprint */
    wf_cost_range by_terrain, by_rules; /* the latter's `most` is only that of the terrains */
    bool even;                          /* all passable terrains cost the same */
    wf_cost price_unit;                 /* divides the cost of each step onto those */
    uint32_t passable;                  /* about how many cells are */
    uint64_t terrain_set_seen, overlays_seen;
} wf_mover;

/* Binds a mover whose rules are complete to its map. It is not yet current. */
void wf_mover_bind(wf_mover *mover, wf_map *map, wf_allocator *allocator);

/* It must have left its graph. */
void wf_mover_free(wf_mover *mover);

/* Every query needs a current mover. Few edits leave it behind. */
static inline bool wf_mover_is_current(const wf_mover *mover) {
    return mover->terrain_set_seen == mover->map->terrain_set_changes &&
           mover->overlays_seen == mover->map->overlay_names;
}

/* Makes it current. WF_INVALID if a terrain on the map is unpriced and there is no fallback. */
wf_status wf_mover_update(wf_mover *mover);

/* The sum of the counts of its walls' journals. */
uint64_t wf_wall_edits(const wf_mover *mover);

/* Whether a terrain is on the map and the rules give it no points of its own. */
bool wf_mover_lacks(const wf_mover *mover, wf_terrain terrain);

/* The metric that counts the mover's steps on open ground. */
static inline wf_metric wf_mover_metric(const wf_mover *mover) {
    return mover->degree == 8 ? WF_CHEBYSHEV : wf_default_metric(mover->map->frame.grid);
}

/* The steps that a vector takes on open ground. */
static inline double wf_open_steps(const wf_mover *mover, wf_cell vector) {
    return wf_length(mover->map->frame.grid, wf_mover_metric(mover), vector);
}

/* The most by which the indices of two cells can differ, if they are so many steps apart. It rules
 * out far cells of a list for one subtraction each. */
wf_index wf_index_span(const wf_frame *frame, int64_t steps);

static inline bool wf_is_beyond(wf_index a, wf_index b, wf_index span) {
    return WF_MAX(a, b) - WF_MIN(a, b) > span;
}

/* A *node* is a cell, and in its low bits the facing of a unit that pivots. Facings count the
 * mover's directions clockwise from +x or +q. */
static inline wf_index wf_node_of(const wf_mover *mover, wf_index cell, int facing) {
    return cell << mover->facing_bits | (wf_index)facing;
}

static inline wf_index wf_cell_of(const wf_mover *mover, wf_index node) {
    return node >> mover->facing_bits;
}

static inline int wf_facing_of(const wf_mover *mover, wf_index node) {
    return (int)(node & ((1U << mover->facing_bits) - 1));
}

static inline int wf_facing_count(const wf_mover *mover) {
    return mover->facing_bits > 0 ? mover->degree : 1;
}

static inline uint32_t wf_node_count(const wf_mover *mover) {
    return wf_frame_size(&mover->map->frame) << mover->facing_bits;
}

static inline int wf_direction_of(int degree, int facing) {
    return degree == 4 ? 2 * facing : facing;
}

/* The cost of a step in a gait. It may be past the limit. */
static inline wf_cost wf_gait_cost(const wf_pivot *pivot, uint32_t gait, wf_cost cost) {
    if (gait == WF_BACKWARD) {
        return cost == WF_FREE ? cost : (wf_cost)round((double)cost * pivot->back);
    }
    return gait == WF_AHEAD ? cost : wf_raised(cost, wf_paid(pivot->cost));
}

/* The rank of the step back. */
WF_INLINE int wf_opposite_rank(int degree, int rank) {
    return degree == 6 ? (rank + 3) % 6 : rank ^ 2;
}

static inline const wf_terrain_price *wf_price_at(const wf_mover *mover, wf_index index) {
    return &mover->terrains.items[mover->map->terrain[index]];
}

static inline bool wf_mover_passes(const wf_mover *mover, wf_index index) {
    return index != WF_NOWHERE && wf_price_at(mover, index)->costs[0] != 0;
}

/* The `n`th cell that a unit on `stand` covers, and the cell on which it stands if its `n`th is
 * `index`. Either may be WF_NOWHERE. */
static inline wf_index wf_covered(const wf_mover *mover, wf_index stand, size_t n) {
    return n ? wf_index_beside(&mover->map->frame, stand, mover->rules.footprint.items[n]) : stand;
}

static inline wf_index wf_covering(const wf_mover *mover, wf_index index, size_t n) {
    wf_cell back = wf_cell_sub((wf_cell){0, 0}, mover->rules.footprint.items[n]);
    return wf_index_beside(&mover->map->frame, index, back);
}

/* Whether a unit with this footprint that stands on `stand` covers `index`. */
bool wf_covers(const wf_frame *frame, const wf_cell *footprint, size_t count, wf_index stand,
               wf_index index);

/* Whether a unit on this cell covers a terrain of `no_stop`. */
bool wf_covers_no_stop(const wf_mover *mover, wf_index stand);

/* Writes the index one step from a cell at each rank, or WF_NOWHERE. */
void wf_mover_neighbors(const wf_mover *mover, wf_index index, wf_index out[WF_MAX_DIRECTIONS]);

/* Moves `link` on to the next of the mover's links with that end on a cell, by tile and then by
 * name, whether or not it can be taken. Start with `there` at WF_NOWHERE. False after the last. */
bool wf_next_link(const wf_mover *mover, wf_index here, wf_link_end end, wf_arc *link);

/* A link after which the next are those whose far end is this cell, if there are any. */
static inline wf_arc wf_before_links_to(wf_index cell) {
    return (wf_arc){.there = cell - 1, .number = UINT8_MAX};
}

#endif
