#include "core/map/layers.h"

/* Logs the runs of equal values that are about to be overwritten. */
static wf_status log_layer(wf_map *map, wf_text name, wf_index first, wf_index end) {
    const double *values = wf_map_layer(map, name);
    uint32_t id = wf_names_find(&map->layers.names, name);
    for (wf_index last = first; first < end; first = ++last) {
        while (last + 1 < end && values[last + 1] == values[first]) {
            last++;
        }
        WF_TRY(wf_map_log(
            map, (wf_undo_entry){WF_UNDO_LAYER, id, first, last, {.value = values[first]}}));
    }
    return WF_OK;
}

/* For writing `count` cells from `first` on. */
static wf_status open_layer(wf_map *map, wf_text name, wf_index first, uint32_t count,
                            double **out) {
    void *block = NULL;
    WF_TRY(wf_overlay_make(map, &map->layers, name, wf_frame_size(&map->frame), sizeof(double),
                           &block));
    if (map->undo.depth > 0) {
        WF_TRY(log_layer(map, name, first, first + count));
    }
    map->edits++;
    *out = block;
    return WF_OK;
}

wf_status wf_map_edit_layer(wf_map *map, wf_text name, double **out) {
    WF_TRY(open_layer(map, name, 0, wf_frame_size(&map->frame), out));
    wf_journal_add_all(wf_overlay_journal(&map->layers, name));
    return WF_OK;
}

wf_status wf_map_set_layer(wf_map *map, wf_text name, wf_index first, uint32_t count,
                           double value) {
    if (value == 0 && !wf_map_layer(map, name)) {
        return WF_OK;
    }
    double *values = NULL;
    WF_TRY(open_layer(map, name, first, count, &values));
    wf_journal *journal = wf_overlay_journal(&map->layers, name);
    for (wf_index index = first; index < first + count; index++) {
        if (values[index] != value) {
            values[index] = value + 0.0; /* adding turns -0 into 0 */
            wf_journal_add(journal, index);
        }
    }
    return WF_OK;
}
