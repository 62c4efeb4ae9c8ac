#include "core/move/broad.h"

#include <string.h>

/* Bits of a cell's `traits`. */
enum {
    PASSABLE = 1,
    ODD = 2,    /* its parity */
    BORDER = 4, /* the mover's strides do not hold */
    BARRED = 8
};

struct wf_broad {
    void *block; /* holds the arrays */
    wf_cost *costs;
    wf_roll *rolls;
    double *points;      /* by terrain */
    wf_terrain *terrain; /* a copy, which no edit can change before the field is filled */
    uint8_t *traits;
    uint8_t *ways; /* the directions with a passable neighbor past no corner */
    size_t roll_count;
    uint32_t count;
};

static void release(void *part) {
    wf_broad *broad = part;
    wf_free(broad->block);
    broad->block = NULL;
}

static const wf_part broad_part = {sizeof(wf_broad), release};

static wf_status make_arrays(wf_broad *broad, const wf_query *query) {
    const wf_map *map = query->mover->map;
    size_t size = wf_frame_size(&map->frame);
    size_t page_count = size / WF_PAGE_SIZE + 1;
    size_t words = size + 2 * page_count + map->census.count + (size + 1) / 2;
    release(broad);
    broad->block = wf_alloc(query->workspace->allocator, words, sizeof(wf_cost));
    if (!broad->block) {
        return WF_NO_MEMORY;
    }
    broad->costs = broad->block;
    broad->rolls = (wf_roll *)(broad->costs + size);
    broad->points = (double *)(broad->rolls + page_count);
    broad->terrain = (wf_terrain *)(broad->points + map->census.count);
    broad->traits = (uint8_t *)(broad->terrain + size);
    broad->ways = broad->traits + size;
    return WF_OK;
}

static void copy_ground(wf_broad *broad, const wf_mover *mover) {
    const wf_map *map = mover->map;
    const wf_cost *prices = mover->straight.items;
    const wf_terrain *terrain = map->terrain;
    uint8_t *traits = broad->traits;
    size_t size = wf_frame_size(&map->frame);
    memcpy(broad->terrain, terrain, size * sizeof *terrain);
    for (size_t i = 0; i < map->census.count; i++) {
        broad->points[i] = wf_rules_points(&mover->rules, mover->kinds.items[i]);
    }
    for (size_t index = 0; index < size; index++) {
        traits[index] = prices[terrain[index]] != 0;
    }
}

static uint64_t load_eight(const uint8_t *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* The ways of the eight cells from `traits` on, one in each byte, if they all have these strides.
 */
static inline uint64_t eight_ways(const wf_mover *mover, const uint8_t *traits,
                                  const int32_t *strides) {
    uint64_t open = 0;
    for (int direction = 0; direction < WF_MAX_DIRECTIONS; direction++) {
        open |= (load_eight(traits + strides[direction]) & EACH_BYTE(PASSABLE)) << direction;
    }
    if (mover->directions == 0xFF) {
        open &= EACH_BYTE(0x55) | wf_clear_diagonals(mover->rules.corners, open);
    }
    return open & EACH_BYTE(mover->directions);
}

static void survey_eight(wf_broad *broad, const wf_mover *mover, wf_spot spot) {
    const wf_frame *frame = &mover->map->frame;
    wf_index index = wf_spot_index(frame, spot);
    uint8_t *traits = &broad->traits[index];
    uint64_t ways = eight_ways(mover, traits, mover->strides[0]);
    if (frame->offset != WF_NO_OFFSET) {
        uint8_t parities[8];
        for (int i = 0; i < 8; i++) {
            parities[i] = (uint8_t)wf_frame_parity(frame, (wf_spot){spot.x + i, spot.y});
            traits[i] |= (uint8_t)(parities[i] * ODD);
        }
        uint64_t odd = load_eight(parities) * 0xFF;
        ways = (ways & ~odd) | (eight_ways(mover, traits, mover->strides[1]) & odd);
    }
    memcpy(&broad->ways[index], &ways, sizeof ways);
}

static void survey_border(wf_broad *broad, const wf_mover *mover, wf_spot spot) {
    wf_index index = wf_spot_index(&mover->map->frame, spot);
    if (broad->traits[index] & PASSABLE) {
        wf_index neighbors[WF_MAX_DIRECTIONS];
        wf_mover_neighbors(mover, index, neighbors);
        broad->ways[index] = (uint8_t)wf_mover_open_ways(mover, neighbors);
        broad->traits[index] |= BORDER;
    }
}

static void survey(wf_broad *broad, const wf_mover *mover) {
    const wf_frame *frame = &mover->map->frame;
    int32_t rim = mover->rim;
    for (wf_spot spot = {0, 0}; spot.y < frame->height; spot.y++) {
        bool inner = spot.y >= rim && spot.y < frame->height - rim && frame->width >= 2 * rim + 8;
        for (spot.x = 0; spot.x < (inner ? rim : frame->width); spot.x++) {
            survey_border(broad, mover, spot);
        }
        for (; spot.x < frame->width - rim; spot.x += 8) {
            survey_eight(broad, mover, (wf_spot){WF_MIN(spot.x, frame->width - rim - 8), spot.y});
        }
        for (spot.x = frame->width - rim; inner && spot.x < frame->width; spot.x++) {
            survey_border(broad, mover, spot);
        }
    }
}

static void note_barred(wf_broad *broad, const wf_query *query) {
    for (size_t i = 0; i < query->barred.count; i++) {
        wf_index index = query->barred.items[i];
        broad->traits[index] |= wf_sheet_marks(&query->sheet, index) & WF_BARRED ? BARRED : 0;
    }
}

/* `totals` are by a direction's lowest bit: what a neighbor costs by a step onto this cell. */
static wf_status expand_border(const wf_broad *broad, wf_query *query, wf_index index,
                               const wf_cost totals[2]) {
    wf_index neighbors[WF_MAX_DIRECTIONS];
    wf_mover_neighbors(query->mover, index, neighbors);
    for (unsigned rest = broad->ways[index]; rest; rest &= rest - 1) {
        int direction = wf_lowest_bit(rest);
        if (totals[direction & 1] < broad->costs[neighbors[direction]]) {
            broad->costs[neighbors[direction]] = totals[direction & 1];
            WF_TRY(wf_buckets_add(&query->buckets, totals[direction & 1], neighbors[direction]));
        }
    }
    return WF_OK;
}

static wf_status expand_all(const wf_broad *source, wf_query *query, wf_indices bucket) {
    const wf_broad broad = *source;
    const wf_mover *mover = query->mover;
    const wf_cost *even = mover->straight.items;
    const wf_cost *odd = mover->map->frame.grid == WF_HEX ? even : mover->diagonal.items;
    wf_cost least = wf_buckets_floor(&query->buckets);
    for (size_t i = 0; i < bucket.count; i++) {
        wf_index index = bucket.items[i];
        wf_cost *here = &broad.costs[index];
        unsigned traits = broad.traits[index];
        if (*here < least || (traits & BARRED)) {
            continue;
        }
        wf_cost totals[2] = {*here + even[broad.terrain[index]], *here + odd[broad.terrain[index]]};
        if (traits & BORDER) {
            WF_TRY(expand_border(&broad, query, index, totals));
            continue;
        }
        const int32_t *strides = mover->strides[(traits & ODD) != 0];
        unsigned lowered = 0;
        for (int direction = WF_MAX_DIRECTIONS - 1; direction >= 0; direction--) {
            lowered = 2 * lowered + (totals[direction & 1] < here[strides[direction]]);
        }
        for (lowered &= broad.ways[index]; lowered; lowered &= lowered - 1) {
            int direction = wf_lowest_bit(lowered);
            here[strides[direction]] = totals[direction & 1];
            WF_TRY(wf_buckets_add(&query->buckets, totals[direction & 1],
                                  index + (wf_index)strides[direction]));
        }
    }
    return WF_OK;
}

/* Lists the cells whose cost is no longer `blank`. Walls are skipped eight at a time. */
static void call_roll(wf_broad *broad, uint32_t size, wf_cost blank) {
    broad->count = 0;
    broad->roll_count = 0;
    for (uint32_t first = 0; first < size; first += WF_PAGE_SIZE) {
        uint64_t members = 0;
        uint32_t span = WF_MIN(size - first, WF_PAGE_SIZE);
        uint32_t at = 0;
        for (; at + 8 <= span; at += 8) {
            if (load_eight(&broad->traits[first + at]) & EACH_BYTE(PASSABLE)) {
                for (uint32_t i = at; i < at + 8; i++) {
                    members |= (uint64_t)(broad->costs[first + i] != blank) << i;
                }
            }
        }
        for (; at < span; at++) {
            members |= (uint64_t)(broad->costs[first + at] != blank) << at;
        }
        if (members) {
            broad->rolls[broad->roll_count++] =
                (wf_roll){members, first / WF_PAGE_SIZE, broad->count};
            broad->count += wf_count_bits(members);
        }
    }
}

wf_status wf_broad_flood(wf_query *query, wf_cost limit, bool seeds_only, wf_broad **out) {
    wf_broad *broad = wf_workspace_part(query->workspace, &broad_part);
    WF_TRY(broad ? make_arrays(broad, query) : WF_NO_MEMORY);
    uint32_t size = wf_frame_size(&query->mover->map->frame);
    copy_ground(broad, query->mover);
    survey(broad, query->mover);
    note_barred(broad, query);
    wf_cost blank = seeds_only ? INT64_MIN : limit + 1; /* only a cost that is wanted is lower */
    wf_cost *costs = broad->costs;
    for (uint32_t index = 0; index < size; index++) {
        costs[index] = blank;
    }
    wf_query_start_flood(query);
    for (size_t i = 0; i < query->seeds.count; i++) {
        wf_hop seed = query->seeds.items[i];
        costs[seed.here] = seed.cost;
        WF_TRY(wf_buckets_add(&query->buckets, seed.cost, seed.here));
    }
    while (!wf_buckets_are_empty(&query->buckets)) {
        wf_indices bucket;
        WF_TRY(wf_buckets_take(&query->buckets, &bucket));
        WF_TRY(expand_all(broad, query, bucket));
    }
    call_roll(broad, size, blank);
    query->workspace->work += size / 8 + broad->count;
    *out = broad;
    return WF_OK;
}

const wf_roll *wf_broad_rolls(const wf_broad *broad, size_t *count) {
    *count = broad->roll_count;
    return broad->rolls;
}

const wf_cost *wf_broad_costs(const wf_broad *broad) {
    return broad->costs;
}

wf_roster wf_broad_plan(const wf_broad *broad, const wf_frame *frame, size_t header_bytes) {
    wf_roster plan = {
        .frame = *frame, .count = broad->count, .roll_count = (uint32_t)broad->roll_count};
    wf_roster_place_rolls(&plan, header_bytes);
    return plan;
}

void wf_broad_fill(wf_broad *broad, wf_field *field) {
    const wf_broad source = *broad;
    wf_roster *roster = &field->roster;
    wf_cost *costs = wf_roster_array(roster, field->costs_at);
    double *points = wf_roster_array(roster, field->points_at);
    uint8_t *ways = wf_roster_array(roster, field->ways_at);
    wf_roster_copy(roster, roster->rolls_at, source.rolls, source.roll_count * sizeof(wf_roll));
    for (size_t i = 0; i < source.roll_count; i++) {
        wf_roll roll = source.rolls[i];
        for (uint64_t rest = roll.members; rest; rest &= rest - 1) {
            wf_index index = roll.number * WF_PAGE_SIZE + (wf_index)wf_lowest_bit(rest);
            *costs++ = source.costs[index];
            *points++ = source.traits[index] & BARRED ? WF_IMPASSABLE
                                                      : source.points[source.terrain[index]];
            *ways++ = source.ways[index];
        }
    }
    release(broad);
}
