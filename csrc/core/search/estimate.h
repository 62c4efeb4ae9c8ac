/* The estimate that guides a search: a lower bound on the cost between a node and the nearest of a
 * few targets. It is the larger of the straight line over the cheapest ground and what the
 * landmarks show. It is *consistent*: no step lowers it by more than the step costs. */
#ifndef WF_SEARCH_ESTIMATE_H
#define WF_SEARCH_ESTIMATE_H

#include <stdlib.h>

#include "core/graph/around.h"
#include "core/search/landmarks.h"

#define WF_MOST_TARGETS 8

/* Where a cell lies on screen. Along a staggered line a tile is 2 long, so steps are whole. */
typedef struct wf_point {
    int32_t along, across;
} wf_point;

/* Some nodes: a ball that holds them all, and the range of their numbers in each lane. */
typedef struct wf_target {
    wf_landmark_distances low, high;
    wf_point center;
    int32_t radius;
    int32_t potential; /* the least of theirs, each times the estimate's `sign` */
} wf_target;

typedef struct wf_estimate {
    const wf_mover *mover;
    const wf_frame *frame;
    wf_point period;            /* the way round the world, or a huge number */
    wf_cost straight, diagonal; /* bounds on getting one cell on, by any steps; 0 with links */
    bool by_line;               /* the straight line is worth a look */
    const wf_landmark_distances *distances; /* NULL if there are no landmarks to go by */
    const int16_t *potentials;
    unsigned low_lanes, high_lanes;
    wf_cost unit;
    int sign; /* 1 if routes arrive, -1 if they leave, 0 if potentials do not matter */
    int count;
    wf_target targets[WF_MOST_TARGETS];
} wf_estimate;

/* Starts an estimate with no target, which is 0 everywhere, for routes with that `end` on a target.
 * It uses nothing that a step could lower by more than `stride`. `landmarks` may be NULL. It holds
 * until they or the map change. */
void wf_estimate_start(wf_estimate *estimate, const wf_around *around,
                       const wf_landmarks *landmarks, wf_link_end end, wf_cost stride);

/* The most by which a step can lower the straight line's bound. */
wf_cost wf_line_stride(const wf_around *around);

/* A target with no nodes yet. They must lie in its ball, and a unit must be able to stand on them.
 */
void wf_target_start(wf_target *target, const wf_estimate *estimate, wf_point center,
                     int32_t radius);
void wf_target_add(wf_target *target, const wf_estimate *estimate, wf_index index);

/* Makes one node the only target. */
void wf_estimate_aim(wf_estimate *estimate, wf_index index);

static inline wf_point wf_point_at(const wf_frame *frame, wf_index index) {
    wf_spot spot = wf_index_spot(frame, index);
    if (frame->offset == WF_NO_OFFSET) {
        return (wf_point){spot.x, spot.y};
    }
    int32_t shift = wf_offset_shift(frame->offset, wf_frame_parity(frame, spot));
    return wf_shifts_rows(frame->offset) ? (wf_point){2 * spot.x + shift, spot.y}
                                         : (wf_point){2 * spot.y + shift, spot.x};
}

/* The mover's steps between two cells on open ground, and how many of them are diagonal. `degree`
 * is the mover's, passed apart so that it can be a constant. */
WF_INLINE int32_t wf_steps_between(const wf_estimate *estimate, int degree, wf_point a, wf_point b,
                                   int32_t *diagonals) {
    int32_t along = abs(a.along - b.along);
    int32_t across = abs(a.across - b.across);
    along = WF_MIN(along, abs(estimate->period.along - along));
    across = WF_MIN(across, abs(estimate->period.across - across));
    *diagonals = 0;
    if (degree == 6) {
        return WF_MAX(across, (along + across) / 2);
    }
    bool diamonds = estimate->frame->offset != WF_NO_OFFSET; /* their axes are turned */
    int32_t longer = diamonds ? (along + across) / 2 : WF_MAX(along, across);
    int32_t shorter = diamonds ? abs(along - across) / 2 : WF_MIN(along, across);
    *diagonals = degree == 8 ? shorter : 0;
    return degree == 8 ? longer : longer + shorter;
}

WF_INLINE wf_cost wf_line_bound(const wf_estimate *estimate, int degree, wf_point from,
                                wf_point center, int32_t radius) {
    int32_t diagonals = 0;
    int32_t steps = wf_steps_between(estimate, degree, from, center, &diagonals);
    return WF_MAX(steps - radius, 0) * estimate->straight +
           WF_MAX(diagonals - radius, 0) * (estimate->diagonal - estimate->straight);
}

WF_INLINE int wf_potential_at(const wf_estimate *estimate, wf_index index) {
    return estimate->sign ? estimate->sign * estimate->potentials[index] : 0;
}

/* The most by which a node's numbers lie outside a target's, in any lane. */
WF_INLINE int wf_landmark_gap(const wf_target *target, const wf_landmark_distances *own) {
#if WF_SSE2
    __m128i gaps[2];
    for (size_t half = 0; half < 2; half++) {
        __m128i here = _mm_loadu_si128((const __m128i *)own->lane + half);
        __m128i low = _mm_loadu_si128((const __m128i *)target->low.lane + half);
        __m128i high = _mm_loadu_si128((const __m128i *)target->high.lane + half);
        gaps[half] = _mm_or_si128(_mm_subs_epu16(low, here), _mm_subs_epu16(here, high));
        gaps[half] = _mm_xor_si128(gaps[half], _mm_set1_epi16(INT16_MIN)); /* max is signed */
    }
    __m128i most = _mm_max_epi16(gaps[0], gaps[1]);
    most = _mm_max_epi16(most, _mm_shuffle_epi32(most, 0x4E));
    most = _mm_max_epi16(most, _mm_shuffle_epi32(most, 0xB1));
    most = _mm_max_epi16(most, _mm_srli_epi32(most, 16));
    return (_mm_cvtsi128_si32(most) & 0xFFFF) ^ 0x8000;
#elif WF_NEON
    uint16x8_t gaps[2];
    for (size_t half = 0; half < 2; half++) {
        uint16x8_t here = vld1q_u16(own->lane + 8 * half);
        gaps[half] = vorrq_u16(vqsubq_u16(vld1q_u16(target->low.lane + 8 * half), here),
                               vqsubq_u16(here, vld1q_u16(target->high.lane + 8 * half)));
    }
    return vmaxvq_u16(vmaxq_u16(gaps[0], gaps[1]));
#else
    int most = 0;
    for (int lane = 0; lane < WF_LANES; lane++) {
        most = WF_MAX(most, target->low.lane[lane] - own->lane[lane]);
        most = WF_MAX(most, own->lane[lane] - target->high.lane[lane]);
    }
    return most;
#endif
}

/* It may be below 0. */
WF_INLINE wf_cost wf_landmark_bound(const wf_estimate *estimate, const wf_target *target,
                                    wf_index index) {
    int rise = target->potential - wf_potential_at(estimate, index);
    return (wf_landmark_gap(target, &estimate->distances[index]) + rise) * estimate->unit;
}

/* `point` is the node's, and is read only if the estimate goes by line. */
WF_INLINE wf_cost wf_target_bound(const wf_estimate *estimate, int degree, const wf_target *target,
                                  wf_index index, wf_point point) {
    wf_cost by_landmarks = estimate->distances ? wf_landmark_bound(estimate, target, index) : 0;
    wf_cost by_line = estimate->by_line
                          ? wf_line_bound(estimate, degree, point, target->center, target->radius)
                          : 0;
    return WF_MAX(by_landmarks, by_line);
}

/* The slow half of wf_estimate_at. */
wf_cost wf_least_bound(const wf_estimate *estimate, wf_index index, wf_point point);

/* Whether it is just the landmarks' bound for one target, as on most hard queries. */
static inline bool wf_is_by_landmarks(const wf_estimate *estimate) {
    return estimate->count == 1 && estimate->distances && !estimate->by_line;
}

/* With landmarks, a unit must be able to stand on the node. `by_landmarks` may be true only if
 * wf_is_by_landmarks is, and spares the tests. */
WF_INLINE wf_cost wf_estimate_at(const wf_estimate *estimate, int degree, bool by_landmarks,
                                 wf_index index) {
    if (by_landmarks) {
        wf_cost bound = wf_landmark_bound(estimate, estimate->targets, index);
        return WF_MAX(bound, 0);
    }
    wf_point point = estimate->by_line
                         ? wf_point_at(estimate->frame, wf_cell_of(estimate->mover, index))
                         : (wf_point){0, 0};
    return estimate->count == 1 ? wf_target_bound(estimate, degree, estimate->targets, index, point)
                                : wf_least_bound(estimate, index, point);
}

/* The same, outside hot loops. */
wf_cost wf_estimate_of(const wf_estimate *estimate, wf_index index);

#endif
