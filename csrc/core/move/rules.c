#include "core/move/rules.h"

#include <string.h>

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
    wf_free(rules->links.items);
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
