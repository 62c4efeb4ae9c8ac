/* Fractal value noise. Its bits are part of the API: they may never change. */
#ifndef WF_MAP_NOISE_H
#define WF_MAP_NOISE_H

#include "core/map/layers.h"

#define WF_MAX_OCTAVES 16

typedef struct wf_noise {
    int64_t seed;
    double scale; /* the spacing of the first octave's lattice, in cells: 1 or more */
    int octaves;  /* each has half the weight of the last, and half the spacing but at least 1 */
} wf_noise;

/* Sets every tile to a number from 0 to 1. Along an axis that does not wrap, that depends on the
 * tile and not on the map's bounds. Fails as wf_layer_apply does. */
wf_status wf_layer_noise(wf_layer layer, wf_noise noise);

#endif
