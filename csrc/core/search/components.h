/* The strongly connected components of a graph, by Gabow's path-based algorithm (2000). Routes lead
 * both ways between the nodes of one. They are numbered as they are finished, so no route leads to
 * a higher number. They are found a slice at a time, and hold until the graph changes. */
#ifndef WF_SEARCH_COMPONENTS_H
#define WF_SEARCH_COMPONENTS_H

#include "core/graph/arcs.h"

/* A node on the path of the depth-first search. */
typedef struct wf_descent {
    wf_index node;
    wf_arcs_left left;
} wf_descent;

/* All zeros can be worked on or cleared. */
typedef struct wf_components {
    /* By node: 0 until it is met, then its place in `open` from 1, then its component's number. */
    uint32_t *numbers;
    bool complete;

    /* The rest is its own. */
    uint32_t count;
    wf_index cursor;
    WF_VECTOR(wf_descent) path;
    wf_indices open;  /* the nodes that are met and have no component yet */
    wf_indices roots; /* the places in `open` where a component may start */
} wf_components;

/* Frees them, and leaves all zeros. */
void wf_components_clear(wf_components *self);

/* Goes on until `effort`, in nodes, is used up or they are complete. The graph is complete and has
 * no refusals. After a failure they must be cleared. */
wf_status wf_components_work(wf_components *self, const wf_mover *mover, int64_t *effort);

#endif
