/* Landmarks (Goldberg and Harrelson's ALT): for each node, its distance from or to 15 far-flung
 * nodes, and the number of its island. No route is shorter than the difference between its ends'
 * distances, which is a far better estimate than a straight line. Between islands there is no
 * route.
 *
 * Each of a node's 16 numbers is a *lane* of a vector. A lane is *valid* as long as no arc raises
 * it by more than the arc's length, which for islands is 0. A dearer step keeps that true. A
 * cheaper one can break it, and the lane is then left out until the lower numbers have spread from
 * there. Building and repairing are the same work, and both are done a slice at a time.
 *
 * Steps may be one-way, so a lane holds distances from its landmark or to it. But a *symmetric*
 * lane, which takes each arc both ways at the lesser of its two lengths, serves as both. For that
 * to lose little, an arc's length is its cost less its rise in *potential*, as in Johnson's
 * reweighting. A node's potential is half the price of entering it and of climbing to its height,
 * which evens out most arcs, and over a route the rises cancel but for its own ends. */
#ifndef WF_SEARCH_LANDMARKS_H
#define WF_SEARCH_LANDMARKS_H

#include "core/base/queue.h"
#include "core/graph/arcs.h"

#define WF_LANES 16

/* Masks of lanes. */
enum {
    WF_ISLAND_LANE = 1,
    WF_FORWARD_LANES = 0x8888, /* unless all are symmetric */
    WF_BACKWARD_LANES = 0x4444,
    WF_ALL_LANES = 0xFFFF
};

typedef struct wf_landmark_distances {
    uint16_t lane[WF_LANES];
} wf_landmark_distances;

typedef enum wf_landmark_phase {
    WF_BLANKING,  /* filling the new table */
    WF_WEIGHING,  /* setting the potentials */
    WF_IDLE,      /* between jobs */
    WF_CLEARING,  /* emptying a lane, and picking its landmarks */
    WF_NUMBERING, /* looking for the next island */
    WF_SPREADING  /* lowering numbers outward from what is queued */
} wf_landmark_phase;

/* The node of an island that would make the best landmark. */
typedef struct wf_candidate {
    wf_index node;
    float merit;
} wf_candidate;

typedef struct wf_landmarks {
    wf_landmark_distances *nodes; /* aligned so that none straddles a cache line */
    int16_t *potentials;
    bool is_level;     /* all potentials are equal, so that none need be read */
    wf_cost unit;      /* the length or potential that 1 stands for */
    unsigned along[2]; /* by wf_link_end, a mask of the lanes that spread along those arcs */
    unsigned valid;    /* a mask of lanes */
    unsigned built;    /* at least once */
    unsigned dated;    /* the graph has changed since they were built */
    unsigned wanted;   /* to be built, for the first time or anew */
    uint64_t version;  /* counts the changes of valid lanes */

    /* The rest is its own. */
    wf_allocator *allocator;
    void *block;
    uint32_t count;
    uint64_t changes_read;
    bool scaled;       /* the unit has been fitted to the map */
    double climb_cost; /* in the potentials: the mover's, or 0 if that makes a length negative */
    int32_t base;      /* the least potential, but for height */
    int32_t shortest, shortest_by_rank[WF_LINKED + 1]; /* no length is less */
    unsigned broken;                                   /* a mask of lanes */
    wf_indices seeds[WF_LANES]; /* nodes from which a broken lane has yet to spread */
    wf_indices shortened;       /* while it catches up */
    wf_landmark_phase phase;
    int lane;
    wf_index cursor;
    uint16_t farthest;
    WF_VECTOR(wf_candidate) candidates; /* by island */
    wf_queue queue;
} wf_landmarks;

/* For a graph that is complete, flat and has no refusals. Nothing is built yet. NULL if memory runs
 * out. */
wf_landmarks *wf_landmarks_new(const wf_mover *mover);
void wf_landmarks_free(wf_landmarks *landmarks);

/* Takes in the graph's changes. If this or wf_landmarks_work gives false, the landmarks no longer
 * suit the graph, or memory ran out, and they can only be freed. */
bool wf_landmarks_catch_up(wf_landmarks *landmarks, const wf_mover *mover);

/* Builds and repairs until `effort`, in nodes, is used up or nothing is left to do. */
bool wf_landmarks_work(wf_landmarks *landmarks, const wf_mover *mover, int64_t *effort);

/* Takes nodes on which a unit can stand, and NULL for no landmarks. */
static inline bool wf_landmarks_apart(const wf_landmarks *landmarks, wf_index a, wf_index b) {
    return landmarks && (landmarks->valid & WF_ISLAND_LANE) &&
           landmarks->nodes[a].lane[0] != landmarks->nodes[b].lane[0];
}

#endif
