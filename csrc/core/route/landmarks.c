#include "core/route/landmarks.h"

#include <string.h>

#include "core/route/lanes.h"

enum {
    MOST_SEEDS = 4096 /* past this many openings a lane is built anew */
};

wf_landmarks *wf_landmarks_new(wf_allocator *allocator, uint32_t cells) {
    wf_landmarks *self = wf_alloc_zeroed(allocator, 1, sizeof *self);
    char *block = self ? wf_alloc(allocator, (size_t)cells + 1, sizeof(wf_lanes)) : NULL;
    if (!block) {
        wf_free(self);
        return NULL;
    }
    self->allocator = allocator;
    self->block = block;
    self->cells = (wf_lanes *)(block + (0 - (uintptr_t)block) % sizeof(wf_lanes));
    self->count = cells;
    self->wanted = ALL_LANES;
    return self;
}

void wf_landmarks_free(wf_landmarks *landmarks) {
    if (landmarks) {
        for (int lane = 0; lane < WF_LANES; lane++) {
            wf_free(landmarks->seeds[lane].items);
        }
        wf_queue_free(&landmarks->queue);
        wf_free(landmarks->candidates.items);
        wf_free(landmarks->block);
        wf_free(landmarks);
    }
}

static unsigned sound_lanes(const wf_landmarks *self) {
    return self ? self->built & ~self->cracked & ~(self->phase == IDLE ? 0 : 1U << self->lane) : 0;
}

bool wf_landmarks_built(const wf_landmarks *landmarks) {
    return landmarks->built == ALL_LANES;
}

bool wf_landmarks_apart(const wf_landmarks *landmarks, wf_index a, wf_index b) {
    return (sound_lanes(landmarks) >> ISLANDS & 1) &&
           landmarks->cells[a].lane[ISLANDS] != landmarks->cells[b].lane[ISLANDS];
}

wf_gauge wf_landmarks_gauge(const wf_landmarks *landmarks, wf_index index) {
    unsigned lanes = sound_lanes(landmarks) & ~(1U << ISLANDS);
    wf_gauge gauge = {0};
    if (lanes) {
        gauge.cells = landmarks->cells;
        gauge.unit = landmarks->unit;
        for (int lane = 0; lane < WF_LANES; lane++) {
            uint16_t own = gauge.cells[index].lane[lane];
            gauge.low.lane[lane] = lanes >> lane & 1 ? own : 0;
            gauge.high.lane[lane] = lanes >> lane & 1 ? own : UINT16_MAX;
        }
    }
    return gauge;
}

void wf_landmarks_renew_next(wf_landmarks *landmarks) {
    landmarks->next_renewal = (landmarks->next_renewal + 1) % WF_LANES;
    landmarks->wanted |= landmarks->edited & 1U << landmarks->next_renewal;
}

void wf_landmarks_renew_islands(wf_landmarks *landmarks) {
    landmarks->wanted |= landmarks->edited & 1U << ISLANDS;
}

void wf_landmarks_renew_all(wf_landmarks *landmarks) {
    landmarks->wanted |= landmarks->edited;
}

/* The most that each lane may hold one step from a cell. */
static wf_lanes one_step_on(wf_lanes lanes, uint32_t length) {
    uint16_t island = lanes.lane[ISLANDS];
    for (int lane = 0; lane < WF_LANES; lane++) {
        uint16_t room = (uint16_t)(UNREACHED - lanes.lane[lane]);
        lanes.lane[lane] = (uint16_t)(lanes.lane[lane] + WF_MIN((uint16_t)length, room));
    }
    lanes.lane[ISLANDS] = island;
    return lanes;
}

/* Lowers `lanes` to at most `limits`, and says whether any was above. */
static bool cap(wf_lanes *lanes, wf_lanes limits) {
    wf_lanes before = *lanes;
    for (int lane = 0; lane < WF_LANES; lane++) {
        lanes->lane[lane] = WF_MIN(before.lane[lane], limits.lane[lane]);
    }
    return memcmp(&before, lanes, sizeof before) != 0;
}

/* Makes `from` a seed of each lane in which a step from it leads to too high a number. */
static wf_status check_step(wf_landmarks *self, wf_index from, wf_index to, uint32_t length) {
    wf_lanes capped = self->cells[to];
    if (!cap(&capped, one_step_on(self->cells[from], length))) {
        return WF_OK;
    }
    for (int lane = 0; lane < WF_LANES; lane++) {
        if (capped.lane[lane] != self->cells[to].lane[lane]) {
            self->cracked |= 1U << lane;
            if (self->seeds[lane].count < MOST_SEEDS) {
                WF_TRY(WF_PUSH(self->allocator, &self->seeds[lane], from));
            } else {
                self->wanted |= 1U << lane;
            }
        }
    }
    return WF_OK;
}

wf_status wf_landmarks_note_edit(wf_landmarks *landmarks, const wf_ground *ground, wf_index index) {
    wf_landmarks *self = landmarks;
    self->edited = ALL_LANES;
    if (self->phase == BLANKING || wf_ground_price(ground, index) == 0) {
        return WF_OK;
    }
    wf_index next[WF_MAX_DIRECTIONS];
    uint32_t lengths[WF_MAX_DIRECTIONS];
    unsigned moves = wf_ground_moves(ground, ground->ways, index, next);
    for (unsigned left = moves; left; left &= left - 1) {
        int way = wf_lowest_bit(left);
        lengths[way] = step_length(self, ground, index, way, next[way]);
        cap(&self->cells[index], one_step_on(self->cells[next[way]], lengths[way]));
    }
    if (self->phase == CLEARING) {
        self->cells[index].lane[self->lane] = UNREACHED; /* the sweep may have passed it */
    }
    for (unsigned left = moves; left; left &= left - 1) {
        int way = wf_lowest_bit(left);
        WF_TRY(check_step(self, index, next[way], lengths[way]));
        /* The cell may have been the corner that barred the diagonal between two of its sides. */
        int side = (way + 2) % 8;
        if (ground->ways == WF_EIGHT_WAYS && way % 2 == 0 && (moves >> side & 1)) {
            uint32_t length = step_length(self, ground, next[way], 1, next[side]);
            if (ground->prices.corners != WF_CORNERS_NEVER || (moves >> (way + 1) & 1)) {
                WF_TRY(check_step(self, next[way], next[side], length));
                WF_TRY(check_step(self, next[side], next[way], length));
            }
        }
    }
    return WF_OK;
}
