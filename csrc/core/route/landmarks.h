/* Landmarks: for each cell, its distance from 15 far-flung cells, and the number of its island.
 * No trip is shorter than the difference of its ends' distances from a landmark, which makes a
 * far better estimate than a straight line. Different islands mean that there is no route.
 *
 * Each of a cell's 16 numbers is a *lane*. A lane is sound as long as no legal step changes it by
 * more than the step's length, which for islands is 0. A new wall keeps that true. An opening can
 * break it; then the lane is left out until the lower numbers have spread from there. Building and
 * mending are the same work, and both are done a slice at a time.
 *
 * Lengths are the same both ways: a step's is twice its cost, less the difference between the
 * prices of its ends. Over a route those differences cancel, but for the first and last cell. */
#ifndef WF_ROUTE_LANDMARKS_H
#define WF_ROUTE_LANDMARKS_H

#include "core/route/ground.h"

#if defined(__SSE2__) && !defined(WF_PORTABLE)
#include <emmintrin.h>
#endif

#define WF_LANES 16

typedef struct wf_lanes {
    uint16_t lane[WF_LANES];
} wf_lanes;

typedef struct wf_landmarks wf_landmarks;

/* Estimates lengths from one cell. Valid until the landmarks are next changed. */
typedef struct wf_gauge {
    const wf_lanes *cells; /* NULL if there is nothing to go by */
    wf_cost unit;
    wf_lanes low, high; /* the cell's numbers, or the extremes in lanes that are left out */
} wf_gauge;

/* Nothing is built yet. NULL if memory runs out. */
wf_landmarks *wf_landmarks_new(wf_allocator *allocator, uint32_t cells);
void wf_landmarks_free(wf_landmarks *landmarks);

/* Must be told of every edited cell. After a failure of this or of wf_landmarks_work, the
 * landmarks can only be freed. */
wf_status wf_landmarks_note_edit(wf_landmarks *landmarks, const wf_ground *ground, wf_index index);

/* Builds and mends for about `effort` cells' worth, or until nothing is left to do. */
wf_status wf_landmarks_work(wf_landmarks *landmarks, const wf_ground *ground, int64_t effort);

/* Whether every lane has been built at least once. */
bool wf_landmarks_built(const wf_landmarks *landmarks);

/* Edits leave lanes sound but blunt. These have lanes built anew, if there were any edits since:
 * the next in turn, the islands, or all. */
void wf_landmarks_renew_next(wf_landmarks *landmarks);
void wf_landmarks_renew_islands(wf_landmarks *landmarks);
void wf_landmarks_renew_all(wf_landmarks *landmarks);

/* These two take passable cells, and NULL for no landmarks. */
bool wf_landmarks_apart(const wf_landmarks *landmarks, wf_index a, wf_index b);
wf_gauge wf_landmarks_gauge(const wf_landmarks *landmarks, wf_index index);

/* Has the cells two steps from `index` fetched into the cache. Waiting for them would otherwise
 * take a third of a search's time. */
WF_INLINE void wf_gauge_prefetch(const wf_gauge *gauge, wf_index index, int32_t width) {
    const int32_t offsets[] = {3, 2 * width - 1, 2 * width + 1};
    for (size_t i = 0; i < WF_COUNT(offsets); i++) {
        wf_prefetch(gauge->cells, ((int64_t)index + offsets[i]) * (int64_t)sizeof(wf_lanes));
        wf_prefetch(gauge->cells, ((int64_t)index - offsets[i]) * (int64_t)sizeof(wf_lanes));
    }
}

/* A bound on the length of any route between the gauge's cell and this one. */
static inline wf_cost wf_gauge_length(const wf_gauge *gauge, wf_index index) {
    const uint16_t *here = gauge->cells[index].lane;
#if defined(__SSE2__) && !defined(WF_PORTABLE)
    __m128i gaps[2];
    for (size_t half = 0; half < 2; half++) {
        __m128i own = _mm_loadu_si128((const __m128i *)here + half);
        __m128i low = _mm_loadu_si128((const __m128i *)gauge->low.lane + half);
        __m128i high = _mm_loadu_si128((const __m128i *)gauge->high.lane + half);
        gaps[half] = _mm_or_si128(_mm_subs_epu16(low, own), _mm_subs_epu16(own, high));
        gaps[half] = _mm_xor_si128(gaps[half], _mm_set1_epi16(INT16_MIN)); /* max is signed */
    }
    __m128i most = _mm_max_epi16(gaps[0], gaps[1]);
    most = _mm_max_epi16(most, _mm_shuffle_epi32(most, 0x4E));
    most = _mm_max_epi16(most, _mm_shuffle_epi32(most, 0xB1));
    most = _mm_max_epi16(most, _mm_srli_epi32(most, 16));
    return ((_mm_cvtsi128_si32(most) & 0xFFFF) ^ 0x8000) * gauge->unit;
#else
    int most = 0;
    for (int lane = 0; lane < WF_LANES; lane++) {
        most = WF_MAX(most, gauge->low.lane[lane] - here[lane]);
        most = WF_MAX(most, here[lane] - gauge->high.lane[lane]);
    }
    return most * gauge->unit;
#endif
}

#endif
