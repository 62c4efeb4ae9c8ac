#include "core/move/ways.h"

void wf_ways_start(wf_ways *ways, const wf_query *query, wf_index here, wf_link_end end) {
    const wf_mover *mover = query->mover;
    *ways = (wf_ways){.mover = mover, .here = here, .end = end, .directions = mover->directions};
    wf_mover_neighbors(mover, here, ways->neighbors);
    query->workspace->work += wf_query_step_work(query);
}

static bool next_link(wf_ways *ways, wf_step *step, wf_index *there) {
    const wf_rules *rules = &ways->mover->rules;
    while (ways->link_count == 0) {
        if (ways->names_begun == rules->links.count) {
            return false;
        }
        const wf_links *links = rules->links.items[ways->names_begun++].block;
        if (links) {
            ways->links = wf_links_at(links, ways->end, ways->here, &ways->link_count);
        }
    }
    const wf_link *link = &ways->links[--ways->link_count];
    step->direction = WF_LINKED;
    step->link = ways->names_begun - 1;
    step->link_cost = link->cost;
    *there = link->there;
    return true;
}

bool wf_ways_next(wf_ways *ways, wf_step *step) {
    bool leaving = ways->end == WF_LEAVING;
    wf_index there = WF_NOWHERE;
    while (there == WF_NOWHERE || there == ways->here) {
        if (ways->directions) {
            int direction = wf_lowest_bit(ways->directions);
            ways->directions &= ways->directions - 1;
            there = ways->neighbors[direction];
            step->direction =
                leaving ? direction : wf_opposite(ways->mover->map->frame.grid, direction);
        } else if (!next_link(ways, step, &there)) {
            return false;
        }
    }
    step->from = leaving ? ways->here : there;
    step->to = leaving ? there : ways->here;
    return true;
}

/* The lower, the better. */
static int grade(const wf_step *step, wf_cost allowance) {
    if (step->forbidden) {
        return step->forbidden == WF_BY_GAP ? 4 : 3;
    }
    return step->cost > allowance ? 2 : step->ends != WF_NO_CAUSE;
}

wf_status wf_step_between(wf_query *query, wf_index from, wf_index to, wf_cost allowance,
                          wf_step *best) {
    *best = (wf_step){.from = from, .to = to, .forbidden = WF_BY_GAP};
    wf_ways ways;
    wf_step step = {0};
    wf_ways_start(&ways, query, from, WF_LEAVING);
    while (wf_ways_next(&ways, &step)) {
        if (step.to == to) {
            WF_TRY(wf_step_judge(query, &step));
            int gain = grade(best, allowance) - grade(&step, allowance);
            if (gain > 0 || (gain == 0 && step.cost < best->cost)) {
                *best = step;
            }
        }
    }
    return WF_OK;
}
