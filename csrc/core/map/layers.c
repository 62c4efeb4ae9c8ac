#include "core/map/layers.h"

static wf_status open_layer(wf_map *map, wf_text name, double **out) {
    void *block = NULL;
    WF_TRY(wf_overlay_make(map, &map->layers, name, wf_frame_size(&map->frame), sizeof(double),
                           &block));
    map->edits++;
    *out = block;
    return WF_OK;
}

wf_status wf_map_edit_layer(wf_map *map, wf_text name, double **out) {
    WF_TRY(open_layer(map, name, out));
    wf_journal_add_all(wf_overlay_journal(&map->layers, name));
    return WF_OK;
}

wf_status wf_map_set_layer(wf_map *map, wf_text name, wf_index first, uint32_t count,
                           double value) {
    if (value == 0 && !wf_map_layer(map, name)) {
        return WF_OK;
    }
    double *values = NULL;
    WF_TRY(open_layer(map, name, &values));
    wf_journal *journal = wf_overlay_journal(&map->layers, name);
    for (wf_index index = first; index < first + count; index++) {
        if (values[index] != value) {
            values[index] = value + 0.0; /* adding turns -0 into 0 */
            wf_journal_add(journal, index);
        }
    }
    return WF_OK;
}
