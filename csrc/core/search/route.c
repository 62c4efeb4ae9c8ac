#include "core/search/route.h"

wf_status wf_route_to_cells(wf_allocator *allocator, wf_route *route, int facing_bits) {
    if (facing_bits == 0) {
        return WF_OK;
    }
    WF_TRY(WF_RESERVE(allocator, &route->facings, route->cells.count + 1));
    size_t count = 0;
    wf_cost pivoting = 0;
    for (size_t n = 0; n < route->cells.count; n++) {
        wf_index node = route->cells.items[n];
        bool enters = n == 0 || node >> facing_bits != route->cells.items[count - 1];
        bool is_last = n + 1 == route->cells.count;
        pivoting += route->steps.items[n];
        /* Of eight directions, four facings are every other one. */
        route->facings.items[count] = (uint8_t)(node << (3 - facing_bits) & 7);
        if (enters) {
            route->cells.items[count] = node >> facing_bits;
            route->steps.items[count] = 0;
            route->facings.items[count + 1] = route->facings.items[count];
            count++;
        }
        if (enters || is_last) {
            route->steps.items[count - 1] += pivoting;
            pivoting = 0;
        }
        if ((enters || is_last) && route->moments.count > 0) {
            route->moments.items[count - 1] = route->moments.items[n];
        }
    }
    route->cells.count = route->steps.count = count;
    route->moments.count = WF_MIN(route->moments.count, count);
    route->facings.count = count + 1;
    return WF_OK;
}
