#include "core/move/reach.h"

#include "core/move/flood.h"
#include "core/move/window.h"

wf_status wf_reach_flood(wf_query *query, wf_index from, wf_turn turn, wf_reach_plan *plan) {
    const wf_mover *mover = query->mover;
    wf_reach *header = &plan->header;
    wf_roster *roster = &header->roster;
    wf_status status = wf_window_flood(query, from, &turn, &plan->window);
    if (status == WF_OK) {
        *roster = wf_window_plan(plan->window, &mover->map->frame, sizeof *header);
        query->workspace->work += roster->count;
    } else {
        WF_TRY(status == WF_NO_ANSWER ? wf_flood_move(query, from, turn) : status);
        *roster = wf_roster_plan(&query->sheet, &mover->map->frame, sizeof *header);
        plan->window = NULL;
    }
    header->turn = turn;
    header->metric = wf_mover_metric(mover);
    header->implies_routes = plan->window;
    header->pass_count = plan->window ? 0 : query->hops.count;
    header->footprint_count = mover->rules.footprint.count;
    header->spent_at = wf_roster_extend(roster, roster->count, sizeof(wf_cost));
    header->marks_at = wf_roster_extend(roster, roster->count, sizeof(uint8_t));
    header->before_at =
        wf_roster_extend(roster, plan->window ? 0 : roster->count, sizeof(wf_index));
    header->passes_at = wf_roster_extend(roster, header->pass_count, sizeof(wf_hop));
    header->footprint_at = wf_roster_extend(roster, header->footprint_count, sizeof(wf_cell));
    return WF_OK;
}

static void copy_sheet(wf_reach *reach, const wf_sheet *sheet) {
    wf_roster *roster = &reach->roster;
    wf_cost *spent = wf_roster_array(roster, reach->spent_at);
    uint8_t *marks = wf_roster_array(roster, reach->marks_at);
    wf_index *before = wf_roster_array(roster, reach->before_at);
    wf_roster_fill(roster, sheet);
    for (size_t i = 0; i < sheet->used; i++) {
        const wf_page *page = sheet->pages.items[i];
        for (uint64_t rest = page->settled; rest; rest &= rest - 1) {
            int at = wf_lowest_bit(rest);
            *spent++ = page->cost[at];
            *marks++ = page->marks[at];
            *before++ = page->link[at];
        }
    }
}

void wf_reach_fill(wf_reach *reach, const wf_reach_plan *plan, const wf_query *query) {
    wf_roster *roster = &reach->roster;
    *reach = plan->header;
    if (plan->window) {
        wf_window_fill(plan->window, reach);
    } else {
        copy_sheet(reach, &query->sheet);
    }
    wf_roster_copy(roster, reach->passes_at, query->hops.items, reach->pass_count * sizeof(wf_hop));
    wf_roster_copy(roster, reach->footprint_at, query->mover->rules.footprint.items,
                   reach->footprint_count * sizeof(wf_cell));
}

static wf_cost spent_on(const wf_reach *reach, uint32_t position) {
    return ((const wf_cost *)wf_roster_array(&reach->roster, reach->spent_at))[position];
}

static bool is_marked(const wf_reach *reach, uint32_t position, unsigned mark) {
    return ((const uint8_t *)wf_roster_array(&reach->roster, reach->marks_at))[position] & mark;
}

wf_cost wf_reach_cost(const wf_reach *reach, uint32_t position) {
    return wf_reported(spent_on(reach, position), reach->turn.rounds_down);
}

wf_cost wf_reach_left(const wf_reach *reach, uint32_t position) {
    bool ended = is_marked(reach, position, WF_ENDED);
    return ended ? 0 : wf_turn_left(&reach->turn, spent_on(reach, position));
}

bool wf_reach_can_stop(const wf_reach *reach, uint32_t position) {
    return !is_marked(reach, position, WF_SHARED);
}

static wf_index cheapest_neighbor(const wf_reach *reach, wf_index index, wf_cost below) {
    const wf_frame *frame = &reach->roster.frame;
    wf_spot spot = wf_index_spot(frame, index);
    wf_index best = WF_NOWHERE;
    int stride = frame->grid == WF_HEX ? 1 : 2;
    for (int direction = 0; direction < wf_direction_count(frame->grid); direction += stride) {
        wf_index other = wf_frame_step(frame, spot, direction);
        uint32_t position = wf_roster_find(&reach->roster, other);
        if (position != WF_NOWHERE && !is_marked(reach, position, WF_ENDED) &&
            spent_on(reach, position) < below) {
            best = other;
            below = spent_on(reach, position);
        }
    }
    return best;
}

/* The last step of a cell's best route, with all that the route spends. */
static wf_hop find_arrival(const wf_reach *reach, wf_index index) {
    uint32_t position = wf_roster_find(&reach->roster, index);
    const wf_index *before = wf_roster_array(&reach->roster, reach->before_at);
    wf_cost spent = spent_on(reach, position);
    return (wf_hop){
        spent, index,
        reach->implies_routes ? cheapest_neighbor(reach, index, spent) : before[position], 0};
}

/* The same for the route by which others pass through the cell. */
static wf_hop find_pass(const wf_reach *reach, wf_index index) {
    const wf_hop *passes = wf_roster_array(&reach->roster, reach->passes_at);
    size_t at = wf_hops_find(passes, reach->pass_count, index);
    return at < reach->pass_count && passes[at].here == index ? passes[at]
                                                              : find_arrival(reach, index);
}

wf_status wf_reach_route(wf_allocator *allocator, const wf_reach *reach, wf_index to,
                         wf_route *out) {
    wf_hop hop = find_arrival(reach, to);
    while (hop.there != WF_NOWHERE) {
        wf_hop before = find_pass(reach, hop.there);
        WF_TRY(wf_route_append(allocator, out, hop.here, hop.cost - before.cost));
        hop = before;
    }
    WF_TRY(wf_route_append(allocator, out, hop.here, 0));
    wf_route_reverse(out);
    bool ended = is_marked(reach, wf_roster_find(&reach->roster, to), WF_ENDED);
    return wf_route_add_up(allocator, out, reach->turn.rounds_down, &reach->turn, ended);
}

wf_status wf_reach_stops(wf_allocator *allocator, const wf_reach *reach, bool covered,
                         wf_runs *out) {
    const wf_roster *roster = &reach->roster;
    const wf_cell *footprint = wf_roster_array(roster, reach->footprint_at);
    size_t count = covered ? reach->footprint_count : 1;
    for (size_t i = 0; i < count; i++) {
        for (wf_roll_call call = {.roster = roster}; wf_roll_call_next(&call);) {
            wf_index index = wf_index_beside(&roster->frame, call.index, footprint[i]);
            if (index != WF_NOWHERE && wf_reach_can_stop(reach, call.position)) {
                WF_TRY(wf_runs_add(allocator, out, (wf_run){index, index + 1}));
            }
        }
    }
    if (count > 1) {
        wf_runs_tidy(out);
    }
    return WF_OK;
}
