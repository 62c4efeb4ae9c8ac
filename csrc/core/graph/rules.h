/* Movement rules in compiled form. They name terrains and overlays, and know no map. */
#ifndef WF_GRAPH_RULES_H
#define WF_GRAPH_RULES_H

#include "core/map/links.h"

#define WF_MAX_STEP_RULES 1024
#define WF_MAX_FOOTPRINT 256
#define WF_MAX_LEAPS 255        /* each image and each length of a slide counts */
#define WF_MAX_LEAP_LENGTH 64   /* of a component of `by` */
#define WF_MAX_LEAP_CELLS 32768 /* wf_leap_cells, times the cells of the footprint */
#define WF_MAX_VALUES 256       /* in one list */

/* Points for entering a terrain: one of the first two, or a number above 0. */
#define WF_IMPASSABLE 0.0
#define WF_UNPRICED (-1.0)
#define WF_NO_POINTS 1e-100 /* what a cost of 0 is kept as: no sum or product shows it */

/* How many of the two cells beside a diagonal step may be impassable terrain. Holes and cells off
 * the map count as such. */
typedef enum wf_corners {
    WF_CORNERS_NEVER,
    WF_CORNERS_ONE,
    WF_CORNERS_ALWAYS
} wf_corners;

/* On squares, from a bit for each direction whose neighbor is passable: a bit for each direction
 * that no corner bars. */
static inline unsigned wf_uncut_steps(wf_corners corners, unsigned open) {
    unsigned before = open << 1;
    unsigned after = open >> 1 | open << 7;
    unsigned clear = corners == WF_CORNERS_ONE ? before | after : before & after;
    return corners == WF_CORNERS_ALWAYS ? 0xFF : 0x55 | (clear & 0xAA);
}

typedef enum wf_zoc {
    WF_ZOC_STOP,
    WF_ZOC_FORBID,
    WF_ZOC_SAME_ENEMY,
    WF_ZOC_NONE
} wf_zoc;

typedef enum wf_shortfall {
    WF_STRICT,
    WF_ANY_LEFT,
    WF_FIRST_STEP
} wf_shortfall;

typedef enum wf_tie_rule {
    WF_TIES_ORDER,
    WF_TIES_STRAIGHT,
    WF_TIES_BENDS
} wf_tie_rule;

typedef enum wf_side {
    WF_FROM,
    WF_TO
} wf_side;

/* A layer, edge or link that the rules name. */
typedef struct wf_mention {
    uint32_t name;     /* in the rules' `overlays`; 0 if none is named */
    const void *block; /* in the mover's map; NULL while the map has none */
} wf_mention;

/* A list that lies in the rules' `edges`, `values` or `over`. */
typedef struct wf_slice {
    uint32_t first, count;
} wf_slice;

typedef enum wf_comparison {
    WF_NOT_ZERO,
    WF_IN_RANGE,
    WF_IN_LIST
} wf_comparison;

/* A condition on a layer's value. It always holds if no layer is named. */
typedef struct wf_layer_test {
    wf_mention layer;
    wf_comparison comparison;
    double least, most;
    wf_slice values;
} wf_layer_test;

typedef struct wf_step_rule {
    wf_layer_test layers[2]; /* by wf_side */
    wf_slice edges;          /* empty if it asks for none */
    double cost;             /* 0 to keep the terrain's */
    double add;
    bool drain, forbid;
} wf_step_rule;

typedef struct wf_climb {
    wf_mention layer;
    wf_cost up, down; /* levels, in the fixed point of costs */
    double cost;
} wf_climb;

typedef struct wf_leap {
    wf_cell by;     /* the whole way */
    int32_t slide;  /* it is so many equal parts, between which the unit must fit; or 0 */
    uint32_t entry; /* its position in the game's list */
    double cost;    /* or WF_UNPRICED, for the terrain's */
    wf_slice over;  /* the kinds that the cells between may have; empty if any will do */
} wf_leap;

typedef struct wf_pivot {
    wf_cost cost; /* of turning by one direction; 0 if the unit has no facing */
    double back;  /* the factor of a step backward, or 0 */
    bool only_underway;
} wf_pivot;

/* A *kind* is a terrain's number in `terrains`, or 0 for all that the rules do not name. */
typedef struct wf_rules {
    wf_names terrains, overlays;
    WF_VECTOR(double) points; /* by kind */
    double fallback;          /* for what is WF_UNPRICED there */

    double diagonal; /* the factor, or 0 */
    bool rounds_down;
    wf_corners corners;

    WF_VECTOR(wf_step_rule) steps;
    /* By kind and wf_side, a row of `words` words with a bit for each step rule that names the
     * kind on that side. The bits of kind 0 are the rules that name no terrain there. */
    WF_VECTOR(uint64_t) matches;
    size_t words;
    WF_VECTOR(wf_mention) edges;
    WF_VECTOR(double) values;

    wf_slice walls;
    wf_climb climb;
    WF_VECTOR(wf_mention) links;
    WF_VECTOR(wf_leap) leaps; /* by falling y, then x */
    wf_indices over;          /* kinds */
    bool never_walks;
    wf_pivot pivot;
    wf_zoc zoc;
    wf_cost zoc_cost;
    wf_indices no_stop; /* kinds, tidy */
    wf_shortfall shortfall;
    wf_tie_rule ties;
    WF_VECTOR(wf_cell) footprint; /* (0, 0) first */
    bool has_step_function;
} wf_rules;

/* Turns all zeros into rules with `step_count` empty step rules, which match no terrain yet. After
 * a failure they can only be freed. */
wf_status wf_rules_init(wf_allocator *allocator, wf_rules *rules, size_t step_count);
void wf_rules_free(wf_rules *rules);

/* The kind of a terrain, which is added unpriced if new. */
wf_status wf_rules_name_terrain(wf_allocator *allocator, wf_rules *rules, wf_text name,
                                uint32_t *kind);

wf_status wf_rules_mention(wf_allocator *allocator, wf_rules *rules, wf_text name, wf_mention *out);

/* Adds a cell to the footprint, unless it is there. WF_TOO_LARGE past WF_MAX_FOOTPRINT. */
wf_status wf_rules_cover(wf_allocator *allocator, wf_rules *rules, wf_cell cell);

/* Adds a leap by the vector of `leap`, and by each multiple up to its `slide`; or the same for each
 * rotation and mirror image. WF_TOO_LARGE past WF_MAX_LEAPS. */
wf_status wf_rules_add_leap(wf_allocator *allocator, wf_rules *rules, wf_grid grid, wf_leap leap,
                            bool symmetric);

/* How many cells the leaps look at, beside their starts. */
uint32_t wf_leap_cells(const wf_rules *rules, wf_grid grid);

/* Writes bytes that are the same for two sets of rules only if, given the same points for each
 * terrain, they judge every step alike. */
wf_status wf_rules_describe(wf_allocator *allocator, const wf_rules *rules, wf_bytes *out);

static inline uint64_t *wf_rules_matches(const wf_rules *rules, uint32_t kind, wf_side side) {
    return rules->matches.items + (2 * (size_t)kind + side) * rules->words;
}

/* Lets step rule `n` match a kind on one side, or every terrain if the kind is 0. */
static inline void wf_rules_match(wf_rules *rules, size_t n, wf_side side, uint32_t kind) {
    wf_rules_matches(rules, kind, side)[n / 64] |= UINT64_C(1) << n % 64;
}

static inline bool wf_rules_accept(const wf_rules *rules, const wf_layer_test *test, double value) {
    if (test->comparison != WF_IN_LIST) {
        return test->comparison == WF_NOT_ZERO ? value != 0
                                               : value >= test->least && value <= test->most;
    }
    bool found = false;
    for (uint32_t i = 0; i < test->values.count; i++) {
        found |= rules->values.items[test->values.first + i] == value;
    }
    return found;
}

static inline double wf_rules_points(const wf_rules *rules, uint32_t kind) {
    double points = rules->points.items[kind];
    return points < 0 ? rules->fallback : points;
}

#endif
