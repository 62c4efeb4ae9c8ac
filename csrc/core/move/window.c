#include "core/move/window.h"

#include <stdlib.h>
#include <string.h>

/* The start is at (CENTER, CENTER). An enemy one step beyond the radius has its zone inside. */
enum {
    SIDE = 64,
    CENTER = SIDE / 2,
    MOST_RADIUS = CENTER - 3,
    AREA = SIDE * SIDE
};

_Static_assert(WF_ENDED == 128, "a cell has WF_ENDED if its marks are not below it");

/* A cell as a flood sees it: its index, its place in the window, and its parity. One addition
 * takes all three to a neighbor. */
typedef uint64_t cursor;

static cursor cursor_of(int64_t index, int64_t place, int64_t parity) {
    return (cursor)(index * (INT64_C(1) << 32) + parity * 65536 + place);
}

static unsigned place_of(cursor cell) {
    return (uint16_t)cell;
}

struct wf_window {
    wf_spot corner; /* the spot at place 0 */
    int radius;
    cursor steps[2][WF_MAX_DIRECTIONS]; /* by parity */
    uint64_t rows[SIDE];                /* a bit for each cell in reach */
    uint8_t fresh[AREA];                /* 1 until a cell is touched or barred */
    uint8_t marks[AREA];
    wf_cost costs[AREA];
    WF_VECTOR(cursor) queues; /* the cells just touched, then a queue for each price */
    wf_roll rolls[2 * SIDE];
};

static void release(void *part) {
    wf_free(((wf_window *)part)->queues.items);
}

static const wf_part window_part = {sizeof(wf_window), release};

/* The most steps of the move, or -1 if the window cannot serve it. */
static int radius_for(const wf_query *query, wf_spot start, const wf_turn *turn) {
    const wf_mover *mover = query->mover;
    const wf_frame *frame = &mover->map->frame;
    if (!wf_query_is_plain(query) || wf_query_has_zoc(query, WF_ZOC_SAME_ENEMY) ||
        mover->rules.diagonal > 0 || mover->price_count > WF_FEW_PRICES) {
        return -1;
    }
    wf_cost radius = turn->most / mover->least_straight + (turn->credit > 0);
    wf_cost margin = radius + 2;
    bool seam = (frame->wrap_x && (start.x < margin || start.x + margin >= frame->width)) ||
                (frame->wrap_y && (start.y < margin || start.y + margin >= frame->height));
    return radius > MOST_RADIUS || seam ? -1 : (int)radius;
}

static void find_steps(wf_window *window, const wf_mover *mover) {
    const wf_frame *frame = &mover->map->frame;
    for (int parity = 0; parity < 2; parity++) {
        cursor *step = window->steps[parity];
        for (unsigned rest = mover->directions; rest; rest &= rest - 1) {
            int direction = wf_lowest_bit(rest);
            int64_t x = (int64_t)frame->step_x[parity][direction];
            int64_t y = (int64_t)frame->step_y[parity][direction];
            int64_t flips = (wf_shifts_columns(frame->offset) ? x : y) & 1;
            *step++ = cursor_of(mover->strides[parity][direction], y * SIDE + x,
                                flips * (1 - 2 * parity));
        }
    }
}

/* Blanks the rows in use, and bars the tiles next to the frame. */
static void clear(wf_window *window, const wf_frame *frame) {
    int margin = window->radius + 2;
    memset(window->rows, 0, sizeof window->rows);
    size_t first = (size_t)(CENTER - margin) * SIDE;
    memset(&window->fresh[first], 1, (size_t)(2 * margin + 1) * SIDE);
    memset(&window->marks[first], 0, (size_t)(2 * margin + 1) * SIDE);
    int32_t columns[2] = {-1 - window->corner.x, frame->width - window->corner.x};
    int32_t rows[2] = {-1 - window->corner.y, frame->height - window->corner.y};
    for (int i = 0; i < 2; i++) {
        if (rows[i] >= 0 && rows[i] < SIDE) {
            memset(&window->fresh[(size_t)rows[i] * SIDE], 0, SIDE);
        }
        for (int row = 0; row < SIDE && abs(columns[i] - CENTER) < margin; row++) {
            window->fresh[row * SIDE + columns[i]] = 0;
        }
    }
}

static void mark_list(wf_window *window, const wf_query *query, const wf_indices *list,
                      unsigned marks, size_t zone_count) {
    const wf_frame *frame = &query->mover->map->frame;
    int ways = frame->grid == WF_HEX ? 6 : 4;
    for (size_t i = 0; i < list->count; i++) {
        wf_spot spot = wf_index_spot(frame, list->items[i]);
        int32_t x = spot.x - window->corner.x;
        int32_t y = spot.y - window->corner.y;
        int32_t distance = WF_MAX(abs(x - CENTER), abs(y - CENTER));
        if (distance == 0 || distance > window->radius + 1) {
            continue;
        }
        cursor place = (cursor)y * SIDE + (cursor)x;
        window->marks[place] |= (uint8_t)marks;
        window->fresh[place] &= marks != WF_BARRED;
        const cursor *steps = window->steps[wf_frame_parity(frame, spot)];
        for (int way = 0; way < ways && i < zone_count; way++) {
            window->marks[place_of(place + steps[way])] |= WF_ENDED;
        }
    }
    query->workspace->work += list->count;
}

/* The cells that wait, by price. Only the start waits in the queue of price 0. */
typedef struct waiting {
    cursor *heads[WF_FEW_PRICES + 1], *tails[WF_FEW_PRICES + 1];
} waiting;

/* Appends to `touched` the new neighbors of the first cells of a queue, which cost `spent`. */
static inline cursor *touch(wf_window *window, cursor **head, const cursor *tail, wf_cost spent,
                            int ways, cursor *touched) {
    cursor *next = *head;
    for (; next < tail && window->costs[place_of(*next)] == spent; next++) {
        cursor from = *next;
        const cursor *steps = window->steps[from >> 16 & 1];
        for (int way = 0; way < ways; way++) {
            cursor to = from + steps[way];
            *touched = to;
            touched += window->fresh[place_of(to)];
            window->fresh[place_of(to)] = 0;
        }
    }
    *head = next;
    return touched;
}

/* Prices the cells just touched, and queues those from which the move goes on. */
static void enter(wf_window *window, const wf_mover *mover, const cursor *end, waiting *queues,
                  wf_cost spent, wf_cost allowance) {
    const wf_terrain *terrain = mover->map->terrain;
    const uint8_t *price_numbers = mover->price_numbers.items;
    wf_cost totals[WF_FEW_PRICES + 1] = {0};
    uint64_t affordable[WF_FEW_PRICES + 1] = {0};
    for (size_t number = 1; number <= mover->price_count; number++) {
        totals[number] = spent + mover->prices[number];
        affordable[number] = mover->prices[number] <= allowance;
    }
    for (const cursor *next = window->queues.items; next < end; next++) {
        cursor cell = *next;
        size_t place = place_of(cell);
        size_t number = price_numbers[terrain[cell >> 32]];
        uint64_t entered = affordable[number];
        cursor *tail = queues->tails[number];
        queues->tails[number] = tail + (entered & (window->marks[place] < WF_ENDED));
        *tail = cell;
        window->costs[place] = totals[number];
        window->rows[place / SIDE] |= entered << place % SIDE;
    }
}

static void flood(wf_window *window, const wf_mover *mover, const wf_turn *turn, waiting *queues) {
    bool hex = mover->map->frame.grid == WF_HEX;
    for (wf_cost spent = 0; spent < WF_COST_INFINITE;) {
        wf_cost allowance = wf_turn_allowance(turn, spent);
        if (allowance < mover->least_straight) {
            return;
        }
        cursor *end = window->queues.items;
        for (size_t n = 0; n <= mover->price_count; n++) {
            end = hex ? touch(window, &queues->heads[n], queues->tails[n], spent, 6, end)
                      : touch(window, &queues->heads[n], queues->tails[n], spent, 4, end);
        }
        enter(window, mover, end, queues, spent, allowance);
        spent = WF_COST_INFINITE;
        for (size_t n = 1; n <= mover->price_count; n++) {
            if (queues->heads[n] < queues->tails[n]) {
                spent = WF_MIN(spent, window->costs[place_of(*queues->heads[n])]);
            }
        }
    }
}

wf_status wf_window_flood(wf_query *query, wf_index from, const wf_turn *turn, wf_window **out) {
    const wf_mover *mover = query->mover;
    const wf_frame *frame = &mover->map->frame;
    wf_spot start = wf_index_spot(frame, from);
    int radius = radius_for(query, start, turn);
    if (radius < 0) {
        return WF_NO_ANSWER;
    }
    wf_window *window = wf_workspace_part(query->workspace, &window_part);
    if (!window) {
        return WF_NO_MEMORY;
    }
    size_t room =
        WF_MIN((size_t)(2 * radius + 1) * (size_t)(2 * radius + 1), wf_frame_size(frame)) + 1;
    WF_TRY(WF_RESERVE(query->workspace->allocator, &window->queues,
                      room * (mover->price_count + 1) + 2));
    window->corner = (wf_spot){start.x - CENTER, start.y - CENTER};
    window->radius = radius;
    find_steps(window, mover);
    clear(window, frame);
    size_t zone_count = mover->rules.zoc == WF_ZOC_STOP ? query->enemy_count : 0;
    mark_list(window, query, &query->barred, WF_BARRED, zone_count);
    mark_list(window, query, &query->allies, WF_SHARED, 0);
    mark_list(window, query, &query->drains, WF_ENDED, 0);

    waiting queues;
    for (size_t n = 0; n <= mover->price_count; n++) {
        size_t slot = n ? n : mover->price_count + 1;
        queues.heads[n] = queues.tails[n] = window->queues.items + room * slot;
    }
    int place = CENTER * SIDE + CENTER;
    *queues.tails[0]++ = cursor_of(from, place, wf_frame_parity(frame, start));
    window->fresh[place] = window->marks[place] = 0;
    window->costs[place] = 0;
    window->rows[CENTER] = UINT64_C(1) << CENTER;
    flood(window, mover, turn, &queues);
    *out = window;
    return WF_OK;
}

static void add_roll(wf_window *window, wf_roster *plan, int64_t number, uint64_t members) {
    if (members == 0) {
        return;
    }
    if (plan->roll_count == 0 || window->rolls[plan->roll_count - 1].number != number) {
        window->rolls[plan->roll_count++] = (wf_roll){0, (uint32_t)number, plan->count};
    }
    window->rolls[plan->roll_count - 1].members |= members;
    plan->count += wf_count_bits(members);
}

wf_roster wf_window_plan(wf_window *window, const wf_frame *frame, size_t header_bytes) {
    wf_roster plan = {.frame = *frame};
    for (int row = CENTER - window->radius; row <= CENTER + window->radius; row++) {
        uint64_t members = window->rows[row];
        if (members) {
            int column = wf_lowest_bit(members);
            wf_index first =
                wf_spot_index(frame, (wf_spot){window->corner.x + column, window->corner.y + row});
            unsigned shift = first % WF_PAGE_SIZE;
            members >>= column;
            add_roll(window, &plan, first / WF_PAGE_SIZE, members << shift);
            add_roll(window, &plan, first / WF_PAGE_SIZE + 1, members >> 1 >> (63 - shift));
        }
    }
    wf_roster_place_rolls(&plan, header_bytes);
    return plan;
}

void wf_window_fill(const wf_window *window, wf_reach *reach) {
    wf_roster *roster = &reach->roster;
    wf_roster_copy(roster, roster->rolls_at, window->rolls, roster->roll_count * sizeof(wf_roll));
    wf_cost *spent = wf_roster_array(roster, reach->spent_at);
    uint8_t *marks = wf_roster_array(roster, reach->marks_at);
    for (int row = CENTER - window->radius; row <= CENTER + window->radius; row++) {
        for (uint64_t rest = window->rows[row]; rest; rest &= rest - 1) {
            int place = row * SIDE + wf_lowest_bit(rest);
            *spent++ = window->costs[place];
            *marks++ = window->marks[place];
        }
    }
}
