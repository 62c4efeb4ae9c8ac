#include "core/sight/opacity.h"

#include <string.h>

static void put_bit(uint64_t *word, int32_t position, uint64_t bit) {
    *word = (*word & ~(UINT64_C(1) << position)) | bit << position;
}

static void update_cell(wf_opacity *opacity, wf_index index) {
    wf_spot spot = wf_index_spot(&opacity->map->frame, index);
    size_t place = (size_t)(spot.y / WF_BLOCK) * opacity->across + (size_t)(spot.x / WF_BLOCK);
    wf_opacity_patch *patch = opacity->patches[place];
    if (patch) {
        uint64_t bit = opacity->opaque[opacity->map->terrain[index]];
        put_bit(&patch->lines[WF_ROWS][spot.y % WF_BLOCK], spot.x % WF_BLOCK, bit);
        put_bit(&patch->lines[WF_COLUMNS][spot.x % WF_BLOCK], spot.y % WF_BLOCK, bit);
    }
}

static wf_status start(wf_opacity *opacity, wf_allocator *allocator, const wf_map *map) {
    size_t across = (size_t)wf_block_count(map->frame.width);
    size_t count = across * (size_t)wf_block_count(map->frame.height);
    wf_opacity_patch **patches =
        (wf_opacity_patch **)wf_alloc_zeroed(allocator, count, sizeof(wf_opacity_patch *));
    if (!patches) {
        return WF_NO_MEMORY;
    }
    *opacity = (wf_opacity){map, NULL, allocator, patches, across, count, map->journal->count, 0};
    return WF_OK;
}

wf_status wf_opacity_refresh(wf_opacity *opacity, wf_allocator *allocator, const wf_map *map,
                             const uint8_t *opaque) {
    if (!opacity->patches) {
        WF_TRY(start(opacity, allocator, map));
    }
    opacity->opaque = opaque;
    if (!wf_journal_holds(map->journal, opacity->terrain_edits)) {
        opacity->generation++;
        opacity->terrain_edits = map->journal->count;
    }
    for (; opacity->terrain_edits < map->journal->count; opacity->terrain_edits++) {
        update_cell(opacity, wf_journal_at(map->journal, opacity->terrain_edits));
    }
    return WF_OK;
}

void wf_opacity_free(wf_opacity *opacity) {
    for (size_t i = 0; i < opacity->count; i++) {
        wf_free(opacity->patches[i]);
    }
    wf_free((void *)opacity->patches);
}

static uint64_t read_line(const uint8_t *opaque, const wf_terrain *terrain, size_t count) {
    uint64_t word = 0;
    while (count > 0) {
        word = 2 * word + opaque[terrain[--count]];
    }
    return word;
}

const wf_opacity_patch *wf_opacity_build(wf_opacity *opacity, size_t x, size_t y) {
    wf_opacity_patch **slot = &opacity->patches[y * opacity->across + x];
    wf_opacity_patch *patch = *slot ? *slot : wf_alloc(opacity->allocator, 1, sizeof *patch);
    if (!patch) {
        return NULL;
    }
    size_t width = (size_t)opacity->map->frame.width;
    size_t columns = WF_MIN(WF_BLOCK, width - x * WF_BLOCK);
    size_t rows = WF_MIN(WF_BLOCK, (size_t)opacity->map->frame.height - y * WF_BLOCK);
    const wf_terrain *first = opacity->map->terrain + (y * width + x) * WF_BLOCK;
    for (size_t row = 0; row < WF_BLOCK; row++) {
        patch->lines[WF_ROWS][row] =
            row < rows ? read_line(opacity->opaque, first + row * width, columns) : 0;
    }
    memcpy(patch->lines[WF_COLUMNS], patch->lines[WF_ROWS], sizeof patch->lines[WF_ROWS]);
    wf_block_transpose(patch->lines[WF_COLUMNS], WF_BLOCK);
    patch->generation = opacity->generation;
    *slot = patch;
    return patch;
}
