/* The strongly connected components of a graph, by Gabow's path-based algorithm (2000). Routes lead
 * both ways between the nodes of one. They are numbered as they are finished, so no route leads to
 * a higher number. They are found a slice at a time, and hold until the graph changes.
 *
 * One-way steps mostly lead off ledges and into pits around one large component. So each keeps the
 * largest that it leads to and the largest that leads to it, which decides most other pairs. */
#ifndef WF_SEARCH_COMPONENTS_H
#define WF_SEARCH_COMPONENTS_H

#include "core/graph/arcs.h"

/* A node on the path of the depth-first search. */
typedef struct wf_descent {
    wf_index node;
    wf_arcs_left left;
} wf_descent;

/* A *rank* orders components by size, then by number. A component leads to itself. */
typedef struct wf_component {
    uint64_t largest_after, largest_before; /* ranks */
} wf_component;

/* An arc into another component, from a node or, once that has one, from its component. */
typedef struct wf_crossing {
    uint32_t from, to;
} wf_crossing;

/* The nodes from one on, up to the next stretch, are in one component or in none. */
typedef struct wf_stretch {
    wf_index first;
    uint32_t component;
} wf_stretch;

/* All zeros can be worked on or cleared. */
typedef struct wf_components {
    WF_VECTOR(wf_component) list;
    WF_VECTOR(wf_stretch) stretches; /* mostly few, since most nodes are in one component */
    bool complete;

    /* The rest is its own, until they are complete. By node: 0 until it is met, then its place in
     * `open` from 1, then the count of nodes plus its component's number from 1. */
    uint32_t *numbers;
    wf_index cursor;
    WF_VECTOR(wf_descent) path;
    wf_indices open;  /* the nodes that are met and have no component yet */
    wf_indices roots; /* the places in `open` where a component may start */
    WF_VECTOR(wf_crossing) pending, crossings; /* from open nodes; from components, in order */
} wf_components;

/* Frees them, and leaves all zeros. */
void wf_components_clear(wf_components *self);

/* Goes on until `effort`, in nodes, is used up or they are complete. The graph is complete and has
 * no refusals. After a failure they must be cleared. */
wf_status wf_components_work(wf_components *self, const wf_mover *mover, int64_t *effort);

/* Whether complete components show if a route leads between two nodes on which a unit can stand.
 * If so, `leads` says whether one does. */
bool wf_components_tell(const wf_components *self, wf_index from, wf_index to, bool *leads);

#endif
