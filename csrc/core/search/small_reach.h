/* The reach that games ask for most: a few steps without diagonals, where only terrain and units
 * matter.
 *
 * All steps onto a cell then cost the same, so the first to touch it is the cheapest, and
 * Dijkstra's algorithm becomes a breadth-first search with a queue for each cost. That is three
 * times as quick as comparing costs. Its labels have no ranks: a route comes from the cheapest
 * neighbor. */
#ifndef WF_SEARCH_SMALL_REACH_H
#define WF_SEARCH_SMALL_REACH_H

#include "core/search/dijkstra.h"

/* Fills the blank window of a reach from its center, `from`. False if the reach turns out to be of
 * another kind, and then the window is blank again. */
bool wf_spread_small_reach(wf_dijkstra *dijkstra, wf_index from);

#endif
