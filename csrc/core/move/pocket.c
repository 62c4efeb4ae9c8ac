#include "core/move/pocket.h"

#include "core/move/ways.h"

/* These give WF_NO_ANSWER on meeting the search, and when the budget is used up. */
static wf_status seal(wf_pocket *pocket, wf_index index) {
    wf_query *query = pocket->query;
    const wf_page *page = wf_sheet_find(&query->sheet, index);
    if (page && page->way[index % WF_PAGE_SIZE]) {
        return WF_NO_ANSWER;
    }
    if (wf_sheet_marks(&query->sheet, index) & (WF_SEALED | WF_BARRED)) {
        return WF_OK;
    }
    WF_TRY(--pocket->budget < 0 ? WF_NO_ANSWER : wf_query_put(query, index, WF_SEALED));
    return WF_PUSH(query->workspace->allocator, &pocket->cells, index);
}

static wf_status seal_ball(wf_pocket *pocket, wf_cell center, int64_t radius) {
    const wf_mover *mover = pocket->query->mover;
    pocket->budget -= 1 + radius * radius / 8;
    for (int32_t y = (int32_t)-radius; y <= radius && pocket->budget >= 0; y++) {
        for (int32_t x = (int32_t)-radius; x <= radius; x++) {
            wf_index index =
                wf_cell_index(&mover->map->frame, wf_cell_add(center, (wf_cell){x, y}));
            if (index != WF_NOWHERE && wf_open_steps(mover, (wf_cell){x, y}) <= radius) {
                WF_TRY(seal(pocket, index));
            }
        }
    }
    return pocket->budget < 0 ? WF_NO_ANSWER : WF_OK;
}

/* In doubt a step counts as open: the game's function is not asked, and no cost is refused. */
static bool may_be_taken(const wf_pocket *pocket, wf_step *step) {
    wf_query *query = pocket->query;
    if (query->hook.call) {
        return wf_step_judge_ground(query, step) != WF_OK || !step->forbidden;
    }
    return wf_step_judge(query, step) != WF_OK ||
           (!step->forbidden && step->cost <= pocket->dearest);
}

static wf_status seal_all(wf_pocket *pocket, int64_t near, size_t *done) {
    for (size_t i = 0; i < pocket->goals->tree.count; i++) {
        WF_TRY(seal_ball(pocket, pocket->goals->tree.items[i].cell, near));
    }
    for (; *done < pocket->cells.count; ++*done) {
        wf_ways ways;
        wf_step step = {0};
        wf_ways_start(&ways, pocket->query, pocket->cells.items[*done], WF_ARRIVING);
        while (wf_ways_next(&ways, &step)) {
            WF_TRY(may_be_taken(pocket, &step) ? seal(pocket, step.from) : WF_OK);
        }
    }
    return WF_OK;
}

wf_status wf_pocket_widen(wf_pocket *pocket, int64_t most, int64_t *near) {
    wf_status status = WF_OK;
    pocket->cells.count = 0;
    for (size_t done = 0; status == WF_OK && *near <= most; *near += status == WF_OK) {
        status = seal_all(pocket, *near, &done);
    }
    for (size_t i = 0; i < pocket->cells.count; i++) {
        wf_index index = pocket->cells.items[i];
        wf_sheet_find(&pocket->query->sheet, index)->marks[index % WF_PAGE_SIZE] ^= WF_SEALED;
    }
    return status == WF_NO_ANSWER ? WF_OK : status;
}
