#include "core/formats/filler.h"

#include "core/formats/gids.h"
#include "core/map/layers.h"

static wf_text key_of(const uint32_t *gid) {
    return (wf_text){(const char *)gid, sizeof *gid};
}

wf_status wf_filler_start(wf_filler *filler, wf_map *map) {
    filler->map = wf_map_retain(map);
    filler->ranks =
        wf_alloc_zeroed(map->allocator, wf_frame_size(&map->frame), sizeof *filler->ranks);
    if (!filler->ranks) {
        return WF_NO_MEMORY;
    }
    filler->terrain = wf_map_begin_fill(map);
    return wf_filler_forget(filler);
}

void wf_filler_set_all(wf_filler *filler, wf_terrain terrain) {
    uint32_t size = wf_frame_size(&filler->map->frame);
    for (wf_index index = 0; index < size; index++) {
        filler->terrain[index] = terrain;
    }
}

wf_status wf_filler_define(wf_filler *filler, uint32_t gid, wf_terrain terrain, wf_gid_rank rank) {
    wf_allocator *allocator = filler->map->allocator;
    wf_gid_definition definition = {gid, terrain, (int8_t)rank, (uint32_t)filler->numbers.count, 0};
    WF_TRY(WF_RESERVE(allocator, &filler->definitions, filler->definitions.count + 1));
    WF_TRY(wf_names_add(allocator, &filler->gids, key_of(&gid)));
    filler->definitions.items[filler->definitions.count++] = definition;
    return WF_OK;
}

wf_status wf_filler_add_number(wf_filler *filler, wf_text layer, double value) {
    wf_gid_number number = {.value = value + 0.0}; /* adding turns -0 into 0 */
    WF_TRY(wf_map_edit_layer(filler->map, layer, &number.layer));
    WF_TRY(WF_PUSH(filler->map->allocator, &filler->numbers, number));
    filler->definitions.items[filler->definitions.count - 1].number_count++;
    return WF_OK;
}

wf_status wf_filler_forget(wf_filler *filler) {
    for (size_t i = 0; i < filler->definitions.count; i++) {
        filler->cache[filler->definitions.items[i].gid % WF_CACHED_GIDS].gid = 0;
    }
    filler->cache[0] = (wf_gid_definition){.rank = WF_SKIPPED};
    wf_names_free(&filler->gids);
    filler->definitions.count = filler->numbers.count = 0;
    return wf_filler_define(filler, 0, WF_HOLE, WF_SKIPPED);
}

static bool cache_definition(wf_filler *filler, uint32_t gid) {
    uint32_t id = wf_names_find(&filler->gids, key_of(&gid));
    if (id != 0) {
        filler->cache[gid % WF_CACHED_GIDS] = filler->definitions.items[id - 1];
    }
    return id != 0;
}

static void put_numbers(const wf_filler *filler, const wf_gid_definition *found, wf_index index) {
    for (uint32_t i = 0; i < found->number_count; i++) {
        const wf_gid_number *number = &filler->numbers.items[found->first_number + i];
        number->layer[index] = number->value;
    }
}

uint32_t wf_filler_put(wf_filler *filler, wf_index first, uint32_t count, const char *packed) {
    wf_terrain *terrain = filler->terrain + first;
    int8_t *ranks = filler->ranks + first;
    for (uint32_t i = 0; i < count; i++, packed += WF_GID_BYTES) {
        uint32_t gid = wf_get_gid(packed) & WF_GID_MASK;
        const wf_gid_definition *found = &filler->cache[gid % WF_CACHED_GIDS];
        if (found->gid != gid && !cache_definition(filler, gid)) {
            return i;
        }
        /* A mask, since a branch here would be as hard to predict as the map. */
        int covers = -(found->rank >= ranks[i]);
        terrain[i] = (wf_terrain)((found->terrain & covers) | (terrain[i] & ~covers));
        ranks[i] = (int8_t)WF_MAX(found->rank, ranks[i]);
        if (found->number_count > 0) {
            put_numbers(filler, found, first + i);
        }
    }
    return count;
}

void wf_filler_finish(wf_filler *filler) {
    wf_map_end_fill(filler->map);
}

void wf_filler_free(wf_filler *filler) {
    wf_free(filler->ranks);
    wf_names_free(&filler->gids);
    wf_free(filler->definitions.items);
    wf_free(filler->numbers.items);
    wf_map_release(filler->map);
}
