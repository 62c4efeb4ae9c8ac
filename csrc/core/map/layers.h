/* Layers: a finite number for each tile of a map, 0 until it is written.
 *
 * A layer's block has one more number after the last tile: a *bound* that no magnitude in it is
 * above. While it is small, arithmetic needs no pass to look for overflow. */
#ifndef WF_MAP_LAYERS_H
#define WF_MAP_LAYERS_H

#include "core/map/map.h"

static inline size_t wf_layer_bytes(const wf_frame *frame) {
    return ((size_t)wf_frame_size(frame) + 1) * sizeof(double);
}

/* A layer's numbers by index, or NULL if it was never written, which means all 0. */
static inline const double *wf_map_layer(const wf_map *map, wf_text name) {
    return wf_overlay_find(&map->layers, name);
}

/* Sets `count` cells from `first` on. WF_TOO_LARGE past WF_MAX_OVERLAYS layers. */
wf_status wf_map_set_layer(wf_map *map, wf_text name, wf_index first, uint32_t count, double value);

/* A layer's numbers, for the caller to write at once. Counts as an edit of every cell. */
wf_status wf_map_edit_layer(wf_map *map, wf_text name, double **out);

/* One of a map's layers, or a *scratch* layer: a block of the caller's, all zeros at first, whose
 * edits are none of the map's. */
typedef struct wf_layer {
    wf_map *map;
    wf_text name;    /* if there is no `scratch` */
    double *scratch; /* wf_layer_bytes of them */
} wf_layer;

/* As wf_map_layer. */
static inline const double *wf_layer_values(wf_layer layer) {
    return layer.scratch ? layer.scratch : wf_map_layer(layer.map, layer.name);
}

wf_status wf_layer_set(wf_layer layer, wf_index index, double value);

double wf_layer_bound(wf_layer layer);

/* A change to many cells of a layer. */
typedef struct wf_layer_edit {
    /* Changes `values`, those of the cells in `run`, in place, and never to -0. `position` cells of
     * the edit come before them. It may be called twice for a cell, and must do the same. */
    void (*apply)(const struct wf_layer_edit *self, double *values, wf_run run, uint32_t position);
    const wf_runs *runs; /* tidy; NULL for every tile */
    /* No result's magnitude is above the old one times `factor`, plus `gain`. */
    double factor, gain;
    /* For `apply`. */
    double number;
    const void *source;
} wf_layer_edit;

/* Makes the edit, and journals only the cells that change. WF_INVALID if a result is not finite;
 * WF_TOO_LARGE past WF_MAX_OVERLAYS layers. */
wf_status wf_layer_apply(wf_layer layer, const wf_layer_edit *edit);

/* The rest is arithmetic by wf_layer_apply, and fails as it does. Numbers are finite. Runs are
 * tidy, or NULL for every tile. */

wf_status wf_layer_fill(wf_layer layer, const wf_runs *runs, double value);
wf_status wf_layer_scale(wf_layer layer, double factor);

/* Adds one number, which may be infinite. */
wf_status wf_layer_add(wf_layer layer, const wf_runs *runs, double amount);

/* Adds `weight` times a layer of the same map, which may be this one. */
wf_status wf_layer_add_layer(wf_layer layer, wf_layer source, double weight);

/* Takes one number for each cell of the runs, in order, and a bound on their magnitudes. */
wf_status wf_layer_set_each(wf_layer layer, const wf_runs *runs, const double *values,
                            double bound);

#endif
