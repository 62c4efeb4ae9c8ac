#include "core/sight/vision.h"

#include <math.h>

#include "core/map/edges.h"
#include "core/map/layers.h"

static const wf_terrain_sight open_ground = {.cover = INFINITY};
static const wf_terrain_sight hole = {.opaque = true, .cover = INFINITY};

void wf_vision_init(wf_vision *vision, wf_allocator *allocator, wf_map *map) {
    vision->map = wf_map_retain(map);
    vision->allocator = allocator;
    vision->metric = map->frame.grid == WF_HEX ? WF_STEPS : WF_EUCLIDEAN;
    vision->fringe = true;
    vision->hinder_limit = WF_COST_INFINITE;
}

void wf_vision_free(wf_vision *vision) {
    wf_opacity_free(&vision->opacity);
    wf_free((void *)vision->walls.items);
    wf_free(vision->opaque.items);
    wf_free(vision->terrains.items);
    wf_names_free(&vision->layer_name);
    wf_names_free(&vision->edge_names);
    wf_free(vision->named_terrains.items);
    wf_names_free(&vision->terrain_names);
    wf_map_release(vision->map);
}

wf_status wf_vision_edit_terrain(wf_vision *vision, wf_text terrain, wf_terrain_sight **out) {
    size_t id = wf_names_find(&vision->terrain_names, terrain);
    if (id == 0) {
        id = vision->named_terrains.count + 1;
        WF_TRY(WF_RESERVE(vision->allocator, &vision->named_terrains, id));
        WF_TRY(wf_names_add(vision->allocator, &vision->terrain_names, terrain));
        vision->named_terrains.items[vision->named_terrains.count++] = open_ground;
    }
    *out = &vision->named_terrains.items[id - 1];
    return WF_OK;
}

wf_status wf_vision_add_edge(wf_vision *vision, wf_text name) {
    return wf_names_find(&vision->edge_names, name)
               ? WF_OK
               : wf_names_add(vision->allocator, &vision->edge_names, name);
}

static wf_terrain_sight rules_of(const wf_vision *vision, uint32_t terrain) {
    if (terrain == WF_HOLE) {
        return hole;
    }
    wf_text name = wf_names_text(&vision->map->terrain_names, terrain);
    uint32_t id = wf_names_find(&vision->terrain_names, name);
    wf_terrain_sight rules = id ? vision->named_terrains.items[id - 1] : open_ground;
    rules.exact_ground = wf_cost_from(rules.ground);
    rules.exact_top = rules.exact_ground + wf_cost_from(rules.above);
    return rules;
}

static wf_status refresh_terrains(wf_vision *vision) {
    size_t count = vision->map->terrain_counts.count;
    WF_TRY(WF_RESERVE(vision->allocator, &vision->terrains, count));
    WF_TRY(WF_RESERVE(vision->allocator, &vision->opaque, count));
    size_t known = vision->renames == vision->map->renames ? vision->terrains.count : 0;
    for (size_t terrain = known; terrain < count; terrain++) {
        vision->terrains.items[terrain] = rules_of(vision, (uint32_t)terrain);
        vision->opaque.items[terrain] = vision->terrains.items[terrain].opaque;
    }
    vision->terrains.count = vision->opaque.count = count;
    vision->renames = vision->map->renames;
    return WF_OK;
}

static wf_status refresh_walls(wf_vision *vision) {
    if (vision->overlays_seen == vision->map->overlay_names) {
        return WF_OK;
    }
    vision->walls.count = 0;
    for (uint32_t id = 1; id <= wf_names_count(&vision->edge_names); id++) {
        const uint8_t *edges = wf_map_edges(vision->map, wf_names_text(&vision->edge_names, id));
        WF_TRY(edges ? WF_PUSH(vision->allocator, &vision->walls, edges) : WF_OK);
    }
    vision->overlays_seen = vision->map->overlay_names;
    return WF_OK;
}

wf_status wf_vision_refresh(wf_vision *vision) {
    WF_TRY(refresh_terrains(vision));
    WF_TRY(refresh_walls(vision));
    if (!vision->levels && wf_names_count(&vision->layer_name) > 0) {
        vision->levels = wf_map_layer(vision->map, wf_names_text(&vision->layer_name, 1));
    }
    return WF_OK;
}

enum {
    READS_PER_CELL = 16 /* numbers that can be read while shadowcasting visits one cell */
};

static void raise_peak(wf_highest_top *self, const double *levels, wf_index index) {
    if (levels[index] > self->level) {
        self->level = levels[index];
        self->peak = index;
    }
}

/* Follows the layer's journal, or reads the whole layer if that is within `budget`. */
static bool find_level(wf_vision *vision, uint64_t budget, uint64_t *work) {
    wf_highest_top *self = &vision->highest;
    const wf_journal *journal =
        wf_overlay_journal(&vision->map->layers, wf_names_text(&vision->layer_name, 1));
    self->knows_level &= wf_journal_holds(journal, self->layer_edits);
    for (; self->knows_level && self->layer_edits < journal->count; self->layer_edits++) {
        raise_peak(self, vision->levels, wf_journal_at(journal, self->layer_edits));
    }
    self->knows_level &= vision->levels[self->peak] >= self->level;
    uint32_t size = wf_frame_size(&vision->map->frame);
    if (!self->knows_level && size <= budget) {
        *self = (wf_highest_top){
            .knows_level = true, .level = vision->levels[0], .layer_edits = journal->count};
        for (wf_index index = 1; index < size; index++) {
            raise_peak(self, vision->levels, index);
        }
        *work += size / READS_PER_CELL;
    }
    return self->knows_level;
}

double wf_vision_highest_top(wf_vision *vision, uint64_t area, uint64_t *work) {
    wf_highest_top *self = &vision->highest;
    const wf_map *map = vision->map;
    if (self->knows_top && self->map_edits == map->edits) {
        return self->top;
    }
    uint64_t budget = READS_PER_CELL * area;
    if (map->terrain_counts.count > budget ||
        (vision->levels && !find_level(vision, budget, work))) {
        return INFINITY;
    }
    self->top = -INFINITY;
    for (size_t terrain = WF_HOLE + 1; terrain < map->terrain_counts.count; terrain++) {
        const wf_terrain_sight *rules = &vision->terrains.items[terrain];
        double top = rules->opaque ? (double)INFINITY : self->level + rules->ground + rules->above;
        self->top = map->terrain_counts.items[terrain] > 0 ? WF_MAX(self->top, top) : self->top;
    }
    self->knows_top = true;
    self->map_edits = map->edits;
    return self->top;
}
