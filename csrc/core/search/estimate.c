#include "core/search/estimate.h"

/* Whether so many times a unit is sure not to overflow, once it is shifted to count free steps. */
static bool fits(const wf_around *around, wf_cost unit, int64_t times) {
    return around->free_bits == 0 || unit <= (WF_COST_INFINITE >> (around->free_bits + 2)) / times;
}

static wf_point period_of(const wf_frame *frame) {
    const int32_t open = INT32_MAX / 2;
    int32_t x = frame->wrap_x ? frame->width * (wf_shifts_rows(frame->offset) ? 2 : 1) : open;
    int32_t y = frame->wrap_y ? frame->height * (wf_shifts_columns(frame->offset) ? 2 : 1) : open;
    return wf_shifts_columns(frame->offset) ? (wf_point){y, x} : (wf_point){x, y};
}

/* Two diagonals can stand in for two straight steps, and two straight steps for a diagonal. */
static wf_cost straight_bound(const wf_mover *mover) {
    const wf_cost *least = mover->graph->range.least;
    return wf_paid(WF_MIN(least[0], least[1]));
}

static wf_cost diagonal_bound(const wf_mover *mover) {
    wf_cost straight = straight_bound(mover);
    return mover->degree == 8 ? WF_MIN(mover->graph->range.least[1], 2 * straight) : straight;
}

wf_cost wf_line_stride(const wf_around *around) {
    return diagonal_bound(around->mover) * around->mover->longest_leap << around->free_bits;
}

void wf_estimate_start(wf_estimate *estimate, const wf_around *around,
                       const wf_landmarks *landmarks, wf_link_end end, wf_cost stride) {
    const wf_mover *mover = around->mover;
    estimate->mover = mover;
    estimate->frame = &mover->map->frame;
    estimate->period = period_of(estimate->frame);
    estimate->by_line = !mover->graph->has_links &&
                        fits(around, diagonal_bound(mover),
                             (int64_t)estimate->frame->width + estimate->frame->height) &&
                        wf_line_stride(around) <= stride;
    estimate->straight = estimate->by_line ? straight_bound(mover) << around->free_bits : 0;
    estimate->diagonal = estimate->by_line ? diagonal_bound(mover) << around->free_bits : 0;
    estimate->count = 0;
    estimate->distances = NULL;
    unsigned lanes = landmarks ? landmarks->valid & ~(unsigned)WF_ISLAND_LANE : 0;
    if (!lanes || !fits(around, landmarks->unit, INT64_C(2) * UINT16_MAX) ||
        mover->graph->range.most > stride >> around->free_bits) {
        return;
    }
    /* A route raises a distance from a landmark, or lowers one to it, by its length at most. */
    estimate->distances = landmarks->nodes;
    estimate->potentials = landmarks->potentials;
    estimate->unit = landmarks->unit << around->free_bits;
    estimate->low_lanes = lanes & landmarks->along[!end];
    estimate->high_lanes = lanes & landmarks->along[end];
    estimate->sign = landmarks->is_level ? 0 : end == WF_ARRIVING ? 1 : -1;
}

void wf_target_start(wf_target *target, const wf_estimate *estimate, wf_point center,
                     int32_t radius) {
    static const uint16_t bits[WF_LANES] = {1,   2,   4,    8,    16,   32,   64,    128,
                                            256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    target->center = center;
    target->radius = radius;
    target->potential = INT16_MAX;
    for (int lane = 0; lane < WF_LANES && estimate->distances; lane++) {
        target->low.lane[lane] = (uint16_t)estimate->low_lanes & bits[lane] ? UINT16_MAX : 0;
        target->high.lane[lane] = (uint16_t)estimate->high_lanes & bits[lane] ? 0 : UINT16_MAX;
    }
}

void wf_target_add(wf_target *target, const wf_estimate *estimate, wf_index index) {
    if (estimate->distances) {
        wf_landmark_distances own = estimate->distances[index];
        for (int lane = 0; lane < WF_LANES; lane++) {
            target->low.lane[lane] = WF_MIN(target->low.lane[lane], own.lane[lane]);
            target->high.lane[lane] = WF_MAX(target->high.lane[lane], own.lane[lane]);
        }
        target->potential = WF_MIN(target->potential, wf_potential_at(estimate, index));
    }
}

void wf_estimate_aim(wf_estimate *estimate, wf_index index) {
    estimate->count = 1;
    wf_target_start(estimate->targets, estimate,
                    wf_point_at(estimate->frame, wf_cell_of(estimate->mover, index)), 0);
    wf_target_add(estimate->targets, estimate, index);
}

wf_cost wf_estimate_of(const wf_estimate *estimate, wf_index index) {
    return wf_estimate_at(estimate, estimate->mover->degree, false, index);
}

wf_cost wf_least_bound(const wf_estimate *estimate, wf_index index, wf_point point) {
    wf_cost least = estimate->count ? WF_COST_INFINITE : 0;
    for (int n = 0; n < estimate->count; n++) {
        wf_cost bound =
            wf_target_bound(estimate, estimate->mover->degree, &estimate->targets[n], index, point);
        least = WF_MIN(least, bound);
    }
    return least;
}
