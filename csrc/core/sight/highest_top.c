#include "core/sight/highest_top.h"

#include "core/sight/vision.h"

enum {
    READS_A_CELL = 16 /* numbers that can be read while shadowcasting visits one cell */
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
        *work += size / READS_A_CELL;
    }
    return self->knows_level;
}

double wf_highest_top_of(wf_vision *vision, uint64_t area, uint64_t *work) {
    wf_highest_top *self = &vision->highest;
    const wf_map *map = vision->map;
    if (self->knows_top && self->map_edits == map->edits) {
        return self->top;
    }
    uint64_t budget = READS_A_CELL * area;
    if (map->census.count > budget || (vision->levels && !find_level(vision, budget, work))) {
        return INFINITY;
    }
    self->top = -INFINITY;
    for (size_t terrain = WF_HOLE + 1; terrain < map->census.count; terrain++) {
        const wf_terrain_sight *rules = &vision->terrains.items[terrain];
        double top = rules->opaque ? (double)INFINITY : self->level + rules->ground + rules->above;
        self->top = map->census.items[terrain] > 0 ? WF_MAX(self->top, top) : self->top;
    }
    self->knows_top = true;
    self->map_edits = map->edits;
    return self->top;
}
