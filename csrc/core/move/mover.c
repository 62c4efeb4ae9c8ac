#include "core/move/mover.h"

static bool is_straight_first(const wf_rules *rules) {
    return rules->diagonal <= 1;
}

static wf_ranks rank_directions(const wf_rules *rules, wf_grid grid) {
    const uint8_t *order = wf_back_order(grid, is_straight_first(rules));
    wf_ranks ranks = {{0}, {0}};
    for (int rank = 0; rank < wf_direction_count(grid); rank++) {
        ranks.ahead[order[rank]] = ranks.back[wf_opposite(grid, order[rank])] = (uint8_t)rank;
    }
    ranks.ahead[WF_LINKED] = ranks.back[WF_LINKED] = WF_LINKED;
    return ranks;
}

void wf_mover_bind(wf_mover *mover, wf_map *map, wf_allocator *allocator) {
    const wf_rules *rules = &mover->rules;
    const wf_frame *frame = &map->frame;
    mover->map = wf_map_retain(map);
    mover->allocator = allocator;
    mover->overlays_seen = SIZE_MAX;
    mover->ranks = rank_directions(rules, frame->grid);
    mover->rim = wf_frame_strides(frame, mover->strides);
    mover->plain = rules->steps.count == 0 && !rules->climb.layer.name && rules->links.count == 0 &&
                   rules->footprint.count == 1 && !rules->has_hook;
    for (size_t n = 0; n < rules->steps.count; n++) {
        mover->bridges |= rules->steps.items[n].cost > 0;
    }
    for (int direction = 0; direction < wf_direction_count(frame->grid); direction++) {
        bool taken = rules->diagonal > 0 || !wf_is_diagonal(frame->grid, direction);
        mover->directions |= (unsigned)taken << direction;
    }
}

void wf_mover_free(wf_mover *mover) {
    if (mover->router) {
        wf_router_free(mover->router);
    }
    wf_rules_free(&mover->rules);
    wf_free(mover->kinds.items);
    wf_free(mover->straight.items);
    wf_free(mover->diagonal.items);
    wf_free(mover->price_numbers.items);
    wf_map_release(mover->map);
}

static uint32_t kind_of(const wf_mover *mover, wf_terrain terrain) {
    return wf_names_find(&mover->rules.terrains,
                         wf_names_text(&mover->map->terrain_names, terrain));
}

bool wf_mover_lacks(const wf_mover *mover, wf_terrain terrain) {
    return mover->map->census.items[terrain] > 0 &&
           mover->rules.points.items[kind_of(mover, terrain)] < 0;
}

static void find_overlay(const wf_rules *rules, const wf_overlays *overlays, wf_mention *mention) {
    if (mention->name) {
        mention->block = wf_overlay_find(overlays, wf_names_text(&rules->overlays, mention->name));
    }
}

static void find_overlays(wf_rules *rules, const wf_map *map) {
    for (size_t n = 0; n < rules->steps.count; n++) {
        wf_step_rule *rule = &rules->steps.items[n];
        find_overlay(rules, &map->layers, &rule->layers[WF_FROM]);
        find_overlay(rules, &map->layers, &rule->layers[WF_TO]);
        find_overlay(rules, &map->edges, &rule->edge);
    }
    for (size_t n = 0; n < rules->links.count; n++) {
        find_overlay(rules, &map->links, &rules->links.items[n]);
    }
    find_overlay(rules, &map->layers, &rules->climb.layer);
}

static wf_cost least_cost(double points) {
    return WF_MIN(WF_MAX(wf_cost_from(points), WF_MIN_STEP_COST), WF_MAX_STEP_COST);
}

static void bound_steps(wf_mover *mover, double cheapest_terrain) {
    const wf_rules *rules = &mover->rules;
    double least = rules->has_hook ? 0 : cheapest_terrain;
    for (size_t n = 0; n < rules->steps.count; n++) {
        const wf_step_rule *rule = &rules->steps.items[n];
        least = fmin(least, (rule->cost > 0 ? rule->cost : cheapest_terrain) + rule->add);
    }
    mover->least_straight = least_cost(least);
    mover->least_diagonal =
        rules->diagonal > 0 ? least_cost(least * rules->diagonal) : 2 * mover->least_straight;
}

static void number_prices(wf_mover *mover) {
    const wf_map *map = mover->map;
    mover->price_count = 0;
    for (size_t terrain = 0; terrain < map->census.count; terrain++) {
        wf_cost price = map->census.items[terrain] > 0 ? mover->straight.items[terrain] : 0;
        size_t number = 0;
        while (number <= mover->price_count && mover->prices[number] != price) {
            number++;
        }
        mover->price_count = WF_MAX(mover->price_count, number);
        if (number > WF_FEW_PRICES) {
            return;
        }
        mover->prices[number] = price;
        mover->price_numbers.items[terrain] = (uint8_t)number;
    }
}

wf_status wf_mover_update(wf_mover *mover) {
    const wf_map *map = mover->map;
    size_t count = map->census.count;
    WF_TRY(WF_RESERVE(mover->allocator, &mover->kinds, count));
    WF_TRY(WF_RESERVE(mover->allocator, &mover->straight, count));
    WF_TRY(WF_RESERVE(mover->allocator, &mover->diagonal, count));
    WF_TRY(WF_RESERVE(mover->allocator, &mover->price_numbers, count));
    double cheapest = wf_cost_points(WF_MAX_STEP_COST);
    for (size_t terrain = 0; terrain < count; terrain++) {
        uint32_t kind = terrain == WF_HOLE ? 0 : kind_of(mover, (wf_terrain)terrain);
        double points = terrain == WF_HOLE ? WF_IMPASSABLE : wf_rules_points(&mover->rules, kind);
        if (map->census.items[terrain] > 0) {
            if (points < 0) {
                return WF_INVALID;
            }
            cheapest = points > 0 ? fmin(cheapest, points) : cheapest;
        }
        mover->kinds.items[terrain] = kind;
        mover->straight.items[terrain] = wf_cost_from(fmax(points, 0));
        mover->diagonal.items[terrain] = wf_cost_from(fmax(points, 0) * mover->rules.diagonal);
    }
    bound_steps(mover, cheapest);
    number_prices(mover);
    find_overlays(&mover->rules, map);
    mover->census_seen = map->census_changes;
    mover->overlays_seen = wf_overlay_count(map);
    return WF_OK;
}

bool wf_mover_has_links(const wf_mover *mover) {
    for (size_t n = 0; n < mover->rules.links.count; n++) {
        const wf_links *links = mover->rules.links.items[n].block;
        if (links && links->count > 0) {
            return true;
        }
    }
    return false;
}

static wf_status ready_router(wf_mover *mover, wf_prices *prices) {
    const wf_cost *diagonal = mover->rules.diagonal > 0 ? mover->diagonal.items : NULL;
    *prices = (wf_prices){mover->straight.items, diagonal, mover->rules.corners,
                          is_straight_first(&mover->rules)};
    if (!mover->router) {
        mover->router = wf_router_new(mover->allocator);
    }
    return mover->router ? WF_OK : WF_NO_MEMORY;
}

wf_status wf_mover_route(wf_mover *mover, wf_workspace *workspace, const wf_trip *trip,
                         wf_route *out) {
    wf_prices prices;
    WF_TRY(ready_router(mover, &prices));
    return wf_router_find(mover->router, workspace, mover->map, &prices, trip, out);
}

wf_status wf_mover_prepare(wf_mover *mover, wf_workspace *workspace) {
    wf_prices prices;
    WF_TRY(ready_router(mover, &prices));
    return wf_router_prepare(mover->router, workspace, mover->map, &prices);
}

wf_status wf_mover_lend(wf_mover *mover, wf_workspace *workspace, const struct wf_ground **ground,
                        struct wf_tally **tally) {
    wf_prices prices;
    WF_TRY(ready_router(mover, &prices));
    return wf_router_lend(mover->router, workspace, mover->map, &prices, ground, tally);
}
