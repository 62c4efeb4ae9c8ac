#include "core/move/step.h"

/* A diagonal crosses an edge when both ways round do. */
static bool crosses(const uint8_t *edges, wf_grid grid, wf_index from, wf_index to, int direction) {
    if (!wf_is_diagonal(grid, direction)) {
        return edges[from] >> direction & 1;
    }
    int left = direction - 1;
    int right = (direction + 1) % 8;
    return (edges[from] >> left | edges[to] >> wf_opposite(grid, right)) &
           (edges[from] >> right | edges[to] >> wf_opposite(grid, left)) & 1;
}

static bool lies_on(const wf_mention *layer, wf_index index) {
    const double *values = layer->block;
    return !layer->name || (values && values[index] != 0);
}

/* The first step rule that matches, counted from 1, or 0. */
static uint32_t find_rule(const wf_mover *mover, wf_index from, wf_index to, int direction) {
    const wf_rules *rules = &mover->rules;
    const wf_map *map = mover->map;
    for (size_t word = 0; word < rules->words; word++) {
        uint64_t rest = UINT64_MAX;
        for (wf_side side = WF_FROM; side <= WF_TO; side++) {
            uint32_t kind = mover->kinds.items[map->terrain[side == WF_FROM ? from : to]];
            rest &=
                wf_rules_matches(rules, kind, side)[word] | wf_rules_matches(rules, 0, side)[word];
        }
        for (; rest; rest &= rest - 1) {
            size_t n = 64 * word + (size_t)wf_lowest_bit(rest);
            const wf_step_rule *rule = &rules->steps.items[n];
            const uint8_t *edges = rule->edge.block;
            if (lies_on(&rule->layers[WF_FROM], from) && lies_on(&rule->layers[WF_TO], to) &&
                (!rule->edge.name ||
                 (edges && crosses(edges, map->frame.grid, from, to, direction)))) {
                return (uint32_t)n + 1;
            }
        }
    }
    return 0;
}

static bool cuts_corner(const wf_mover *mover, wf_index from, int direction) {
    const wf_frame *frame = &mover->map->frame;
    wf_spot spot = wf_index_spot(frame, from);
    unsigned open = 0;
    for (int turn = -1; turn <= 1; turn += 2) {
        int side = (direction + turn) % 8;
        open |= (unsigned)wf_mover_passes(mover, wf_frame_step(frame, spot, side)) << side;
    }
    return !(wf_uncut_steps(mover->rules.corners, open) >> direction & 1);
}

static wf_cause check_climb(const wf_climb *climb, double rise) {
    if (rise > 0) {
        return wf_cost_from(rise) > climb->up ? WF_BY_RISE : WF_NO_CAUSE;
    }
    return rise < 0 && wf_cost_from(-rise) > climb->down ? WF_BY_DROP : WF_NO_CAUSE;
}

static wf_cause check_ground(const wf_mover *mover, const wf_step_rule *rule, wf_index from,
                             wf_index to, int direction) {
    if (rule && rule->forbid) {
        return WF_BY_RULE;
    }
    if (!wf_mover_passes(mover, to) && !(rule && rule->cost > 0)) {
        return WF_BY_TERRAIN;
    }
    bool diagonal = wf_is_diagonal(mover->map->frame.grid, direction);
    return diagonal && cuts_corner(mover, from, direction) ? WF_BY_CORNERS : WF_NO_CAUSE;
}

/* The points of a step whose price is not simply that of its terrain. */
static double add_up(const wf_mover *mover, const wf_step_rule *rule, wf_terrain terrain,
                     bool diagonal, double climbing) {
    const wf_rules *rules = &mover->rules;
    double points = wf_rules_points(rules, mover->kinds.items[terrain]);
    if (rule) {
        points = (rule->cost > 0 ? rule->cost : points) + rule->add;
    }
    return (diagonal ? points * rules->diagonal : points) + climbing;
}

static wf_status refuse(wf_query *query, wf_refusal refusal) {
    query->refusal = refusal;
    return WF_INVALID;
}

/* A unit may start with part of its footprint off the frame, so `from` can be WF_NOWHERE. */
static wf_status price_cell(wf_query *query, wf_index from, wf_index to, int direction,
                            wf_price *price) {
    const wf_mover *mover = query->mover;
    const wf_rules *rules = &mover->rules;
    *price = (wf_price){.entered = to};
    if (from == WF_NOWHERE || !wf_map_has(mover->map, to)) {
        price->forbidden = from == WF_NOWHERE || to == WF_NOWHERE ? WF_BY_BORDER : WF_BY_HOLE;
        return WF_OK;
    }
    price->rule = find_rule(mover, from, to, direction);
    const wf_step_rule *rule = price->rule ? &rules->steps.items[price->rule - 1] : NULL;
    const double *heights = rules->climb.layer.block;
    double rise = heights ? heights[to] - heights[from] : 0;
    wf_cause forbidden = check_ground(mover, rule, from, to, direction);
    price->forbidden = forbidden ? forbidden : check_climb(&rules->climb, rise);
    if (price->forbidden) {
        return WF_OK;
    }
    wf_terrain terrain = mover->map->terrain[to];
    bool diagonal = wf_is_diagonal(mover->map->frame.grid, direction);
    price->climbs = rise > 0 && rules->climb.cost > 0;
    if (!rule && !price->climbs) {
        price->cost = (diagonal ? mover->diagonal.items : mover->straight.items)[terrain];
        return WF_OK;
    }
    double climbing = price->climbs ? rise * rules->climb.cost : 0;
    double points = add_up(mover, rule, terrain, diagonal, climbing);
    price->cost = wf_cost_from(points);
    if (!wf_is_step_cost(price->cost)) {
        bool by_climb = price->climbs && price->cost > WF_MAX_STEP_COST;
        return refuse(query, (wf_refusal){from, to, points, by_climb ? 0 : price->rule, false});
    }
    return WF_OK;
}

/* A link asks only for passable terrain at its end. */
static wf_price price_landing(const wf_mover *mover, wf_index to, wf_cost cost) {
    wf_price price = {.cost = cost, .entered = to};
    if (!wf_map_has(mover->map, to)) {
        price.forbidden = to == WF_NOWHERE ? WF_BY_BORDER : WF_BY_HOLE;
    } else if (!wf_mover_passes(mover, to)) {
        price.forbidden = WF_BY_TERRAIN;
    }
    return price;
}

wf_status wf_step_judge_ground(wf_query *query, wf_step *step) {
    const wf_rules *rules = &query->mover->rules;
    const wf_frame *frame = &query->mover->map->frame;
    step->ends = step->forbidden = WF_NO_CAUSE;
    step->cost = 0;
    step->hooked = step->has_extra = false;
    for (size_t i = 0; i < rules->footprint.count && !step->forbidden; i++) {
        wf_index to = wf_index_beside(frame, step->to, rules->footprint.items[i]);
        wf_price price;
        if (step->direction == WF_LINKED) {
            price = price_landing(query->mover, to, step->link_cost);
        } else {
            wf_index from = wf_index_beside(frame, step->from, rules->footprint.items[i]);
            WF_TRY(price_cell(query, from, to, step->direction, &price));
        }
        if (price.forbidden || price.cost > step->cost) {
            step->price = price;
            step->forbidden = price.forbidden;
            step->cost = price.forbidden ? 0 : price.cost;
        }
        if (price.rule && rules->steps.items[price.rule - 1].drain && !step->ends) {
            step->ends = WF_BY_RULE;
            step->ending_rule = price.rule;
        }
    }
    return WF_OK;
}

bool wf_fits(const wf_mover *mover, wf_index index) {
    const wf_rules *rules = &mover->rules;
    for (size_t i = 0; i < rules->footprint.count; i++) {
        if (!wf_mover_passes(
                mover, wf_index_beside(&mover->map->frame, index, rules->footprint.items[i]))) {
            return false;
        }
    }
    return true;
}

bool wf_covers(const wf_frame *frame, const wf_cell *footprint, size_t count, wf_index stand,
               wf_index index) {
    for (size_t i = 0; i < count && index != WF_NOWHERE; i++) {
        if (wf_index_beside(frame, stand, footprint[i]) == index) {
            return true;
        }
    }
    return false;
}

static bool is_enemy(const wf_query *query, wf_index index) {
    return index != WF_NOWHERE && (wf_sheet_marks(&query->sheet, index) & WF_ENEMY);
}

static bool in_zone_of(const wf_query *query, wf_index enemy, wf_index stand) {
    const wf_mover *mover = query->mover;
    wf_index zone[WF_MAX_DIRECTIONS];
    wf_mover_neighbors(mover, enemy, zone);
    query->workspace->work += mover->rules.footprint.count;
    for (unsigned rest = mover->directions; rest; rest &= rest - 1) {
        if (wf_covers(&mover->map->frame, mover->rules.footprint.items,
                      mover->rules.footprint.count, stand, zone[wf_lowest_bit(rest)])) {
            return true;
        }
    }
    return false;
}

static bool passes_one_enemy(const wf_query *query, const wf_step *step) {
    const wf_mover *mover = query->mover;
    for (size_t i = 0; i < mover->rules.footprint.count; i++) {
        wf_index covered =
            wf_index_beside(&mover->map->frame, step->from, mover->rules.footprint.items[i]);
        if (covered == WF_NOWHERE) {
            continue;
        }
        wf_index near[WF_MAX_DIRECTIONS];
        wf_mover_neighbors(mover, covered, near);
        for (unsigned rest = mover->directions; rest; rest &= rest - 1) {
            wf_index other = near[wf_lowest_bit(rest)];
            if (is_enemy(query, other) && in_zone_of(query, other, step->to)) {
                return true;
            }
        }
    }
    return false;
}

static wf_cause what_bars(const wf_query *query, wf_index stand) {
    const wf_mover *mover = query->mover;
    for (size_t i = 0; i < mover->rules.footprint.count; i++) {
        if (is_enemy(query,
                     wf_index_beside(&mover->map->frame, stand, mover->rules.footprint.items[i]))) {
            return WF_BY_ENEMY;
        }
    }
    return WF_BY_BLOCK;
}

static void judge_around(const wf_query *query, wf_step *step) {
    wf_zoc zoc = query->mover->rules.zoc;
    unsigned marks = wf_sheet_marks(&query->sheet, step->to);
    bool enters_zone = marks & WF_IN_ZONE;
    bool stays_in_zone = enters_zone && (wf_sheet_marks(&query->sheet, step->from) & WF_IN_ZONE);
    if (marks & WF_BARRED) {
        step->forbidden = what_bars(query, step->to);
    } else if (zoc == WF_ZOC_FORBID && stays_in_zone) {
        step->forbidden = WF_BY_ZONE;
    } else if (step->ends) {
        return;
    } else if (marks & WF_DRAINS) {
        step->ends = WF_BY_DRAIN;
    } else if ((zoc == WF_ZOC_STOP && enters_zone) ||
               (zoc == WF_ZOC_SAME_ENEMY && stays_in_zone && passes_one_enemy(query, step))) {
        step->ends = WF_BY_ZONE;
    }
}

static wf_status call_hook(const wf_query *query, wf_step *step) {
    wf_cost before = step->cost;
    WF_TRY(query->hook.call(query->hook.context, step->from, step->to, &step->cost));
    step->hooked = step->cost != before;
    step->forbidden = step->cost == 0 ? WF_BY_HOOK : WF_NO_CAUSE;
    return WF_OK;
}

static double extra_at(const wf_query *query, wf_index index) {
    if (query->extra_layer) {
        return query->extra_layer[index];
    }
    return query->extra.danger ? wf_danger_count(query->extra.danger, index)
                               : wf_amounts_find(&query->extra.amounts, index);
}

/* A large unit pays for the dearest cell that it covers. */
static wf_status add_extra(wf_query *query, wf_step *step) {
    const wf_mover *mover = query->mover;
    double most = 0;
    for (size_t i = 0; i < mover->rules.footprint.count; i++) {
        wf_index covered =
            wf_index_beside(&mover->map->frame, step->to, mover->rules.footprint.items[i]);
        double points = extra_at(query, covered) * query->extra.weight;
        if (points < 0) {
            return refuse(query, (wf_refusal){step->from, covered, points, 0, true});
        }
        most = WF_MAX(most, points);
    }
    if (most > 0) {
        double points = wf_cost_points(step->cost) + most;
        step->has_extra = true;
        step->cost += wf_cost_from(most);
        if (step->cost > WF_MAX_STEP_COST) {
            return refuse(query, (wf_refusal){step->from, step->to, points, 0, true});
        }
    }
    return WF_OK;
}

wf_status wf_step_judge(wf_query *query, wf_step *step) {
    WF_TRY(wf_step_judge_ground(query, step));
    if (!step->forbidden) {
        judge_around(query, step);
    }
    if (!step->forbidden && query->hook.call && step->direction != WF_LINKED) {
        WF_TRY(call_hook(query, step));
    }
    if (step->forbidden) {
        step->cost = 0;
        step->ends = WF_NO_CAUSE;
        return WF_OK;
    }
    return wf_query_has_extra(query) ? add_extra(query, step) : WF_OK;
}
