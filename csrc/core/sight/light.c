#include "core/sight/light.h"

typedef struct lamp {
    const wf_vision *vision;
    const wf_sight_query *query;
} lamp;

static void add_to_run(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    (void)position;
    const lamp *self = edit->source;
    const wf_sight_query *query = self->query;
    const wf_frame *frame = &self->vision->map->frame;
    wf_spot spot = wf_index_spot(frame, run.first);
    for (wf_index index = run.first; index < run.end; index++, spot.x++) {
        spot = spot.x < frame->width ? spot : (wf_spot){0, spot.y + 1};
        wf_cell cell = wf_spot_cell(frame, spot);
        wf_cell vector = wf_frame_has_seam(frame) ? wf_frame_delta(frame, query->cell, cell)
                                                  : wf_cell_sub(cell, query->cell);
        if (!wf_vision_is_opaque(self->vision, index)) {
            /* A flood may see farther than its radius. */
            double share = 1 - wf_length(frame->grid, query->metric, vector) / (query->radius + 1);
            values[index - run.first] += edit->number * WF_MAX(share, 0);
        }
    }
}

wf_status wf_add_light(const wf_vision *vision, const wf_sight_query *query, const wf_region *view,
                       wf_layer layer, double strength) {
    wf_layer_edit edit = {.apply = add_to_run,
                          .runs =
                              &(wf_runs){(wf_run *)view->runs, view->run_count, view->run_count},
                          .factor = 1,
                          .gain = fabs(strength),
                          .number = strength,
                          .source = &(lamp){vision, query}};
    return wf_layer_apply(layer, &edit);
}
