#include "core/map/transaction.h"

#include "core/map/edges.h"
#include "core/map/layers.h"
#include "core/map/links.h"

wf_undo_mark wf_map_begin(wf_map *map, size_t limit) {
    if (map->undo.depth++ == 0) {
        map->undo.limit = limit;
        map->undo.first_epoch = map->undo.epoch + 1;
    }
    map->undo.epoch++;
    return (wf_undo_mark){map->undo.log.count, map->undo.added, map->terrain_counts.count};
}

/* None of these allocates: the overlay exists, and a list of links never gives room back. */
static void undo(wf_map *map, const wf_undo_entry *entry) {
    uint32_t count = entry->b - entry->a + 1;
    switch (entry->kind) {
    case WF_UNDO_TERRAIN:
        wf_map_put(map, entry->a, count, (wf_terrain)entry->name);
        break;
    case WF_UNDO_LAYER:
        wf_map_set_layer(map, wf_names_text(&map->layers.names, entry->name), entry->a, count,
                         entry->old.value);
        break;
    case WF_UNDO_EDGE:
        wf_map_set_edge(map, wf_names_text(&map->edges.names, entry->name), entry->a, entry->b,
                        entry->old.present);
        break;
    case WF_UNDO_LINK:
        wf_map_set_link(map, wf_names_text(&map->links.names, entry->name), entry->a, entry->b,
                        entry->old.cost);
        break;
    case WF_UNDO_NAME:
        wf_overlay_set_spare(entry->old.overlays, entry->name, true);
        break;
    }
}

void wf_map_roll_back(wf_map *map, wf_undo_mark mark) {
    size_t depth = map->undo.depth;
    map->undo.depth = 0;
    while (map->undo.log.count > mark.entries) {
        undo(map, &map->undo.log.items[--map->undo.log.count]);
    }
    map->undo.epoch++;
    map->undo.depth = depth;
    for (; map->terrain_counts.count > mark.terrains; map->terrain_counts.count--) {
        wf_names_remove_last(&map->terrain_names);
        map->renames++;
    }
    map->undo.spare += WF_MAX(map->undo.added, mark.added) - mark.added;
    map->undo.added = mark.added;
}

void wf_map_end(wf_map *map) {
    if (map->undo.depth == 1) {
        wf_free(map->undo.log.items);
        map->undo =
            (wf_undo){.added = map->undo.added, .spare = map->undo.spare, .epoch = map->undo.epoch};
    } else {
        map->undo.depth--;
    }
}
