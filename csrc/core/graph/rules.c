#include "core/graph/rules.h"

#include <stdlib.h>
#include <string.h>

#include "core/grid/cell.h"
#include "core/grid/line.h"

/* Makes room for one more kind, so that adding it cannot fail. */
static wf_status reserve_kind(wf_allocator *allocator, wf_rules *rules) {
    WF_TRY(WF_RESERVE(allocator, &rules->points, rules->points.count + 1));
    return WF_RESERVE(allocator, &rules->matches, rules->matches.count + 2 * rules->words);
}

static void add_kind(wf_rules *rules) {
    rules->points.items[rules->points.count++] = WF_UNPRICED;
    for (size_t i = 0; i < 2 * rules->words; i++) {
        rules->matches.items[rules->matches.count++] = 0;
    }
}

wf_status wf_rules_init(wf_allocator *allocator, wf_rules *rules, size_t step_count) {
    rules->fallback = WF_UNPRICED;
    rules->zoc = WF_ZOC_NONE;
    rules->climb.up = rules->climb.down = WF_COST_INFINITE;
    rules->words = (step_count + 63) / 64;
    for (size_t n = 0; n < step_count; n++) {
        WF_TRY(WF_PUSH(allocator, &rules->steps, (wf_step_rule){0}));
    }
    WF_TRY(reserve_kind(allocator, rules));
    add_kind(rules);
    return wf_rules_cover(allocator, rules, (wf_cell){0, 0});
}

void wf_rules_free(wf_rules *rules) {
    wf_names_free(&rules->terrains);
    wf_names_free(&rules->overlays);
    wf_free(rules->points.items);
    wf_free(rules->steps.items);
    wf_free(rules->matches.items);
    wf_free(rules->edges.items);
    wf_free(rules->values.items);
    wf_free(rules->links.items);
    wf_free(rules->leaps.items);
    wf_free(rules->over.items);
    wf_free(rules->no_stop.items);
    wf_free(rules->footprint.items);
}

wf_status wf_rules_name_terrain(wf_allocator *allocator, wf_rules *rules, wf_text name,
                                uint32_t *kind) {
    *kind = wf_names_find(&rules->terrains, name);
    if (*kind == 0) {
        WF_TRY(reserve_kind(allocator, rules));
        WF_TRY(wf_names_add(allocator, &rules->terrains, name));
        add_kind(rules);
        *kind = wf_names_count(&rules->terrains);
    }
    return WF_OK;
}

wf_status wf_rules_mention(wf_allocator *allocator, wf_rules *rules, wf_text name,
                           wf_mention *out) {
    if (!wf_names_find(&rules->overlays, name)) {
        WF_TRY(wf_names_add(allocator, &rules->overlays, name));
    }
    *out = (wf_mention){wf_names_find(&rules->overlays, name), NULL};
    return WF_OK;
}

/* The cells after the first are kept in order, so that the order of arrival leaves no trace. */
wf_status wf_rules_cover(wf_allocator *allocator, wf_rules *rules, wf_cell cell) {
    size_t count = rules->footprint.count;
    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        wf_cell other = rules->footprint.items[i];
        if (wf_cell_equal(other, cell)) {
            return WF_OK;
        }
        at += i == 0 || other.y < cell.y || (other.y == cell.y && other.x < cell.x);
    }
    if (count == WF_MAX_FOOTPRINT) {
        return WF_TOO_LARGE;
    }
    WF_TRY(WF_PUSH(allocator, &rules->footprint, cell));
    wf_cell *cells = rules->footprint.items;
    memmove(cells + at + 1, cells + at, (count - at) * sizeof cell);
    cells[at] = cell;
    return WF_OK;
}

static wf_status insert_leap(wf_allocator *allocator, wf_rules *rules, wf_leap leap) {
    WF_TRY(rules->leaps.count < WF_MAX_LEAPS ? WF_PUSH(allocator, &rules->leaps, leap)
                                             : WF_TOO_LARGE);
    for (wf_leap *at = rules->leaps.items + rules->leaps.count - 1; at > rules->leaps.items; at--) {
        wf_cell before = at[-1].by;
        if (before.y > leap.by.y || (before.y == leap.by.y && before.x >= leap.by.x)) {
            break;
        }
        at[0] = at[-1];
        at[-1] = leap;
    }
    return WF_OK;
}

wf_status wf_rules_add_leap(wf_allocator *allocator, wf_rules *rules, wf_grid grid, wf_leap leap,
                            bool symmetric) {
    wf_cell images[2 * 6];
    for (int n = 0; n < (symmetric ? 2 * wf_side_count(grid) : 1); n++) {
        images[n] = wf_rotate(grid, n % 2 ? wf_reflect(grid, leap.by, 0) : leap.by, n / 2);
        bool is_new = true;
        for (int earlier = 0; earlier < n; earlier++) {
            is_new &= !wf_cell_equal(images[earlier], images[n]);
        }
        for (int32_t times = 1; is_new && times <= WF_MAX(leap.slide, 1); times++) {
            wf_leap added = leap;
            added.by = (wf_cell){times * images[n].x, times * images[n].y};
            added.slide = leap.slide ? times : 0;
            WF_TRY(insert_leap(allocator, rules, added));
        }
    }
    return WF_OK;
}

uint32_t wf_leap_cells(const wf_rules *rules, wf_grid grid) {
    uint32_t count = 0;
    for (size_t n = 0; n < rules->leaps.count; n++) {
        const wf_leap *leap = &rules->leaps.items[n];
        count += leap->slide || leap->over.count ? (uint32_t)wf_line_steps(grid, leap->by) : 1;
    }
    return count;
}

static wf_status append(wf_allocator *allocator, wf_bytes *out, const void *bytes, size_t count) {
    WF_TRY(WF_RESERVE(allocator, out, out->count + sizeof count + count));
    memcpy(out->items + out->count, &count, sizeof count);
    if (count > 0) {
        memcpy(out->items + out->count + sizeof count, bytes, count);
    }
    out->count += sizeof count + count;
    return WF_OK;
}

typedef struct named_kind {
    wf_text name;
    uint32_t kind;
} named_kind;

static int compare_kinds(const void *a, const void *b) {
    return wf_text_compare(((const named_kind *)a)->name, ((const named_kind *)b)->name);
}

/* The kinds that step rules name, by name, since their numbers follow the order of `pairs`. */
static wf_status describe_matches(wf_allocator *allocator, const wf_rules *rules, wf_bytes *out) {
    size_t row = 2 * rules->words * sizeof(uint64_t);
    named_kind *kinds = wf_alloc(allocator, rules->points.count, sizeof *kinds);
    size_t count = 0;
    wf_status status = kinds ? append(allocator, out, rules->matches.items, row) : WF_NO_MEMORY;
    for (uint32_t kind = 1; status == WF_OK && kind < rules->points.count; kind++) {
        uint64_t named = 0;
        for (size_t word = 0; word < 2 * rules->words; word++) {
            named |= wf_rules_matches(rules, kind, WF_FROM)[word];
        }
        kinds[count] = (named_kind){wf_names_text(&rules->terrains, kind), kind};
        count += named != 0;
    }
    if (count > 1) {
        qsort(kinds, count, sizeof *kinds, compare_kinds);
    }
    for (size_t i = 0; i < count && status == WF_OK; i++) {
        status = append(allocator, out, kinds[i].name.bytes, kinds[i].name.length);
        if (status == WF_OK) {
            status = append(allocator, out, wf_rules_matches(rules, kinds[i].kind, WF_FROM), row);
        }
    }
    wf_free(kinds);
    return status;
}

static wf_status describe_step_rule(wf_allocator *allocator, const wf_step_rule *rule,
                                    wf_bytes *out) {
    for (const wf_layer_test *test = rule->layers; test < rule->layers + 2; test++) {
        const double parts[] = {test->layer.name, test->comparison,   test->least,
                                test->most,       test->values.first, test->values.count};
        WF_TRY(append(allocator, out, parts, sizeof parts));
    }
    const double parts[] = {rule->edges.first, rule->edges.count, rule->cost,
                            rule->add,         rule->drain,       rule->forbid};
    return append(allocator, out, parts, sizeof parts);
}

static wf_status describe_leaps(wf_allocator *allocator, const wf_rules *rules, wf_bytes *out) {
    for (size_t n = 0; n < rules->leaps.count; n++) {
        const wf_leap *leap = &rules->leaps.items[n];
        const double parts[] = {leap->by.x, leap->by.y,       leap->slide,
                                leap->cost, leap->over.first, leap->over.count};
        WF_TRY(append(allocator, out, parts, sizeof parts));
    }
    for (size_t n = 0; n < rules->over.count; n++) {
        wf_text name = wf_names_text(&rules->terrains, rules->over.items[n]);
        WF_TRY(append(allocator, out, name.bytes, name.length));
    }
    return WF_OK;
}

wf_status wf_rules_describe(wf_allocator *allocator, const wf_rules *rules, wf_bytes *out) {
    const wf_climb *climb = &rules->climb;
    const double factors[] = {rules->diagonal, climb->cost, rules->pivot.back};
    const int64_t settings[] = {rules->corners,
                                rules->has_step_function,
                                rules->never_walks,
                                rules->pivot.cost,
                                rules->pivot.only_underway,
                                (int64_t)rules->leaps.count,
                                climb->layer.name,
                                climb->up,
                                climb->down,
                                wf_names_count(&rules->overlays),
                                rules->walls.first,
                                rules->walls.count,
                                (int64_t)rules->edges.count,
                                (int64_t)rules->links.count,
                                (int64_t)rules->steps.count};
    WF_TRY(append(allocator, out, factors, sizeof factors));
    WF_TRY(append(allocator, out, settings, sizeof settings));
    WF_TRY(
        append(allocator, out, rules->footprint.items, rules->footprint.count * sizeof(wf_cell)));
    for (uint32_t id = 1; id <= wf_names_count(&rules->overlays); id++) {
        wf_text name = wf_names_text(&rules->overlays, id);
        WF_TRY(append(allocator, out, name.bytes, name.length));
    }
    for (size_t n = 0; n < rules->links.count; n++) {
        WF_TRY(append(allocator, out, &rules->links.items[n].name, sizeof(uint32_t)));
    }
    for (size_t n = 0; n < rules->edges.count; n++) {
        WF_TRY(append(allocator, out, &rules->edges.items[n].name, sizeof(uint32_t)));
    }
    WF_TRY(append(allocator, out, rules->values.items, rules->values.count * sizeof(double)));
    for (size_t n = 0; n < rules->steps.count; n++) {
        WF_TRY(describe_step_rule(allocator, &rules->steps.items[n], out));
    }
    WF_TRY(describe_leaps(allocator, rules, out));
    return rules->steps.count > 0 ? describe_matches(allocator, rules, out) : WF_OK;
}
