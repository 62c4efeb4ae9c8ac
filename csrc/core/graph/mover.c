#include "core/graph/mover.h"

#include <string.h>

/* The order of ties: clockwise, and on squares diagonals first, unless they cost no more than
 * straight steps and would make routes zigzag. */
static const uint8_t *tie_order(wf_grid grid, double diagonal) {
    static const uint8_t hexes[WF_MAX_DIRECTIONS] = {0, 1, 2, 3, 4, 5};
    static const uint8_t diagonals_first[] = {1, 3, 5, 7, 0, 2, 4, 6};
    static const uint8_t diagonals_last[] = {0, 2, 4, 6, 1, 3, 5, 7};
    if (grid == WF_HEX) {
        return hexes;
    }
    return diagonal > 1 ? diagonals_first : diagonals_last;
}

static uint8_t find_inner_sides(const wf_rules *rules, wf_grid grid, wf_cell cell) {
    unsigned sides = 0;
    for (int direction = 0; direction < wf_direction_count(grid); direction++) {
        wf_cell next = wf_cell_add(cell, wf_direction_vector(grid, direction));
        for (size_t n = 0; n < rules->footprint.count && !wf_is_diagonal(grid, direction); n++) {
            sides |= (unsigned)wf_cell_equal(rules->footprint.items[n], next) << direction;
        }
    }
    return (uint8_t)sides;
}

void wf_mover_bind(wf_mover *mover, wf_map *map, wf_allocator *allocator) {
    const wf_rules *rules = &mover->rules;
    wf_grid grid = map->frame.grid;
    mover->map = wf_map_retain(map);
    mover->allocator = allocator;
    mover->overlays_seen = UINT64_MAX;
    mover->degree = grid == WF_SQUARE && rules->diagonal == 0 ? 4 : wf_direction_count(grid);
    memcpy(mover->directions, tie_order(grid, rules->diagonal), sizeof mover->directions);
    for (int rank = 0; rank <= WF_LINKED; rank++) {
        mover->opposites[rank] =
            (uint8_t)(rank < mover->degree ? wf_opposite_rank(mover->degree, rank) : rank);
    }
    for (size_t n = 0; n < rules->steps.count; n++) {
        mover->bridges |= rules->steps.items[n].cost > 0;
    }
    for (int rank = 0; rank < mover->degree; rank++) {
        mover->ranks[mover->directions[rank]] = (uint8_t)rank;
    }
    mover->facing_bits = rules->pivot.cost == 0 ? 0 : mover->degree == 4 ? 2 : 3;
    mover->longest_leap = 1;
    for (size_t n = 0; n < rules->leaps.count; n++) {
        const wf_leap *leap = &rules->leaps.items[n];
        mover->longest_leap = WF_MAX(mover->longest_leap, (int32_t)wf_open_steps(mover, leap->by));
    }
    mover->leap_cells = wf_leap_cells(rules, grid);
    for (size_t n = 0; n < rules->footprint.count; n++) {
        mover->inner_sides[n] = find_inner_sides(rules, grid, rules->footprint.items[n]);
    }
}

void wf_mover_free(wf_mover *mover) {
    wf_rules_free(&mover->rules);
    wf_free(mover->terrains.items);
    wf_free((void *)mover->journals.items);
    wf_map_release(mover->map);
}

static uint32_t kind_of(const wf_mover *mover, wf_terrain terrain) {
    return wf_names_find(&mover->rules.terrains,
                         wf_names_text(&mover->map->terrain_names, terrain));
}

bool wf_mover_lacks(const wf_mover *mover, wf_terrain terrain) {
    return mover->map->terrain_counts.items[terrain] > 0 &&
           mover->rules.points.items[kind_of(mover, terrain)] < 0;
}

/* The families of overlays. */
enum {
    LAYERS,
    EDGES,
    LINKS
};

/* Finds a mention's block and journal. False if it names one that the map lacks. */
static bool find_overlay(wf_mover *mover, size_t family, wf_mention *mention) {
    const wf_overlays *families[] = {&mover->map->layers, &mover->map->edges, &mover->map->links};
    if (mention->name) {
        wf_text name = wf_names_text(&mover->rules.overlays, mention->name);
        mention->block = wf_overlay_find(families[family], name);
        mover->journals.items[3 * (size_t)mention->name - family] =
            wf_overlay_journal(families[family], name);
    }
    return !mention->name || mention->block;
}

uint64_t wf_wall_edits(const wf_mover *mover) {
    const wf_rules *rules = &mover->rules;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < rules->walls.count; i++) {
        size_t name = rules->edges.items[rules->walls.first + i].name;
        const wf_journal *journal = mover->journals.items[3 * name - EDGES];
        sum += journal ? journal->count : 0;
    }
    return sum;
}

/* False if the map lacks them all. */
static bool find_edges(wf_mover *mover, wf_slice edges) {
    bool any = false;
    for (uint32_t i = 0; i < edges.count; i++) {
        any |= find_overlay(mover, EDGES, &mover->rules.edges.items[edges.first + i]);
    }
    return any;
}

static void allow_for(wf_cost_range *range, const wf_rules *rules, double points) {
    for (int diagonal = 0; diagonal < 2; diagonal++) {
        double factor = rules->diagonal > 0 ? rules->diagonal : 2;
        wf_cost cost = WF_MAX(wf_cost_from(diagonal ? points * factor : points), WF_FREE);
        range->least[diagonal] = WF_MIN(range->least[diagonal], cost);
    }
}

/* Whether a step rule names, on one side, any terrain that is on the map. */
static bool names_any(const wf_rules *rules, const uint64_t *present, size_t n, wf_side side) {
    return (wf_rules_matches(rules, 0, side)[n / 64] | present[side * rules->words + n / 64]) >>
               n % 64 &
           1;
}

/* A rule that needs a terrain or an overlay which the map lacks cannot match, and so must cost no
 * time, nor weaken the estimate. */
static void find_live_rules(wf_mover *mover, const uint64_t *present, double cheapest) {
    wf_rules *rules = &mover->rules;
    find_overlay(mover, LAYERS, &rules->climb.layer);
    mover->has_walls = find_edges(mover, rules->walls);
    mover->has_rules = mover->has_walls || rules->climb.layer.block || rules->footprint.count > 1 ||
                       rules->has_step_function || rules->leaps.count > 0 || rules->never_walks ||
                       mover->facing_bits > 0;
    mover->may_straddle = mover->has_walls && rules->footprint.count > 1;
    mover->by_rules = mover->by_terrain;
    for (size_t n = 0; n < rules->leaps.count; n++) {
        double points = rules->leaps.items[n].cost;
        cheapest = points < 0 ? cheapest : fmin(cheapest, points);
    }
    allow_for(&mover->by_rules, rules, rules->has_step_function ? 0 : cheapest);
    for (size_t n = 0; n < rules->links.count; n++) {
        mover->has_rules |= find_overlay(mover, LINKS, &rules->links.items[n]);
    }
    for (size_t n = 0; n < rules->steps.count; n++) {
        wf_step_rule *rule = &rules->steps.items[n];
        bool live = rule->edges.count == 0 || find_edges(mover, rule->edges);
        for (wf_side side = WF_FROM; side <= WF_TO; side++) {
            wf_layer_test *test = &rule->layers[side];
            live &= find_overlay(mover, LAYERS, &test->layer) || wf_rules_accept(rules, test, 0);
            live &= names_any(rules, present, n, side);
        }
        if (live) {
            mover->has_rules = true;
            mover->may_straddle |=
                rule->forbid && rule->edges.count > 0 && rules->footprint.count > 1;
            allow_for(&mover->by_rules, rules,
                      (rule->cost > 0 ? rule->cost : cheapest) + rule->add);
        }
    }
}

static void count_terrain(wf_mover *mover, const wf_terrain_price *price, double points,
                          uint32_t cells) {
    wf_cost_range *range = &mover->by_terrain;
    wf_cost_range own = {{WF_COST_INFINITE, WF_COST_INFINITE}, 0};
    allow_for(&own, &mover->rules, points);
    mover->even &= mover->passable == 0 ||
                   (own.least[0] == range->least[0] && own.least[1] == range->least[1]);
    mover->passable += cells;
    mover->price_unit = wf_common_unit(mover->price_unit, price->costs[0]);
    mover->price_unit = wf_common_unit(mover->price_unit, price->costs[mover->degree == 8]);
    allow_for(range, &mover->rules, points);
    range->most = WF_MAX(range->most, WF_MAX(price->costs[0], price->costs[1]));
}

wf_status wf_mover_update(wf_mover *mover) {
    const wf_map *map = mover->map;
    const wf_rules *rules = &mover->rules;
    size_t journal_count = 1 + 3 * (size_t)wf_names_count(&rules->overlays);
    WF_TRY(WF_RESERVE(mover->allocator, &mover->terrains, map->terrain_counts.count));
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    WF_TRY(WF_RESERVE(mover->allocator, &mover->journals, journal_count));
    for (; mover->journals.count < journal_count; mover->journals.count++) {
        mover->journals.items[mover->journals.count] = mover->journals.count ? NULL : map->journal;
    }
    uint64_t present[2 * WF_MAX_STEP_RULES / 64] = {0};
    double cheapest = wf_cost_points(WF_MAX_STEP_COST);
    mover->by_terrain = (wf_cost_range){{WF_MAX_STEP_COST, 2 * WF_MAX_STEP_COST}, 0};
    mover->passable = 0;
    mover->price_unit = 0;
    mover->even = true;
    mover->terrains.count = map->terrain_counts.count;
    for (size_t terrain = 0; terrain < map->terrain_counts.count; terrain++) {
        uint32_t cells = map->terrain_counts.items[terrain];
        uint32_t kind = terrain == WF_HOLE ? 0 : kind_of(mover, (wf_terrain)terrain);
        double points = terrain == WF_HOLE ? WF_IMPASSABLE : wf_rules_points(rules, kind);
        if (cells > 0 && points < 0) {
            return WF_INVALID;
        }
        points = fmax(points, 0);
        wf_terrain_price *price = &mover->terrains.items[terrain];
        *price = (wf_terrain_price){{points > 0 ? wf_step_cost_from(points) : 0,
                                     points > 0 ? wf_step_cost_from(points * rules->diagonal) : 0},
                                    kind,
                                    wf_indices_have(&rules->no_stop, kind)};
        for (size_t word = 0; cells > 0 && word < 2 * rules->words; word++) {
            present[word] |= wf_rules_matches(rules, kind, WF_FROM)[word];
        }
        if (cells > 0 && points > 0) {
            cheapest = fmin(cheapest, points);
            count_terrain(mover, price, points, cells);
        }
    }
    find_live_rules(mover, present, cheapest);
    if (rules->leaps.count > 0) {
        wf_cost *least = mover->by_rules.least;
        least[0] = least[1] = WF_MAX(WF_MIN(least[0], least[1]) / mover->longest_leap, 1);
    }
    mover->terrain_set_seen = map->terrain_set_changes;
    mover->overlays_seen = map->overlay_names;
    return WF_OK;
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

bool wf_covers_no_stop(const wf_mover *mover, wf_index stand) {
    for (size_t n = 0; n < mover->rules.footprint.count; n++) {
        wf_index index = wf_covered(mover, stand, n);
        if (index != WF_NOWHERE && wf_price_at(mover, index)->no_stop) {
            return true;
        }
    }
    return false;
}

void wf_mover_neighbors(const wf_mover *mover, wf_index index, wf_index out[WF_MAX_DIRECTIONS]) {
    const wf_frame *frame = &mover->map->frame;
    wf_spot spot = wf_index_spot(frame, index);
    for (int rank = 0; rank < mover->degree; rank++) {
        out[rank] = wf_frame_step(frame, spot, mover->directions[rank]);
    }
}

wf_index wf_index_span(const wf_frame *frame, int64_t steps) {
    bool skips_rows = frame->grid == WF_SQUARE && frame->offset != WF_NO_OFFSET;
    int64_t rows = frame->wrap_y ? frame->height : (skips_rows ? 2 : 1) * steps + 1;
    return (wf_index)(WF_MIN(rows, frame->height) * frame->width);
}

bool wf_next_link(const wf_mover *mover, wf_index here, wf_link_end end, wf_arc *link) {
    wf_arc last = *link;
    link->there = WF_NOWHERE;
    for (size_t n = 0; n < mover->rules.links.count; n++) {
        const wf_links *links = mover->rules.links.items[n].block;
        wf_index least = last.there == WF_NOWHERE ? 0 : last.there + (n <= last.number);
        const wf_link *found = links ? wf_links_find(links, end, here, least) : NULL;
        if (found && found->there < link->there) {
            *link = (wf_arc){found->cost, found->there, WF_LINKED, .number = (uint8_t)n};
        }
    }
    return link->there != WF_NOWHERE;
}
