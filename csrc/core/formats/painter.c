#include "core/formats/painter.h"

#include "core/formats/gids.h"
#include "core/map/layers.h"

static wf_text key_of(const uint32_t *gid) {
    return (wf_text){(const char *)gid, sizeof *gid};
}

static wf_status add_ink(wf_painter *painter, wf_ink ink) {
    wf_allocator *allocator = painter->map->allocator;
    WF_TRY(WF_RESERVE(allocator, &painter->inks, painter->inks.count + 1));
    WF_TRY(wf_names_add(allocator, &painter->gids, key_of(&ink.gid)));
    painter->inks.items[painter->inks.count++] = ink;
    return WF_OK;
}

wf_status wf_painter_start(wf_painter *painter, wf_map *map, wf_terrain empty) {
    uint32_t size = wf_frame_size(&map->frame);
    painter->map = wf_map_retain(map);
    painter->ranks = wf_alloc_zeroed(map->allocator, size, sizeof *painter->ranks);
    if (!painter->ranks) {
        return WF_NO_MEMORY;
    }
    painter->terrain = wf_map_begin_fill(map);
    for (wf_index index = 0; empty != WF_HOLE && index < size; index++) {
        painter->terrain[index] = empty;
    }
    painter->slots[0].rank = -1;
    return add_ink(painter, painter->slots[0]);
}

wf_status wf_painter_add_ink(wf_painter *painter, uint32_t gid, wf_terrain terrain, bool named) {
    return add_ink(painter,
                   (wf_ink){gid, terrain, (int8_t)named, (uint32_t)painter->numbers.count, 0});
}

wf_status wf_painter_add_number(wf_painter *painter, wf_text layer, double value) {
    wf_ink_number number = {.value = value + 0.0}; /* adding turns -0 into 0 */
    WF_TRY(wf_map_edit_layer(painter->map, layer, &number.layer));
    WF_TRY(WF_PUSH(painter->map->allocator, &painter->numbers, number));
    painter->inks.items[painter->inks.count - 1].number_count++;
    return WF_OK;
}

static bool fetch_ink(wf_painter *painter, uint32_t gid) {
    uint32_t id = wf_names_find(&painter->gids, key_of(&gid));
    if (id != 0) {
        painter->slots[gid % WF_INK_SLOTS] = painter->inks.items[id - 1];
    }
    return id != 0;
}

static void paint_numbers(const wf_painter *painter, const wf_ink *ink, wf_index index) {
    for (uint32_t i = 0; i < ink->number_count; i++) {
        const wf_ink_number *number = &painter->numbers.items[ink->first_number + i];
        number->layer[index] = number->value;
    }
}

uint32_t wf_paint(wf_painter *painter, wf_index first, uint32_t count, const char *packed) {
    wf_terrain *terrain = painter->terrain + first;
    int8_t *ranks = painter->ranks + first;
    for (uint32_t i = 0; i < count; i++, packed += WF_GID_BYTES) {
        uint32_t gid = wf_get_gid(packed) & WF_GID_MASK;
        const wf_ink *ink = &painter->slots[gid % WF_INK_SLOTS];
        if (ink->gid != gid && !fetch_ink(painter, gid)) {
            return i;
        }
        /* A mask, since a branch here would be as hard to predict as the map. */
        int covers = -(ink->rank >= ranks[i]);
        terrain[i] = (wf_terrain)((ink->terrain & covers) | (terrain[i] & ~covers));
        ranks[i] = (int8_t)WF_MAX(ink->rank, ranks[i]);
        if (ink->number_count > 0) {
            paint_numbers(painter, ink, first + i);
        }
    }
    return count;
}

void wf_painter_finish(wf_painter *painter) {
    wf_map_end_fill(painter->map);
}

void wf_painter_free(wf_painter *painter) {
    wf_free(painter->ranks);
    wf_names_free(&painter->gids);
    wf_free(painter->inks.items);
    wf_free(painter->numbers.items);
    wf_map_release(painter->map);
}
