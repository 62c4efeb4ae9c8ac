#include "core/map/copy.h"

#include <string.h>

#include "core/map/layers.h"
#include "core/map/links.h"

/* Copies layers or edges, whose blocks are flat. */
static wf_status copy_overlays(wf_map *copy, wf_overlays *to, const wf_overlays *from,
                               size_t bytes) {
    for (uint32_t id = 1; id <= from->blocks.count; id++) {
        if (!wf_overlay_at(from, id)->is_spare) {
            WF_TRY(wf_overlays_add(&copy->storage, to, &copy->frame,
                                   wf_names_text(&from->names, id), bytes,
                                   from->blocks.items[id - 1]));
            uint32_t added = wf_names_count(&to->names);
            wf_overlay_set_spare(to, added, false);
            wf_overlay_at(to, added)->members = wf_overlay_at(from, id)->members;
            /* A reader takes a journal with no entries to mean a block of zeros. */
            wf_journal_add_all(wf_overlay_at(to, added)->journal);
            copy->overlay_names++;
        }
    }
    return WF_OK;
}

static wf_status copy_content(wf_map *copy, const wf_map *map) {
    uint32_t size = wf_frame_size(&map->frame);
    for (uint32_t id = 1; id < map->terrain_counts.count; id++) {
        wf_terrain same = WF_HOLE;
        WF_TRY(wf_map_define_terrain(copy, wf_names_text(&map->terrain_names, id), &same));
    }
    memcpy(copy->terrain_counts.items, map->terrain_counts.items,
           map->terrain_counts.count * sizeof *map->terrain_counts.items);
    memcpy(copy->terrain, map->terrain, size * sizeof *map->terrain);
    WF_TRY(copy_overlays(copy, &copy->layers, &map->layers, wf_layer_bytes(&map->frame)));
    WF_TRY(copy_overlays(copy, &copy->edges, &map->edges, size));
    for (uint32_t n = 0; n < map->links.blocks.count; n++) {
        WF_TRY(wf_map_add_links(copy, wf_names_text(&map->links.names, n + 1),
                                map->links.blocks.items[n]));
    }
    return WF_OK;
}

wf_map *wf_map_copy(wf_allocator *allocator, const wf_map *map) {
    wf_map *copy = wf_map_allocate(allocator, &map->frame);
    if (copy && copy_content(copy, map) != WF_OK) {
        wf_map_release(copy);
        return NULL;
    }
    return copy;
}
