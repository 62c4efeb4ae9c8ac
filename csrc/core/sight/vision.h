/* A vision: rules of sight, and what they make of one map's terrains, edges and layers. */
#ifndef WF_SIGHT_VISION_H
#define WF_SIGHT_VISION_H

#include "core/map/map.h"
#include "core/sight/opacity.h"

/* The limits on a height, either way, and on one cell's hindrance. */
#define WF_MAX_LEVEL 1e9
#define WF_MAX_HINDRANCE 10000

typedef enum wf_sight_model {
    WF_SIGHT_LINE,   /* along straight lines */
    WF_SIGHT_RADIUS, /* nothing blocks */
    WF_SIGHT_FLOOD   /* as far as the radius pays for */
} wf_sight_model;

/* What a terrain means to sight. */
typedef struct wf_terrain_sight {
    bool opaque;
    double cover;  /* it is seen only from within this distance */
    double ground; /* added to the layer; lifts a viewer */
    double above;  /* stands on the ground */
    wf_cost hindrance;
    wf_cost exact_ground, exact_top; /* for a ray; set by wf_vision_refresh */
} wf_terrain_sight;

/* The cache of wf_vision_highest_top. All zeros is empty. */
typedef struct wf_highest_top {
    bool knows_level, knows_top;
    wf_index peak; /* a cell that has the layer's greatest value, which is `level` */
    double level, top;
    uint64_t layer_edits, map_edits;
} wf_highest_top;

/* All zeros but for the map is a vision that only holes block. */
typedef struct wf_vision {
    wf_map *map; /* retained */
    wf_allocator *allocator;

    /* The rules, which are set before the first query. */
    wf_sight_model model;
    wf_metric metric;
    bool has_cover, has_hinder, closes_corners, fringe;
    bool compares_levels, has_ray; /* the two rules of height */
    double eye;
    wf_cost target, hinder_limit;
    wf_names terrain_names;
    WF_VECTOR(wf_terrain_sight) named_terrains; /* in the order of terrain_names */
    wf_names edge_names;
    wf_names layer_name; /* one or none */

    /* What wf_vision_refresh derives from the map. */
    WF_VECTOR(wf_terrain_sight) terrains; /* by terrain; a hole is opaque */
    WF_VECTOR(uint8_t) opaque;            /* the same flags, packed closer */
    WF_VECTOR(const uint8_t *) walls;     /* those of the named edges that the map has */
    const double *levels;                 /* by index; or NULL */
    uint64_t renames;
    uint64_t overlays_seen;
    wf_opacity opacity;
    wf_highest_top highest;
} wf_vision;

/* Starts a vision that is all zeros. */
void wf_vision_init(wf_vision *vision, wf_allocator *allocator, wf_map *map);
void wf_vision_free(wf_vision *vision);

/* The rules of a terrain, for the caller to change at once. It starts as open, level ground. */
wf_status wf_vision_edit_terrain(wf_vision *vision, wf_text terrain, wf_terrain_sight **out);

/* Makes edges of this name block sight. */
wf_status wf_vision_add_edge(wf_vision *vision, wf_text name);

/* Catches up with the map. Every query starts with it. */
wf_status wf_vision_refresh(wf_vision *vision);

/* A height that no cell's top is above. Light that has passed over it can show nothing more, so a
 * view can end there. It is infinity if opaque terrain is on the map, or if finding it would cost
 * more than a view of `area` cells could save. */
double wf_vision_highest_top(wf_vision *vision, uint64_t area, uint64_t *work);

static inline const wf_terrain_sight *wf_vision_terrain(const wf_vision *vision, wf_index index) {
    return &vision->terrains.items[vision->map->terrain[index]];
}

/* Holes are, and so is WF_NOWHERE. */
static inline bool wf_vision_is_opaque(const wf_vision *vision, wf_index index) {
    return index == WF_NOWHERE || vision->opaque.items[vision->map->terrain[index]];
}

static inline double wf_vision_ground(const wf_vision *vision, wf_index index) {
    return (vision->levels ? vision->levels[index] : 0) + wf_vision_terrain(vision, index)->ground;
}

/* A bit for each direction in which the cell has an edge that blocks sight. */
static inline unsigned wf_vision_walls(const wf_vision *vision, wf_index index) {
    unsigned sides = 0;
    for (size_t i = 0; i < vision->walls.count && index != WF_NOWHERE; i++) {
        sides |= vision->walls.items[i][index];
    }
    return sides;
}

#endif
