#include "core/move/turn.h"

wf_status wf_route_add_up(wf_allocator *allocator, wf_route *route, bool rounds_down,
                          const wf_turn *turn, bool ended) {
    size_t count = route->cells.count;
    wf_cost spent = 0;
    for (size_t n = 0; n < count; n++) {
        spent += route->steps.items[n];
        if (turn) {
            wf_cost left = ended && n + 1 == count ? 0 : wf_turn_left(turn, spent);
            WF_TRY(WF_PUSH(allocator, &route->moments, (wf_moment){left, 1}));
        }
    }
    route->cost = wf_reported(spent, rounds_down);
    return WF_OK;
}
