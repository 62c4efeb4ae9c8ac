#include "core/graph/judge.h"

#include "core/grid/cell.h"
#include "core/grid/line.h"

/* The sides that have an edge: a bit for each direction, of the cell that a step leaves and of the
 * one that it enters. */
typedef struct sides {
    unsigned from, to;
} sides;

static sides sides_of(const wf_rules *rules, wf_slice names, wf_index from, wf_index to) {
    sides found = {0, 0};
    for (uint32_t i = 0; i < names.count; i++) {
        const uint8_t *edges = rules->edges.items[names.first + i].block;
        found = edges ? (sides){found.from | edges[from], found.to | edges[to]} : found;
    }
    return found;
}

/* How many of the two ways round a diagonal cross an edge. A straight step counts as both. */
static unsigned ways_crossing(sides edges, wf_grid grid, int direction) {
    if (!wf_is_diagonal(grid, direction)) {
        return 2 * (edges.from >> direction & 1);
    }
    int left = direction - 1;
    int right = (direction + 1) % 8;
    return ((edges.from >> left | edges.to >> wf_opposite(grid, right)) & 1) +
           ((edges.from >> right | edges.to >> wf_opposite(grid, left)) & 1);
}

bool wf_is_walled(const wf_mover *mover, wf_index from, wf_index to, int direction) {
    const wf_rules *rules = &mover->rules;
    sides walls = sides_of(rules, rules->walls, from, to);
    return ways_crossing(walls, mover->map->frame.grid, direction) >
           (rules->corners == WF_CORNERS_NEVER ? 0U : 1U);
}

WF_INLINE bool lies_on(const wf_rules *rules, const wf_layer_test *test, wf_index index) {
    const double *values = test->layer.block;
    return !test->layer.name || wf_rules_accept(rules, test, values ? values[index] : 0);
}

/* The sides that the rules so far have named, and of those the ones that they forbid. */
typedef struct decided {
    sides named, closed;
} decided;

/* Whether a step crosses a rule's edges. A rule that forbids them also matches a diagonal whose
 * other way round a wall or an earlier such rule has closed. */
static bool crosses(const wf_mover *mover, const wf_step_rule *rule, wf_index from, wf_index to,
                    int direction, decided *so_far) {
    const wf_rules *rules = &mover->rules;
    sides own = sides_of(rules, rule->edges, from, to);
    if (rule->forbid) {
        so_far->closed.from |= own.from & ~so_far->named.from;
        so_far->closed.to |= own.to & ~so_far->named.to;
    }
    so_far->named = (sides){so_far->named.from | own.from, so_far->named.to | own.to};
    sides walls = sides_of(rules, rules->walls, from, to);
    sides closed = {so_far->closed.from | walls.from, so_far->closed.to | walls.to};
    wf_grid grid = mover->map->frame.grid;
    return ways_crossing(own, grid, direction) == 2 || ways_crossing(closed, grid, direction) == 2;
}

/* The first step rule that matches, counted from 1, or 0. */
WF_INLINE uint32_t find_rule(const wf_mover *mover, wf_index from, wf_index to, int direction) {
    const wf_rules *rules = &mover->rules;
    decided so_far = {{0, 0}, {0, 0}};
    for (size_t word = 0; word < rules->words; word++) {
        uint64_t rest = UINT64_MAX;
        for (wf_side side = WF_FROM; side <= WF_TO; side++) {
            uint32_t kind = wf_price_at(mover, side == WF_FROM ? from : to)->kind;
            rest &=
                wf_rules_matches(rules, kind, side)[word] | wf_rules_matches(rules, 0, side)[word];
        }
        for (; rest; rest &= rest - 1) {
            size_t n = 64 * word + (size_t)wf_lowest_bit(rest);
            const wf_step_rule *rule = &rules->steps.items[n];
            sides own = sides_of(rules, rule->edges, from, to);
            if ((rule->edges.count == 0 || ((own.from | own.to) && direction != WF_LEAPING)) &&
                lies_on(rules, &rule->layers[WF_FROM], from) &&
                lies_on(rules, &rule->layers[WF_TO], to) &&
                (rule->edges.count == 0 || crosses(mover, rule, from, to, direction, &so_far))) {
                return (uint32_t)n + 1;
            }
        }
    }
    return 0;
}

/* Forbids `price` if a wall or a forbidden edge runs between two cells that a unit on `stand`
 * covers. All of them are on the frame. */
static void check_astride(const wf_mover *mover, wf_index stand, wf_price *price) {
    const wf_rules *rules = &mover->rules;
    const wf_frame *frame = &mover->map->frame;
    for (size_t n = 0; n < rules->footprint.count; n++) {
        wf_index from = wf_covered(mover, stand, n);
        for (unsigned rest = mover->inner_sides[n]; rest; rest &= rest - 1) {
            int direction = wf_lowest_bit(rest);
            wf_index to = wf_frame_step(frame, wf_index_spot(frame, from), direction);
            if (wf_is_walled(mover, from, to, direction)) {
                *price = (wf_price){.forbidden = WF_BY_WALL};
                return;
            }
            uint32_t number = find_rule(mover, from, to, direction);
            const wf_step_rule *rule = number ? &rules->steps.items[number - 1] : NULL;
            if (rule && rule->forbid && rule->edges.count > 0) {
                *price = (wf_price){.rule = number, .forbidden = WF_BY_RULE};
                return;
            }
        }
    }
}

bool wf_fits(const wf_mover *mover, wf_index index) {
    for (size_t n = 0; n < mover->rules.footprint.count; n++) {
        if (!wf_mover_passes(mover, wf_covered(mover, index, n))) {
            return false;
        }
    }
    wf_price price = {.forbidden = WF_NO_CAUSE};
    if (mover->may_straddle) {
        check_astride(mover, index, &price);
    }
    return !price.forbidden;
}

bool wf_cuts_corner(const wf_mover *mover, wf_index from, int direction, const wf_indices *solid) {
    const wf_frame *frame = &mover->map->frame;
    wf_spot spot = wf_index_spot(frame, from);
    unsigned open = 0;
    for (int turn = -1; turn <= 1; turn += 2) {
        int side = (direction + turn) % 8;
        wf_index beside = wf_frame_step(frame, spot, side);
        bool passes = wf_mover_passes(mover, beside) && !(solid && wf_indices_have(solid, beside));
        open |= (unsigned)passes << side;
    }
    return !(wf_uncut_steps(mover->rules.corners, open) >> direction & 1);
}

static wf_cause check_climb(const wf_climb *climb, double rise) {
    if (rise > 0) {
        return wf_cost_from(rise) > climb->up ? WF_BY_RISE : WF_NO_CAUSE;
    }
    return rise < 0 && wf_cost_from(-rise) > climb->down ? WF_BY_DROP : WF_NO_CAUSE;
}

/* Whether a wall runs between two cells that are one step apart, if both are on the frame. */
static bool is_walled_off(const wf_mover *mover, wf_cell from, wf_cell to) {
    const wf_frame *frame = &mover->map->frame;
    wf_index ends[2] = {wf_cell_index(frame, from), wf_cell_index(frame, to)};
    return ends[0] != WF_NOWHERE && ends[1] != WF_NOWHERE &&
           wf_is_walled(mover, ends[0], ends[1],
                        wf_nearest_direction(frame->grid, wf_cell_sub(to, from), 1));
}

static bool may_pass_over(const wf_mover *mover, const wf_leap *leap, wf_index index) {
    bool listed = false;
    for (uint32_t i = 0; i < leap->over.count && wf_map_has(mover->map, index); i++) {
        listed |= mover->rules.over.items[leap->over.first + i] == wf_price_at(mover, index)->kind;
    }
    return listed;
}

/* What stops a leap on its line. The line of a slide is that of its parts, end to end. */
static wf_cause check_line(const wf_mover *mover, wf_index from, const wf_leap *leap) {
    const wf_frame *frame = &mover->map->frame;
    bool is_stopped = leap->over.count > 0 || (leap->slide > 0 && mover->has_walls);
    int32_t steps = is_stopped ? wf_line_steps(frame->grid, leap->by) : 0;
    wf_cell start = wf_index_cell(frame, from);
    wf_cell before = start;
    for (int32_t step = 1; step <= steps; step++) {
        wf_cell cell = wf_cell_add(start, wf_line_cell(frame->grid, leap->by, step));
        if (mover->has_walls && is_walled_off(mover, before, cell)) {
            return WF_BY_WALL;
        }
        if (leap->over.count > 0 && step < steps &&
            !may_pass_over(mover, leap, wf_cell_index(frame, cell))) {
            return WF_BY_OVER;
        }
        before = cell;
    }
    return WF_NO_CAUSE;
}

static wf_cause check_ground(const wf_mover *mover, const wf_step_rule *rule, wf_index from,
                             wf_index to, int direction) {
    if (rule && rule->forbid) {
        return WF_BY_RULE;
    }
    if (!wf_mover_passes(mover, to) && !(rule && rule->cost > 0 && direction != WF_LEAPING)) {
        return WF_BY_TERRAIN;
    }
    return wf_goes_diagonally(mover, direction) && wf_cuts_corner(mover, from, direction, NULL)
               ? WF_BY_CORNERS
               : WF_NO_CAUSE;
}

/* The points of a step whose price is not simply that of its terrain. */
static double add_up(const wf_mover *mover, const wf_step_rule *rule, double points, bool diagonal,
                     double climbing) {
    const wf_rules *rules = &mover->rules;
    if (rule) {
        points = (rule->cost > 0 ? rule->cost : points) + rule->add;
    }
    return (diagonal ? points * rules->diagonal : points) + climbing;
}

/* A unit may start with part of its footprint off the frame, so `from` can be WF_NOWHERE. */
static wf_status price_cell(const wf_mover *mover, wf_index from, wf_index to, int direction,
                            const wf_leap *leap, wf_price *price, wf_refusal *refusal) {
    const wf_rules *rules = &mover->rules;
    *price = (wf_price){.kind = to == WF_NOWHERE ? 0 : wf_price_at(mover, to)->kind};
    if (from == WF_NOWHERE || !wf_map_has(mover->map, to)) {
        price->forbidden = from == WF_NOWHERE || to == WF_NOWHERE ? WF_BY_BORDER : WF_BY_HOLE;
        return WF_OK;
    }
    if (leap) {
        price->forbidden = check_line(mover, from, leap);
    } else if (mover->has_walls && wf_is_walled(mover, from, to, direction)) {
        price->forbidden = WF_BY_WALL;
    }
    if (price->forbidden) {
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
    const wf_terrain_price *terrain = wf_price_at(mover, to);
    bool diagonal = wf_goes_diagonally(mover, direction);
    bool has_own_cost = leap && leap->cost >= 0;
    price->climbs = rise > 0 && rules->climb.cost > 0;
    if (!rule && !price->climbs && !has_own_cost) {
        price->cost = terrain->costs[diagonal];
        return WF_OK;
    }
    double climbing = price->climbs ? rise * rules->climb.cost : 0;
    double points =
        add_up(mover, rule, has_own_cost ? leap->cost : wf_rules_points(rules, terrain->kind),
               diagonal, climbing);
    price->cost = wf_step_cost_from(points);
    if (price->cost == 0) {
        bool by_climb = price->climbs && wf_cost_from(points) > WF_MAX_STEP_COST;
        *refusal = (wf_refusal){from, to, points, by_climb ? 0 : price->rule, WF_RULE_OR_CLIMB};
        return WF_INVALID;
    }
    return WF_OK;
}

/* A link asks only for passable terrain at its end. */
static wf_price price_landing(const wf_mover *mover, wf_index to, wf_cost cost) {
    wf_price price = {.cost = cost, .kind = to == WF_NOWHERE ? 0 : wf_price_at(mover, to)->kind};
    if (!wf_map_has(mover->map, to)) {
        price.forbidden = to == WF_NOWHERE ? WF_BY_BORDER : WF_BY_HOLE;
    } else if (!wf_mover_passes(mover, to)) {
        price.forbidden = WF_BY_TERRAIN;
    }
    return price;
}

/* Forbids `price` unless the unit fits on each cell that a slide passes. */
static void check_slide(const wf_mover *mover, wf_index from, const wf_leap *leap,
                        wf_price *price) {
    for (int32_t parts = 1; parts < leap->slide && !price->forbidden; parts++) {
        wf_index stand = wf_slide_cell(mover, from, leap, parts);
        for (size_t n = 0; n < mover->rules.footprint.count && !price->forbidden; n++) {
            wf_price passed = price_landing(mover, wf_covered(mover, stand, n), 0);
            *price = passed.forbidden ? passed : *price;
        }
        if (mover->may_straddle && !price->forbidden) {
            check_astride(mover, stand, price);
        }
    }
}

wf_status wf_judge(const wf_mover *mover, wf_step *step, wf_refusal *refusal) {
    const wf_rules *rules = &mover->rules;
    const wf_leap *leap = step->direction == WF_LEAPING ? &rules->leaps.items[step->number] : NULL;
    step->ends = WF_NO_CAUSE;
    step->forbidden =
        rules->never_walks && step->direction < WF_MAX_DIRECTIONS ? WF_BY_GAP : WF_NO_CAUSE;
    step->cost = 0;
    step->by_function = step->by_extra = step->by_zone = false;
    for (size_t i = 0; i < rules->footprint.count && !step->forbidden; i++) {
        wf_index to = wf_covered(mover, step->to, i);
        wf_price price;
        if (step->direction == WF_LINKED) {
            price = price_landing(mover, to, step->link_cost);
        } else {
            wf_index from = wf_covered(mover, step->from, i);
            WF_TRY(price_cell(mover, from, to, step->direction, leap, &price, refusal));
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
    if (step->forbidden) {
        return WF_OK;
    }
    if (leap) {
        check_slide(mover, step->from, leap, &step->price);
    }
    if (mover->may_straddle && !step->price.forbidden) {
        check_astride(mover, step->to, &step->price);
    }
    step->forbidden = step->price.forbidden;
    step->cost = step->forbidden ? 0 : step->cost;
    return WF_OK;
}
