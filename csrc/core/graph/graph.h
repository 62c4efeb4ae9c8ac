/* The graph: what the judge said of each step, kept so that a game pays for a rule once per cell
 * and not once per search. A node has a byte for each step, which names its price. Nodes are judged
 * on first use, and again after an edit beside them. Links stay in the map, as sparse arcs.
 *
 * For a unit that pivots, the nodes of a cell's facings share its bytes: see arcs.c. */
#ifndef WF_GRAPH_GRAPH_H
#define WF_GRAPH_GRAPH_H

#include "core/graph/judge.h"
#include "core/map/pages.h"

/* The bytes that name no price. */
enum {
    WF_FORBIDDEN = 0,
    /* Only the judge knows: a step function prices the step, it is free, its cost is past the
     * limits, or the graph has no byte left for it. */
    WF_ASK = 255
};

/* The price of WF_FORBIDDEN, which is above every cost. A reach shifts it left by one hex digit to
 * make room for a rank. The first 4 then overflows, and the second keeps it above every label. */
#define WF_FORBIDDEN_PRICE (INT64_C(0x44) << 56)

/* The flags of a node. */
enum {
    WF_JUDGED = 1,
    /* A unit can be here. Other nodes keep no steps, though a unit may start on one. */
    WF_STANDS = 2,
    WF_HAS_OTHER_ARCS = 4, /* than its steps */
    WF_HAS_ASKS = 8,
    WF_HAS_ENDINGS = 16, /* steps that end the move */
    WF_RULED = 32,       /* the terrain alone would have given another node */
    WF_STALE = 64,       /* while the graph catches up with edits */
    WF_OPEN = 128 /* it has a price for every step that stays on the map, and no other arcs */
};

/* A *shape* says where a node's neighbors are: 5 x 5 places against the borders, times the parity,
 * which is its lowest bit. Shape 0 has no neighbors. */
#define WF_SHAPES 52
#define WF_INNER_SHAPE 26

typedef struct wf_node {
    uint8_t steps[WF_MAX_DIRECTIONS]; /* those that leave it, by rank */
    uint8_t shape, flags;
} wf_node;

/* Eight bytes, the first lowest. Compilers make one load of this. */
static inline uint64_t wf_load_word(const uint8_t *at) {
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

/* A bit for each of a node's steps that is allowed. Without SSE2 the top bits of the bytes are
 * gathered by one multiplication. */
WF_INLINE unsigned wf_allowed_steps(const wf_node *node) {
#if WF_SSE2
    __m128i bytes = _mm_loadl_epi64((const __m128i *)(const void *)node->steps);
    return (unsigned)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128())) ^ 0xFFFF;
#else
    const uint64_t low = UINT64_C(0x7F7F7F7F7F7F7F7F);
    uint64_t bytes = wf_load_word(node->steps);
    return (unsigned)(((((bytes & low) + low) | bytes) & ~low) * UINT64_C(0x0002040810204081) >>
                      56);
#endif
}

/* What the bytes of nodes stand for. */
typedef struct wf_node_key {
    /* What a step adds to an index, across any seam; 0 if it leaves the map. */
    int32_t strides[WF_SHAPES][WF_MAX_DIRECTIONS];
    wf_cost prices[256]; /* a lower bound for WF_ASK */
} wf_node_key;

/* For specs, which may not time a search, and for benchmarks. */
typedef struct wf_counters {
    uint64_t judged;   /* nodes */
    uint64_t expanded; /* nodes, by queries */
    uint64_t prepared; /* the work spent on landmarks and jump points, in the same unit */
} wf_counters;

typedef struct wf_change {
    wf_index node;
    bool cheaper; /* an arc of it may be new, or cost less */
} wf_change;

typedef struct wf_graph {
    wf_pages nodes;
    wf_pages leaps; /* for a node that stands, a byte for each, as for its steps */
    wf_node_key key;
    bool ends[256]; /* by byte: the step ends the move */

    /* These hold for every step, judged or not, as of the last wf_graph_update. */
    bool plain; /* the terrain entered alone decides every step, whatever the rules declare */
    wf_cost_range range; /* its `most` holds only if the graph is plain or complete */
    wf_cost least_step;  /* links included */
    wf_cost unit;        /* divides the cost of every arc of a node that stands */
    bool has_links;

    /* Of the nodes judged so far. */
    uint32_t judged, ruled;
    wf_cost dearest, judged_unit;
    bool has_asks, has_refusals;

    /* The nodes that edits have changed, for landmarks and waiting searches to catch up with. */
    WF_VECTOR(wf_change) changes;
    uint64_t changes_forgotten; /* how many came before those */

    /* What the searches have built on it. */
    struct wf_preparation *preparation;
    void (*free_preparation)(struct wf_preparation *preparation);
    wf_counters counters;

    /* The rest is its own. */
    uint8_t price_count, price_hash[512];
    uint64_t shapes_known;
    uint8_t shape_ranks[WF_SHAPES]; /* a bit for each step that stays on the map */
    wf_index next_to_judge;
    uint64_t edits_seen;
    uint64_t *journals_read;
    wf_bytes rules;           /* from wf_rules_describe */
    WF_VECTOR(double) points; /* by terrain; WF_UNPRICED until it is on the map */
    size_t holders;
    wf_allocator *allocator;
    struct wf_graph *next, **link; /* in the map's list */
} wf_graph;

/* Brings the graph of a current mover up to date with the map. Every query needs that first. */
wf_status wf_graph_update(const wf_mover *mover);

/* Makes it flat and judges nodes until `effort` is used up. Says whether all are judged. */
bool wf_graph_complete(const wf_mover *mover, int64_t *effort);

static inline bool wf_graph_is_complete(const wf_graph *graph) {
    return graph->judged == graph->nodes.cells;
}

static inline uint64_t wf_graph_version(const wf_graph *graph) {
    return graph->changes_forgotten + graph->changes.count;
}

/* Whether every node that was judged is as the judge would make it now, for specs. */
bool wf_graph_is_true(const wf_mover *mover);

/* The slow half of wf_node_at. If memory runs out it gives a node with no steps. */
const wf_node *wf_graph_judge(const wf_mover *mover, wf_index index);

/* A cell's. Valid until the next is asked for. `flat` is as in wf_pages_find. */
WF_INLINE const wf_node *wf_node_at(const wf_mover *mover, bool flat, wf_index index) {
    const wf_pages *nodes = &mover->graph->nodes;
    const wf_node *node = (const wf_node *)nodes->items + wf_pages_find(nodes, flat, index);
    return WF_SELDOM(!node->flags) ? wf_graph_judge(mover, index) : node;
}

static inline bool wf_stands(const wf_mover *mover, wf_index node) {
    return (wf_node_at(mover, false, wf_cell_of(mover, node))->flags & WF_STANDS) &&
           wf_facing_of(mover, node) < mover->degree;
}

/* Whether cheapest routes across open ground are diagonals and straight steps in one octant, and
 * cost the same on all passable ground. Diagonals then rank first. */
static inline bool wf_graph_is_octile(const wf_mover *mover) {
    const wf_cost *costs = mover->by_terrain.least;
    return mover->graph->plain && mover->degree == 8 && mover->even && costs[0] < costs[1] &&
           costs[1] < 2 * costs[0];
}

#endif
