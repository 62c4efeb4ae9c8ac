#include "core/map/layers.h"

#include <string.h>

/* A sum of a few numbers up to this cannot overflow. */
#define SAFE_BOUND 1e300

/* The cells that are copied at once, to be tried or compared. */
#define CHUNK 256

/* Logs the runs of equal values that are about to be overwritten. Once the whole layer is in the
 * log it needs no more, so a script can work on it again and again within its memory. */
static wf_status log_layer(wf_map *map, uint32_t id, const wf_run *runs, size_t count) {
    const double *values = map->layers.blocks.items[id - 1];
    uint64_t *logged = &wf_overlay_at(&map->layers, id)->logged_epoch;
    for (const wf_run *run = runs; run < runs + count && *logged != map->undo.epoch; run++) {
        for (wf_index first = run->first, last = first; first < run->end; first = ++last) {
            while (last + 1 < run->end && values[last + 1] == values[first]) {
                last++;
            }
            WF_TRY(wf_map_log(
                map, (wf_undo_entry){WF_UNDO_LAYER, id, first, last, {.value = values[first]}}));
        }
        *logged = run->end - run->first == wf_frame_size(&map->frame) ? map->undo.epoch : 0;
    }
    return WF_OK;
}

/* Finds or makes a layer in which the cells of these runs are about to be written. */
static wf_status open_layer(wf_map *map, wf_text name, const wf_run *runs, size_t count,
                            double **out) {
    uint32_t id = 0;
    WF_TRY(wf_map_open_overlay(map, &map->layers, name, wf_layer_bytes(&map->frame), &id));
    if (map->undo.depth > 0) {
        WF_TRY(log_layer(map, id, runs, count));
    }
    map->edits++;
    *out = map->layers.blocks.items[id - 1];
    return WF_OK;
}

static void raise_bound(const wf_map *map, double *values, double value) {
    double *bound = &values[wf_frame_size(&map->frame)];
    *bound = WF_MAX(*bound, fabs(value));
}

wf_status wf_map_edit_layer(wf_map *map, wf_text name, double **out) {
    WF_TRY(open_layer(map, name, &(wf_run){0, wf_frame_size(&map->frame)}, 1, out));
    raise_bound(map, *out, HUGE_VAL);
    wf_journal_add_all(wf_overlay_journal(&map->layers, name));
    return WF_OK;
}

wf_status wf_map_set_layer(wf_map *map, wf_text name, wf_index first, uint32_t count,
                           double value) {
    if (value == 0 && !wf_map_layer(map, name)) {
        return WF_OK;
    }
    double *values = NULL;
    WF_TRY(open_layer(map, name, &(wf_run){first, first + count}, 1, &values));
    raise_bound(map, values, value);
    wf_journal *journal = wf_overlay_journal(&map->layers, name);
    for (wf_index index = first; index < first + count; index++) {
        if (values[index] != value) {
            values[index] = value + 0.0; /* adding turns -0 into 0 */
            wf_journal_add(journal, index);
        }
    }
    return WF_OK;
}

wf_status wf_layer_set(wf_layer layer, wf_index index, double value) {
    if (!layer.scratch) {
        return wf_map_set_layer(layer.map, layer.name, index, 1, value);
    }
    layer.scratch[index] = value + 0.0;
    raise_bound(layer.map, layer.scratch, value);
    return WF_OK;
}

static double *block_of(wf_layer layer) {
    return layer.scratch ? layer.scratch : wf_overlay_find(&layer.map->layers, layer.name);
}

/* A bound that has grown too large to be of use is measured anew. */
double wf_layer_bound(wf_layer layer) {
    double *values = block_of(layer);
    uint32_t size = wf_frame_size(&layer.map->frame);
    if (values && values[size] > SAFE_BOUND) {
        double most = 0;
        for (wf_index index = 0; index < size; index++) {
            most = WF_MAX(most, fabs(values[index]));
        }
        values[size] = most;
    }
    return values ? values[size] : 0;
}

static wf_run first_chunk(wf_run run) {
    return (wf_run){run.first, WF_MIN(run.end, run.first + CHUNK)};
}

/* Tries the edit on copies. `values` may be NULL. */
static bool stays_finite(const wf_layer_edit *edit, const wf_runs *runs, const double *values) {
    bool finite = true;
    uint32_t position = 0;
    for (size_t n = 0; n < runs->count; n++) {
        for (wf_run rest = runs->items[n]; rest.first < rest.end; rest.first += CHUNK) {
            double tried[CHUNK];
            wf_run chunk = first_chunk(rest);
            for (wf_index index = chunk.first; index < chunk.end; index++) {
                tried[index - chunk.first] = values ? values[index] : 0;
            }
            edit->apply(edit, tried, chunk, position);
            for (uint32_t i = 0; i < chunk.end - chunk.first; i++, position++) {
                finite = finite && isfinite(tried[i]);
            }
        }
    }
    return finite;
}

/* Edits the first chunk of a run, and returns where that ends. */
static wf_index apply_and_journal(const wf_layer_edit *edit, double *values, wf_run run,
                                  uint32_t position, wf_journal *journal) {
    double old[CHUNK];
    wf_run chunk = first_chunk(run);
    size_t bytes = (chunk.end - chunk.first) * sizeof *old;
    memcpy(old, values + chunk.first, bytes);
    edit->apply(edit, values + chunk.first, chunk, position);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): there is no -0 and no NaN */
    if (memcmp(old, values + chunk.first, bytes) != 0) {
        for (wf_index index = chunk.first; index < chunk.end; index++) {
            if (values[index] != old[index - chunk.first]) {
                wf_journal_add(journal, index);
            }
        }
    }
    return chunk.end;
}

/* Comparing stops once more cells have changed than the journal holds. */
static void apply_to_runs(const wf_layer_edit *edit, const wf_runs *runs, double *values,
                          wf_journal *journal) {
    uint64_t start = journal ? journal->count : 0;
    uint32_t position = 0;
    for (size_t n = 0; n < runs->count; n++) {
        for (wf_run rest = runs->items[n]; rest.first < rest.end;) {
            wf_index done = rest.end;
            if (journal) {
                done = apply_and_journal(edit, values, rest, position, journal);
            } else {
                edit->apply(edit, values + rest.first, rest, position);
            }
            if (journal && !wf_journal_holds(journal, start)) {
                wf_journal_add_all(journal);
                journal = NULL;
            }
            position += done - rest.first;
            rest.first = done;
        }
    }
}

wf_status wf_layer_apply(wf_layer layer, const wf_layer_edit *edit) {
    wf_map *map = layer.map;
    wf_run all = {0, wf_frame_size(&map->frame)};
    const wf_runs *runs = edit->runs ? edit->runs : &(wf_runs){&all, 1, 1};
    double *values = block_of(layer);
    if (runs->count == 0 || (!values && edit->gain == 0)) {
        return WF_OK;
    }
    double old_bound = wf_layer_bound(layer);
    double bound = old_bound * edit->factor + edit->gain;
    if (bound > SAFE_BOUND && !stays_finite(edit, runs, values)) {
        return WF_INVALID;
    }
    wf_journal *journal = NULL;
    if (!layer.scratch) {
        WF_TRY(open_layer(map, layer.name, runs->items, runs->count, &values));
        journal = wf_overlay_journal(&map->layers, layer.name);
        WF_TRY(wf_journal_grow(&map->storage, journal, &map->frame));
    }
    apply_to_runs(edit, runs, values, journal);
    values[all.end] = edit->runs ? WF_MAX(old_bound, bound) : bound;
    return WF_OK;
}

/* In these loops, adding 0.0 turns -0 into 0. A sum is never -0 unless both of its terms are. */

static void fill(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    (void)position;
    double value = edit->number + 0.0;
    for (size_t i = 0; i < run.end - run.first; i++) {
        values[i] = value;
    }
}

wf_status wf_layer_fill(wf_layer layer, const wf_runs *runs, double value) {
    return wf_layer_apply(layer, &(wf_layer_edit){fill, runs, 0, fabs(value), value, NULL});
}

static void scale(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    (void)position;
    double factor = edit->number;
    for (size_t i = 0; i < run.end - run.first; i++) {
        values[i] = values[i] * factor + 0.0;
    }
}

wf_status wf_layer_scale(wf_layer layer, double factor) {
    return wf_layer_apply(layer, &(wf_layer_edit){scale, NULL, fabs(factor), 0, factor, NULL});
}

static void add(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    (void)position;
    double amount = edit->number;
    for (size_t i = 0; i < run.end - run.first; i++) {
        values[i] += amount;
    }
}

wf_status wf_layer_add(wf_layer layer, const wf_runs *runs, double amount) {
    return wf_layer_apply(layer, &(wf_layer_edit){add, runs, 1, fabs(amount), amount, NULL});
}

static void add_each(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    const double *amounts = (const double *)edit->source + position;
    double weight = edit->number;
    for (size_t i = 0; i < run.end - run.first; i++) {
        values[i] += weight * amounts[i];
    }
}

wf_status wf_layer_add_layer(wf_layer layer, wf_layer source, double weight) {
    const double *amounts = wf_layer_values(source);
    double gain = wf_layer_bound(source) * fabs(weight);
    return amounts
               ? wf_layer_apply(layer, &(wf_layer_edit){add_each, NULL, 1, gain, weight, amounts})
               : WF_OK;
}

static void set_each(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    const double *source = (const double *)edit->source + position;
    for (size_t i = 0; i < run.end - run.first; i++) {
        values[i] = source[i] + 0.0;
    }
}

wf_status wf_layer_set_each(wf_layer layer, const wf_runs *runs, const double *values,
                            double bound) {
    return wf_layer_apply(layer, &(wf_layer_edit){set_each, runs, 0, bound, 0, values});
}
