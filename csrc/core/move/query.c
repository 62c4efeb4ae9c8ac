#include "core/move/query.h"

#include "core/map/layers.h"

static void release(void *part) {
    wf_query *query = part;
    wf_free(query->barred.items);
    wf_free(query->allies.items);
    wf_free(query->drains.items);
    wf_free(query->extra.amounts.items);
    wf_free(query->targets.items);
    wf_free(query->start_costs.items);
    wf_free(query->hops.items);
    wf_free(query->seeds.items);
    wf_route_free(&query->route);
    wf_sheet_free(&query->sheet);
    wf_buckets_free(&query->buckets);
}

static const wf_part query_part = {sizeof(wf_query), release};

wf_query *wf_query_new(wf_workspace *workspace, wf_mover *mover) {
    wf_query *query = wf_workspace_part(workspace, &query_part);
    if (query) {
        query->workspace = workspace;
        query->mover = mover;
        query->barred.count = query->enemy_count = query->allies.count = query->drains.count = 0;
        query->targets.count = query->start_costs.count = query->extra.amounts.count = 0;
        query->extra = (wf_extra){.amounts = query->extra.amounts, .weight = 1};
        query->hops.count = query->seeds.count = 0;
        query->hook = (wf_hook){0};
        query->on_sheet = false;
        wf_route_clear(&query->route);
    }
    return query;
}

void wf_query_end(wf_query *query) {
    if (query->sheet.used > WF_SPARE_PAGES) {
        wf_sheet_trim(&query->sheet);
        wf_buckets_free(&query->buckets);
    }
    WF_TRIM(&query->buckets.far);
    WF_TRIM(&query->hops);
    WF_TRIM(&query->seeds);
}

wf_cost wf_query_least_step(const wf_query *query) {
    const wf_mover *mover = query->mover;
    wf_cost least = WF_MIN(mover->least_straight, mover->least_diagonal);
    return wf_mover_has_links(mover) ? WF_MIN_STEP_COST : least;
}

void wf_query_start_flood(wf_query *query) {
    wf_cost base = 0;
    for (size_t i = 0; i < query->seeds.count; i++) {
        base = WF_MIN(base, query->seeds.items[i].cost);
    }
    wf_buckets_start(&query->buckets, query->workspace->allocator, base,
                     wf_query_least_step(query));
    query->hops.count = 0;
}

/* Marks each cell on which a unit would cover `index`. */
static wf_status mark_covering(wf_query *query, wf_index index, unsigned marks) {
    const wf_mover *mover = query->mover;
    WF_TRY(wf_query_put(query, index, marks));
    for (size_t i = 1; i < mover->rules.footprint.count && index != WF_NOWHERE; i++) {
        wf_cell back = wf_cell_sub((wf_cell){0, 0}, mover->rules.footprint.items[i]);
        WF_TRY(wf_query_put(query, wf_index_beside(&mover->map->frame, index, back), marks));
    }
    return WF_OK;
}

static wf_status mark_enemy(wf_query *query, wf_index index) {
    const wf_mover *mover = query->mover;
    WF_TRY(wf_query_put(query, index, WF_ENEMY));
    if (mover->rules.zoc != WF_ZOC_NONE) {
        wf_index zone[WF_MAX_DIRECTIONS];
        wf_mover_neighbors(mover, index, zone);
        for (unsigned rest = mover->directions; rest; rest &= rest - 1) {
            WF_TRY(mark_covering(query, zone[wf_lowest_bit(rest)], WF_IN_ZONE));
        }
    }
    return WF_OK;
}

static wf_status mark_list(wf_query *query, const wf_indices *list, unsigned marks,
                           size_t enemy_count) {
    for (size_t i = 0; i < list->count; i++) {
        wf_index index = list->items[i];
        if (!(wf_sheet_marks(&query->sheet, index) & WF_EXEMPT)) {
            WF_TRY(mark_covering(query, index, marks));
            WF_TRY(i < enemy_count ? mark_enemy(query, index) : WF_OK);
        }
    }
    query->workspace->work += (list->count + enemy_count) * query->mover->rules.footprint.count;
    return WF_OK;
}

wf_status wf_query_mark(wf_query *query, const wf_index *exempt, size_t exempt_count) {
    const wf_rules *rules = &query->mover->rules;
    const wf_map *map = query->mover->map;
    query->extra_layer = query->extra.layer.bytes ? wf_map_layer(map, query->extra.layer) : NULL;
    WF_TRY(wf_sheet_start(&query->sheet, query->workspace->allocator, &map->frame));
    for (size_t i = 0; i < exempt_count; i++) {
        for (size_t n = 0; n < rules->footprint.count; n++) {
            wf_index covered = wf_index_beside(&map->frame, exempt[i], rules->footprint.items[n]);
            WF_TRY(wf_query_put(query, covered, WF_EXEMPT));
        }
    }
    query->workspace->work += exempt_count * rules->footprint.count;
    WF_TRY(mark_list(query, &query->barred, WF_BARRED, query->enemy_count));
    WF_TRY(mark_list(query, &query->allies, WF_SHARED, 0));
    return mark_list(query, &query->drains, WF_DRAINS, 0);
}
