/* Builds and mends the lanes of landmarks: one lane at a time, in slices of a given effort. */
#include "core/route/lanes.h"

#include <string.h>

enum {
    SPARE_ENTRIES = 512,
    SWEEP_SPEED = 8 /* cells swept for the effort of spreading from one */
};

/* The unit, no smaller than `least`, that loses least in rounding the commonest lengths. */
static wf_cost best_unit(const wf_ground *ground, wf_cost least) {
    /* Without diagonals every length can be whole, even between unlike terrains. */
    wf_cost straight =
        ground->even || ground->prices.diagonal ? 2 * ground->common : ground->common;
    wf_cost best = least;
    wf_cost best_loss = WF_COST_INFINITE;
    for (wf_cost parts = 1; parts <= 64 && 2 * ground->common / parts >= least; parts++) {
        wf_cost unit = 2 * ground->common / parts;
        wf_cost loss = straight % unit + 2 * ground->least_diagonal % unit;
        if (loss < best_loss) {
            best = unit;
            best_loss = loss;
        }
    }
    return best;
}

/* The first lane is built with a guessed unit, and shows how far distances run. */
static void fit_unit(wf_landmarks *self, const wf_ground *ground) {
    wf_cost guess = self->unit;
    if (self->farthest == UNREACHED && guess < WF_MAX_STEP_COST) {
        self->unit *= 8;
    } else {
        self->unit = best_unit(ground, self->farthest * guess / (UNREACHED * 3 / 4) + 1);
        self->scaled = true;
    }
    self->built &= ~(1U << self->lane);
    self->wanted |= 1U << self->lane;
}

static wf_status enqueue(wf_landmarks *self, wf_index index) {
    WF_TRY(wf_queue_reserve(self->allocator, &self->queue, 1));
    uint16_t number = self->cells[index].lane[self->lane];
    wf_queue_push(&self->queue, number, index, 0);
    return WF_OK;
}

/* Takes up the next job, mending before building. WF_NO_ANSWER if there is none. */
static wf_status start_job(wf_landmarks *self) {
    unsigned mendable = self->cracked & ~self->wanted;
    if (!mendable && !self->wanted) {
        return WF_NO_ANSWER;
    }
    self->lane = wf_lowest_bit(mendable ? mendable : self->wanted);
    self->phase = mendable ? SPREADING : CLEARING;
    self->cursor = mendable ? self->count : 0;
    self->farthest = 0;
    wf_queue_start(&self->queue, 0, 0);
    wf_indices *seeds = &self->seeds[self->lane];
    for (size_t i = 0; mendable && i < seeds->count; i++) {
        WF_TRY(enqueue(self, seeds->items[i]));
    }
    for (size_t i = 0; !mendable && i < self->candidates.count; i++) {
        self->candidates.items[i].merit = -1;
    }
    seeds->count = 0;
    self->cracked &= ~(1U << self->lane);
    return WF_OK;
}

/* The end of the stretch of cells that `effort` sweeps from the cursor on. Pays for it. */
static wf_index sweep_end(const wf_landmarks *self, int64_t *effort) {
    int64_t cells = WF_MIN(self->count - self->cursor, WF_MIN(*effort, 4096) * SWEEP_SPEED);
    *effort -= cells / SWEEP_SPEED + 1;
    return self->cursor + (wf_index)cells;
}

static void blank(wf_landmarks *self, const wf_ground *ground, int64_t *effort) {
    wf_index end = sweep_end(self, effort);
    memset(self->cells + self->cursor, 0xFF, (end - self->cursor) * sizeof(wf_lanes));
    self->cursor = end;
    if (end == self->count) {
        self->unit = ground->least_straight / 4;
        self->phase = IDLE;
    }
}

/* A landmark helps trips that lead straight to or from it. So it should be far from the others,
 * and above all on the rim, where the farthest of them is very far. */
static void consider(wf_landmarks *self, wf_index index) {
    const uint16_t *lanes = self->cells[index].lane;
    if (lanes[ISLANDS] < self->candidates.count) {
        uint16_t nearest = UNREACHED;
        uint16_t farthest = 0;
        for (int lane = ISLANDS + 1; lane < WF_LANES; lane++) {
            nearest = WF_MIN(nearest, lanes[lane]);
            farthest = WF_MAX(farthest, (uint16_t)(lanes[lane] + 1)); /* UNREACHED counts as 0 */
        }
        float rim = (float)farthest + 1;
        float merit = (float)nearest * rim * rim * rim * rim;
        candidate *best = &self->candidates.items[lanes[ISLANDS]];
        *best = merit > best->merit ? (candidate){index, merit} : *best;
    }
}

static wf_status clear(wf_landmarks *self, const wf_ground *ground, int64_t *effort) {
    int lane = self->lane;
    for (wf_index end = sweep_end(self, effort); self->cursor < end; self->cursor++) {
        self->cells[self->cursor].lane[lane] = UNREACHED;
        if (wf_ground_price(ground, self->cursor) != 0) {
            consider(self, self->cursor);
        }
    }
    if (self->cursor < self->count) {
        return WF_OK;
    }
    self->wanted &= ~(1U << lane);
    self->edited &= ~(1U << lane);
    self->phase = SPREADING;
    if (lane == ISLANDS) {
        self->cursor = 0;
        self->candidates.count = 0;
    }
    for (size_t i = 0; i < self->candidates.count; i++) {
        if (self->candidates.items[i].merit >= 0) {
            self->cells[self->candidates.items[i].index].lane[lane] = 0;
            WF_TRY(enqueue(self, self->candidates.items[i].index));
        }
    }
    return WF_OK;
}

/* Islands past the last number stay UNREACHED, and so pass for one. */
static wf_status number(wf_landmarks *self, const wf_ground *ground, int64_t *effort) {
    for (; *effort > 0 && self->cursor < self->count; self->cursor++) {
        uint16_t *island = &self->cells[self->cursor].lane[ISLANDS];
        if (wf_ground_price(ground, self->cursor) != 0 && *island == UNREACHED &&
            self->candidates.count < UNREACHED) {
            *island = (uint16_t)self->candidates.count;
            WF_TRY(WF_PUSH(self->allocator, &self->candidates, (candidate){0, -1}));
            wf_queue_start(&self->queue, *island, 0);
            WF_TRY(enqueue(self, self->cursor));
            break;
        }
        *effort -= self->cursor % SWEEP_SPEED == 0;
    }
    self->phase = SPREADING;
    return WF_OK;
}

WF_INLINE wf_status spread_from(wf_landmarks *self, const wf_ground *ground, unsigned ways,
                                wf_index index, const uint32_t *even_lengths) {
    int lane = self->lane;
    uint32_t own = self->cells[index].lane[lane];
    wf_index next[WF_MAX_DIRECTIONS];
    unsigned moves = wf_ground_moves(ground, ways, index, next);
    unsigned higher = 0;
    WF_UNROLL
    for (int way = 0; way < WF_MAX_DIRECTIONS; way++) {
        if (ways >> way & 1) {
            uint32_t least = own + even_lengths[ways == WF_EIGHT_WAYS && way & 1];
            higher |= (unsigned)(self->cells[next[way]].lane[lane] > least) << way;
        }
    }
    WF_TRY(wf_queue_reserve(self->allocator, &self->queue, WF_MAX_DIRECTIONS));
    for (moves &= higher; moves; moves &= moves - 1) {
        int way = wf_lowest_bit(moves);
        uint32_t number = own + (lane == ISLANDS || ground->even
                                     ? even_lengths[ways == WF_EIGHT_WAYS && way & 1]
                                     : step_length(self, ground, index, way, next[way]));
        self->farthest = (uint16_t)WF_MAX(self->farthest, WF_MIN(number, UNREACHED));
        if (number < self->cells[next[way]].lane[lane]) {
            self->cells[next[way]].lane[lane] = (uint16_t)number;
            wf_queue_push(&self->queue, number, next[way], 0);
        }
    }
    return WF_OK;
}

static wf_status spread(wf_landmarks *self, const wf_ground *ground, int64_t *effort) {
    /* The lengths of straight and diagonal steps on even ground, and bounds on them elsewhere. */
    uint32_t lengths[2] = {0, 0};
    if (self->lane != ISLANDS) {
        wf_cost diagonal = ground->even ? ground->even_diagonal : ground->least_straight;
        lengths[0] = (uint32_t)WF_MIN(2 * ground->least_straight / self->unit, UNREACHED);
        lengths[1] = (uint32_t)WF_MIN(2 * diagonal / self->unit, UNREACHED);
    }
    wf_queued entry;
    for (; *effort > 0; --*effort) {
        if (!wf_queue_pop(&self->queue, UNREACHED, &entry)) {
            self->phase = self->cursor < self->count ? NUMBERING : IDLE;
            break;
        }
        /* A cell that has been lowered since is queued again, or is a seed. */
        if (wf_ground_price(ground, entry.item) != 0 &&
            self->cells[entry.item].lane[self->lane] == entry.key) {
            WF_TRY(ground->ways == WF_EIGHT_WAYS
                       ? spread_from(self, ground, WF_EIGHT_WAYS, entry.item, lengths)
                       : spread_from(self, ground, ground->ways, entry.item, lengths));
        }
    }
    if (self->phase == IDLE) {
        self->built |= 1U << self->lane;
        if (self->queue.pool.capacity > SPARE_ENTRIES) {
            wf_queue_free(&self->queue);
        }
        if (!self->scaled && self->lane != ISLANDS) {
            fit_unit(self, ground);
        }
    }
    return WF_OK;
}

wf_status wf_landmarks_work(wf_landmarks *landmarks, const wf_ground *ground, int64_t effort) {
    wf_status status = WF_OK;
    while (effort > 0 && status == WF_OK) {
        switch (landmarks->phase) {
        case BLANKING:
            blank(landmarks, ground, &effort);
            break;
        case IDLE:
            status = start_job(landmarks);
            break;
        case CLEARING:
            status = clear(landmarks, ground, &effort);
            break;
        case NUMBERING:
            status = number(landmarks, ground, &effort);
            break;
        case SPREADING:
            status = spread(landmarks, ground, &effort);
            break;
        }
    }
    return status == WF_NO_ANSWER ? WF_OK : status;
}
