#include "core/map/map.h"

#include <string.h>

/* The allocator of what edits add to the map. In a transaction it keeps to the limit. */
static void *resize_storage(void *context, void *block, size_t old_size, size_t size) {
    wf_map *map = context;
    wf_undo *undo = &map->undo;
    size_t growth = size - old_size; /* wraps around when the block shrinks */
    size_t counted = WF_MAX(undo->added + growth, (undo->added + growth + undo->spare) / 2);
    if (undo->depth > 0 && size > old_size && counted > undo->limit) {
        undo->passed_limit = true;
        return NULL;
    }
    void *resized = map->allocator->resize(map->allocator->context, block, old_size, size);
    if (resized || size == 0) {
        map->allocator->held += growth;
        map->allocator->fresh += size > old_size ? growth : 0;
        if (undo->depth > 0) {
            undo->added = WF_MAX(undo->added + size, old_size) - old_size;
        }
    }
    return resized;
}

wf_map *wf_map_allocate(wf_allocator *allocator, const wf_frame *frame) {
    wf_map *map = wf_alloc_zeroed(allocator, 1, sizeof *map);
    if (!map) {
        return NULL;
    }
    map->frame = *frame;
    map->allocator = allocator;
    map->storage = (wf_allocator){.resize = resize_storage, .context = map};
    map->references = 1;
    map->terrain = wf_alloc(allocator, wf_frame_size(frame), sizeof *map->terrain);
    map->journal = wf_journal_new(allocator, frame);
    if (!map->terrain || !map->journal ||
        WF_PUSH(&map->storage, &map->terrain_counts, wf_frame_size(frame)) != WF_OK) {
        wf_map_release(map);
        return NULL;
    }
    return map;
}

wf_map *wf_map_new(wf_allocator *allocator, const wf_frame *frame) {
    wf_map *map = wf_map_allocate(allocator, frame);
    if (map) {
        memset(map->terrain, 0, wf_frame_size(frame) * sizeof *map->terrain);
    }
    return map;
}

wf_map *wf_map_retain(wf_map *map) {
    map->references++;
    return map;
}

void wf_map_release(wf_map *map) {
    if (!map || --map->references > 0) {
        return;
    }
    wf_overlays_free(&map->layers);
    wf_overlays_free(&map->edges);
    wf_overlays_free(&map->links);
    wf_names_free(&map->terrain_names);
    wf_free(map->terrain_counts.items);
    wf_journal_free(map->journal);
    wf_free(map->terrain);
    wf_free(map);
}

wf_status wf_map_define_terrain(wf_map *map, wf_text name, wf_terrain *out) {
    uint32_t id = wf_names_find(&map->terrain_names, name);
    if (id == 0) {
        id = wf_names_count(&map->terrain_names) + 1;
        if (id > WF_MAX_TERRAINS) {
            return WF_TOO_LARGE;
        }
        WF_TRY(WF_RESERVE(&map->storage, &map->terrain_counts, (size_t)id + 1));
        WF_TRY(wf_names_add(&map->storage, &map->terrain_names, name));
        map->terrain_counts.items[map->terrain_counts.count++] = 0;
    }
    *out = (wf_terrain)id;
    return WF_OK;
}

/* Where the terrain of a run's first cell ends within it. Compares four cells at a time. */
static wf_index end_of_terrain(const wf_terrain *terrain, wf_run run) {
    wf_terrain same = terrain[run.first];
    uint64_t four = same * UINT64_C(0x0001000100010001);
    while (run.first + 4 <= run.end && memcmp(terrain + run.first, &four, sizeof four) == 0) {
        run.first += 4;
    }
    while (run.first < run.end && terrain[run.first] == same) {
        run.first++;
    }
    return run.first;
}

/* Logs the runs of equal terrain that are about to change. */
static wf_status log_terrain(wf_map *map, wf_run run, wf_terrain terrain) {
    for (wf_index end = 0; run.first < run.end && map->undo.depth > 0; run.first = end) {
        wf_terrain old = map->terrain[run.first];
        end = end_of_terrain(map->terrain, run);
        if (old != terrain) {
            WF_TRY(wf_map_log(map, (wf_undo_entry){WF_UNDO_TERRAIN, old, run.first, end - 1, {0}}));
        }
    }
    return WF_OK;
}

/* `start` is the journal's count before the edit. Once the journal has lost that entry, readers
 * must start afresh, so no more cells are listed. */
static void write_terrain(wf_map *map, wf_run run, wf_terrain terrain, uint64_t start) {
    uint32_t *counts = map->terrain_counts.items;
    wf_journal *journal = map->journal;
    for (wf_index first = run.first, end = 0; first < run.end; first = end) {
        wf_terrain old = map->terrain[first];
        end = end_of_terrain(map->terrain, (wf_run){first, run.end});
        if (old == terrain) {
            continue;
        }
        uint32_t count = end - first;
        counts[old] -= count;
        map->terrain_set_changes += (uint64_t)(counts[old] == 0) + (counts[terrain] == 0);
        counts[terrain] += count;
        map->edits++;
        if (count > journal->mask || !wf_journal_holds(journal, start)) {
            wf_journal_add_all(journal);
            continue;
        }
        for (wf_index index = first; index < end; index++) {
            wf_journal_add(journal, index);
        }
    }
    wf_terrain *cells = map->terrain + run.first;
    for (size_t i = 0; i < run.end - run.first; i++) {
        cells[i] = terrain;
    }
}

wf_status wf_map_put(wf_map *map, wf_index first, uint32_t count, wf_terrain terrain) {
    wf_run run = {first, first + count};
    WF_TRY(log_terrain(map, run, terrain));
    write_terrain(map, run, terrain, map->journal->count);
    return WF_OK;
}

wf_terrain *wf_map_begin_fill(wf_map *map) {
    return map->terrain;
}

/* Four histograms in turn. With one, each increment would wait for the last, since neighbors
 * mostly have the same terrain. */
void wf_map_end_fill(wf_map *map) {
    enum {
        HISTOGRAMS = 4,
        FEW = 256
    };
    uint32_t histograms[HISTOGRAMS][FEW] = {{0}};
    uint32_t *counts = map->terrain_counts.items;
    uint32_t size = wf_frame_size(&map->frame);
    memset(counts, 0, map->terrain_counts.count * sizeof *counts);
    wf_index index = 0;
    for (; map->terrain_counts.count <= FEW && index + HISTOGRAMS <= size; index += HISTOGRAMS) {
        for (uint32_t n = 0; n < HISTOGRAMS; n++) {
            histograms[n][map->terrain[index + n]]++;
        }
    }
    for (; index < size; index++) {
        counts[map->terrain[index]]++;
    }
    for (size_t terrain = 0; terrain < WF_MIN(map->terrain_counts.count, FEW); terrain++) {
        for (int n = 0; n < HISTOGRAMS; n++) {
            counts[terrain] += histograms[n][terrain];
        }
    }
}

/* Renames a terrain that is on no cell, or only on the one at `index`, which is about to change. */
static wf_status reuse_terrain(wf_map *map, wf_index index, wf_text name, wf_terrain *out) {
    for (uint32_t tried = 0; tried < WF_MAX_TERRAINS; tried++) {
        uint32_t id = (map->last_reused + tried) % WF_MAX_TERRAINS + 1;
        if (map->terrain_counts.items[id] == (map->terrain[index] == id ? 1U : 0U)) {
            WF_TRY(wf_names_replace(&map->storage, &map->terrain_names, id, name));
            wf_map_put(map, index, 1, WF_HOLE);
            map->last_reused = id;
            map->renames++;
            *out = (wf_terrain)id;
            return WF_OK;
        }
    }
    return WF_TOO_LARGE;
}

/* The number of a terrain that is about to be put at `index`. */
static wf_status number_terrain(wf_map *map, wf_index index, wf_text name, wf_terrain *out) {
    wf_status status = wf_map_define_terrain(map, name, out);
    bool reuses = status == WF_TOO_LARGE && map->undo.depth == 0;
    return reuses ? reuse_terrain(map, index, name, out) : status;
}

wf_status wf_map_set_terrain(wf_map *map, wf_index index, wf_text name) {
    wf_terrain terrain = WF_HOLE;
    WF_TRY(number_terrain(map, index, name, &terrain));
    return wf_map_put(map, index, 1, terrain);
}

wf_status wf_map_fill(wf_map *map, const wf_runs *runs, const wf_text *name) {
    if (runs->count == 0) {
        return WF_OK;
    }
    wf_terrain terrain = WF_HOLE;
    WF_TRY(wf_journal_grow(&map->storage, map->journal, &map->frame));
    WF_TRY(name ? number_terrain(map, runs->items[0].first, *name, &terrain) : WF_OK);
    for (size_t n = 0; n < runs->count; n++) {
        WF_TRY(log_terrain(map, runs->items[n], terrain));
    }
    uint64_t start = map->journal->count;
    for (size_t n = 0; n < runs->count; n++) {
        write_terrain(map, runs->items[n], terrain, start);
    }
    return WF_OK;
}

/* The number of a name that can be freed, or 0. The undo log refers to names by number. */
static uint32_t find_unused(const wf_map *map, const wf_overlays *overlays) {
    for (uint32_t id = 1; id <= overlays->states.count && overlays != &map->layers; id++) {
        const wf_overlay_state *state = wf_overlay_at(overlays, id);
        if (!state->is_spare && state->members == 0 &&
            (map->undo.depth == 0 || state->written_epoch < map->undo.first_epoch)) {
            return id;
        }
    }
    return 0;
}

/* Frees an unused name for `name`, which takes over the block unless it has a spare one, `id`. */
static wf_status free_unused(wf_map *map, wf_overlays *overlays, wf_text name, uint32_t *id) {
    uint32_t unused = find_unused(map, overlays);
    if (unused == 0) {
        return WF_TOO_LARGE;
    }
    if (*id != 0) {
        wf_overlay_set_spare(overlays, unused, true);
        return WF_OK;
    }
    WF_TRY(wf_names_replace(&map->storage, &overlays->names, unused, name));
    wf_journal *journal = wf_overlay_at(overlays, unused)->journal;
    overlays->first_count = WF_MAX(overlays->first_count, journal->count + 1);
    journal->count = journal->oldest = overlays->first_count;
    map->overlay_names++;
    map->edits++;
    *id = unused;
    return WF_OK;
}

static bool is_in_use(const wf_overlays *overlays, uint32_t id) {
    return id != 0 && !wf_overlay_at(overlays, id)->is_spare;
}

wf_status wf_map_open_overlay(wf_map *map, wf_overlays *overlays, wf_text name, size_t bytes,
                              uint32_t *id) {
    *id = wf_names_find(&overlays->names, name);
    if (overlays->used == WF_MAX_OVERLAYS && !is_in_use(overlays, *id)) {
        WF_TRY(free_unused(map, overlays, name, id));
    }
    if (*id == 0) {
        WF_TRY(wf_overlays_add(&map->storage, overlays, &map->frame, name, bytes, NULL));
        *id = wf_names_count(&overlays->names);
        map->overlay_names++;
    } else if (!is_in_use(overlays, *id)) {
        WF_TRY(wf_undo_reuse_spare(&map->undo, bytes));
    }
    if (!is_in_use(overlays, *id)) {
        WF_TRY(wf_map_log(map, (wf_undo_entry){WF_UNDO_NAME, *id, 0, 0, {.overlays = overlays}}));
        wf_overlay_set_spare(overlays, *id, false);
    }
    wf_overlay_at(overlays, *id)->written_epoch = map->undo.epoch;
    return WF_OK;
}
