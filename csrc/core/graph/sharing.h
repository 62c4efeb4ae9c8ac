/* Movers that judge every step of a map alike hold one graph, and so share its preparation. They
 * may differ in zones, `shortfall`, `no_stop` and `ties`, and in the costs of terrains that are not
 * on the map. */
#ifndef WF_GRAPH_SHARING_H
#define WF_GRAPH_SHARING_H

#include "core/graph/graph.h"

/* Gives a mover that has just been updated a graph that suits it, unless its own still does. */
wf_status wf_graph_join(wf_mover *mover);

/* A graph lives until its last mover leaves. */
void wf_graph_leave(wf_mover *mover);

#endif
