#include "core/graph/graph.h"

#include <string.h>

#include "core/grid/line.h"

/* Enough for a full journal of edits, each of which changes nine nodes. */
static size_t most_changes(const wf_map *map) {
    return 16 * WF_MAX((size_t)map->journal->mask + 1, 1024);
}

static void note_price(wf_graph *graph, wf_cost cost) {
    graph->dearest = WF_MAX(graph->dearest, cost);
    graph->judged_unit = wf_common_unit(cost, graph->judged_unit);
}

/* The byte that names a price, which is added if new. The table is hashed with linear probing. */
static uint8_t byte_for(wf_graph *graph, wf_cost cost, bool ends) {
    size_t slot = (size_t)((uint64_t)(2 * cost + ends) * UINT64_C(0x9E3779B97F4A7C15) >> 55);
    for (; graph->price_hash[slot]; slot = (slot + 1) % sizeof graph->price_hash) {
        uint8_t byte = graph->price_hash[slot];
        if (graph->key.prices[byte] == cost && graph->ends[byte] == ends) {
            return byte;
        }
    }
    note_price(graph, cost);
    if (graph->price_count + 1 == WF_ASK || cost == WF_FREE) {
        return WF_ASK;
    }
    uint8_t byte = graph->price_hash[slot] = ++graph->price_count;
    graph->key.prices[byte] = cost;
    graph->ends[byte] = ends;
    return byte;
}

/* From 0 to 4: 2 inside, else which of the lines along a border. */
static int border_place(int32_t at, int32_t size, int32_t rim) {
    if (at < rim) {
        return at;
    }
    return at < size - rim ? 2 : 5 - (size - at);
}

static uint8_t shape_of(const wf_mover *mover, wf_index index) {
    const wf_frame *frame = &mover->map->frame;
    wf_graph *graph = mover->graph;
    wf_spot spot = wf_index_spot(frame, index);
    /* A diagonal between staggered squares skips a line. */
    int32_t rim = frame->grid == WF_SQUARE && frame->offset != WF_NO_OFFSET ? 2 : 1;
    int place =
        5 * border_place(spot.y, frame->height, rim) + border_place(spot.x, frame->width, rim);
    int shape = 2 + 2 * place + wf_frame_parity(frame, spot);
    if (!(graph->shapes_known >> shape & 1)) {
        wf_index next[WF_MAX_DIRECTIONS];
        wf_mover_neighbors(mover, index, next);
        for (int rank = 0; rank < mover->degree; rank++) {
            graph->key.strides[shape][rank] =
                next[rank] == WF_NOWHERE ? 0 : (int32_t)next[rank] - (int32_t)index;
            graph->shape_ranks[shape] |= (uint8_t)((next[rank] != WF_NOWHERE) << rank);
        }
        graph->shapes_known |= UINT64_C(1) << shape;
    }
    return (uint8_t)shape;
}

/* The node that the terrain alone makes. It stands in for the judge while no rule can match, and
 * otherwise shows whether any does. */
static wf_node by_terrain(const wf_mover *mover, wf_index index) {
    wf_node node = {.shape = shape_of(mover, index), .flags = WF_JUDGED};
    if (!wf_mover_passes(mover, index)) {
        return node;
    }
    const int32_t *strides = mover->graph->key.strides[node.shape];
    wf_cost costs[WF_MAX_DIRECTIONS];
    unsigned open = 0;
    for (int rank = 0; rank < mover->degree; rank++) {
        int direction = mover->directions[rank];
        const wf_terrain_price *price = wf_price_at(mover, index + (wf_index)strides[rank]);
        costs[rank] = price->costs[mover->degree == 8 && (direction & 1)];
        /* On a wrapped map one tile across, a step can lead back to its own cell. */
        bool exists = strides[rank] ||
                      wf_frame_step(&mover->map->frame, wf_index_spot(&mover->map->frame, index),
                                    direction) != WF_NOWHERE;
        open |= (unsigned)(exists && costs[rank]) << direction;
    }
    open &= mover->degree == 8 ? wf_uncut_steps(mover->rules.corners, open) : open;
    uint8_t byte = WF_FORBIDDEN;
    for (int rank = 0; rank < mover->degree; rank++) {
        if (strides[rank] && (open >> mover->directions[rank] & 1)) {
            bool same = byte != WF_ASK && mover->graph->key.prices[byte] == costs[rank];
            node.steps[rank] = byte = same ? byte : byte_for(mover->graph, costs[rank], false);
            node.flags |= byte == WF_ASK ? WF_HAS_ASKS | WF_RULED : 0;
        }
    }
    node.flags |= WF_STANDS;
    return node;
}

static uint8_t judge(const wf_mover *mover, wf_step step) {
    wf_refusal refusal;
    if (wf_judge(mover, &step, &refusal) != WF_OK) {
        mover->graph->has_refusals = true;
        return WF_ASK;
    }
    if (step.forbidden) {
        return WF_FORBIDDEN;
    }
    return mover->rules.has_step_function ? WF_ASK
                                          : byte_for(mover->graph, step.cost, step.ends != 0);
}

static uint8_t judge_step(const wf_mover *mover, wf_index from, wf_index to, int rank) {
    return judge(mover, (wf_step){.from = from, .to = to, .direction = mover->directions[rank]});
}

/* The byte of a leap that has one end on a cell. */
static uint8_t judge_leap(const wf_mover *mover, wf_index here, wf_link_end end, uint32_t number) {
    wf_cell by = mover->rules.leaps.items[number].by;
    bool leaving = end == WF_LEAVING;
    wf_index there =
        wf_index_beside(&mover->map->frame, here, leaving ? by : wf_cell_sub((wf_cell){0, 0}, by));
    wf_step step = {leaving ? here : there, leaving ? there : here, WF_LEAPING, .number = number};
    return there == WF_NOWHERE ? WF_FORBIDDEN : judge(mover, step);
}

static void judge_leaps(const wf_mover *mover, wf_index from, uint8_t *bytes) {
    for (uint32_t n = 0; n < mover->rules.leaps.count; n++) {
        bytes[n] = judge_leap(mover, from, WF_LEAVING, n);
    }
}

/* Leaps over gaps are rare, so most nodes can be spared the slow way. */
static bool has_leaps(const wf_mover *mover, wf_index index) {
    bool any = false;
    for (uint32_t n = 0; n < mover->rules.leaps.count && !any; n++) {
        any = judge_leap(mover, index, WF_LEAVING, n) || judge_leap(mover, index, WF_ARRIVING, n);
    }
    return any;
}

/* A unit can be on passable terrain, or where a rule such as a bridge leads. */
static bool can_stand(const wf_mover *mover, wf_index index, const int32_t *strides) {
    bool stands = wf_fits(mover, index);
    for (int rank = 0; rank < mover->degree && !stands && mover->bridges; rank++) {
        wf_index from = index + (wf_index)strides[rank];
        stands = from != index && wf_map_has(mover->map, from) &&
                 judge_step(mover, from, index, mover->opposites[rank]);
    }
    return stands;
}

static bool has_links(const wf_mover *mover, wf_index index) {
    bool any = false;
    for (wf_link_end end = WF_LEAVING; end <= WF_ARRIVING && mover->graph->has_links; end++) {
        wf_arc link = {.there = WF_NOWHERE};
        while (wf_next_link(mover, index, end, &link)) {
            note_price(mover->graph, link.cost);
            any = true;
        }
    }
    return any;
}

static wf_node by_rules(const wf_mover *mover, wf_index index) {
    wf_node plain = by_terrain(mover, index);
    if (!mover->has_rules) {
        return plain;
    }
    const int32_t *strides = mover->graph->key.strides[plain.shape];
    wf_node node = {.shape = plain.shape, .flags = WF_JUDGED};
    node.flags |= can_stand(mover, index, strides) ? WF_STANDS : 0;
    node.flags |= has_links(mover, index) || has_leaps(mover, index) || mover->facing_bits > 0
                      ? WF_HAS_OTHER_ARCS
                      : 0;
    for (int rank = 0; rank < mover->degree && (node.flags & WF_STANDS); rank++) {
        if (strides[rank]) {
            uint8_t byte = judge_step(mover, index, index + (wf_index)strides[rank], rank);
            node.steps[rank] = byte;
            node.flags |= byte == WF_ASK ? WF_HAS_ASKS : 0;
            node.flags |= mover->graph->ends[byte] ? WF_HAS_ENDINGS : 0;
        }
    }
    bool ruled = (node.flags & WF_HAS_ASKS) || memcmp(&node, &plain, sizeof node) != 0;
    node.flags |= ruled ? WF_RULED : 0;
    return node;
}

static wf_node judge_node(const wf_mover *mover, wf_index index) {
    wf_node node = by_rules(mover, index);
    bool is_open = (node.flags & (WF_STANDS | WF_HAS_OTHER_ARCS | WF_HAS_ASKS)) == WF_STANDS &&
                   wf_allowed_steps(&node) == mover->graph->shape_ranks[node.shape];
    node.flags |= is_open ? WF_OPEN : 0;
    return node;
}

static void store(const wf_mover *mover, wf_index index, wf_node *slot, wf_node node) {
    wf_graph *graph = mover->graph;
    if (mover->rules.leaps.count > 0 && (node.flags & WF_STANDS)) {
        judge_leaps(mover, index, wf_pages_write(&graph->leaps, index));
    }
    graph->judged += !slot->flags;
    graph->ruled += (node.flags & WF_RULED) != 0;
    graph->ruled -= (slot->flags & WF_RULED) != 0;
    graph->has_asks |= (node.flags & WF_HAS_ASKS) != 0;
    graph->counters.judged++;
    *slot = node;
}

const wf_node *wf_graph_judge(const wf_mover *mover, wf_index index) {
    static const wf_node no_steps = {.flags = WF_JUDGED | WF_STANDS};
    wf_graph *graph = mover->graph;
    uint64_t failures = graph->allocator->failures;
    if (mover->rules.leaps.count > 0) {
        wf_pages_add(&graph->leaps, false, index);
    }
    wf_node *slot =
        graph->allocator->failures == failures ? wf_pages_write(&graph->nodes, index) : NULL;
    if (!slot || graph->allocator->failures != failures) {
        return &no_steps;
    }
    store(mover, index, slot, judge_node(mover, index));
    return slot;
}

static void survey(const wf_mover *mover) {
    wf_graph *graph = mover->graph;
    graph->plain = !mover->has_rules || (wf_graph_is_complete(graph) && graph->ruled == 0);
    graph->range = graph->plain ? mover->by_terrain : mover->by_rules;
    graph->range.most =
        graph->plain ? graph->range.most : WF_MAX(graph->range.most, graph->dearest);
    bool knows_all = wf_graph_is_complete(graph) && !graph->has_asks && mover->facing_bits == 0;
    graph->unit = WF_MAX(graph->plain ? mover->price_unit : knows_all ? graph->judged_unit : 1, 1);
    graph->least_step = WF_MIN(graph->range.least[0], graph->range.least[1]);
    graph->key.prices[WF_ASK] = graph->least_step;
    if (mover->facing_bits > 0) {
        const wf_pivot *pivot = &mover->rules.pivot;
        graph->least_step = WF_MIN(graph->least_step, pivot->cost);
        graph->range.most = WF_MAX(wf_gait_cost(pivot, WF_BACKWARD, graph->range.most),
                                   wf_gait_cost(pivot, WF_CLOCKWISE, graph->range.most));
    }
    graph->has_links = false;
    for (size_t n = 0; n < mover->rules.links.count; n++) {
        const wf_links *links = mover->rules.links.items[n].block;
        if (links && links->count > 0) {
            graph->has_links = true;
            graph->least_step = WF_MIN(graph->least_step, links->least);
        }
    }
}

bool wf_graph_complete(const wf_mover *mover, int64_t *effort) {
    wf_graph *graph = mover->graph;
    int64_t work = mover->has_rules ? 2 * (int64_t)wf_judge_work(mover) : 1;
    wf_pages_flatten(&graph->nodes);
    for (; graph->nodes.flat && *effort > 0 && !wf_graph_is_complete(graph); *effort -= work) {
        wf_node_at(mover, true, graph->next_to_judge);
        if (!wf_pages_has(&graph->nodes, graph->next_to_judge)) {
            break; /* there was no memory for its leaps */
        }
        graph->next_to_judge++;
    }
    survey(mover);
    return graph->nodes.flat && wf_graph_is_complete(graph);
}

bool wf_graph_is_true(const wf_mover *mover) {
    const wf_pages *nodes = &mover->graph->nodes;
    for (wf_index index = 0; index < nodes->cells; index++) {
        const wf_node *kept = wf_pages_read(nodes, index);
        wf_node node = kept->flags ? judge_node(mover, index) : *kept;
        uint8_t leaps[WF_MAX_LEAPS];
        size_t count = node.flags & WF_STANDS ? mover->rules.leaps.count : 0;
        if (count > 0) {
            judge_leaps(mover, index, leaps);
        }
        if (memcmp(&node, kept, sizeof node) != 0 ||
            (count > 0 && memcmp(leaps, wf_pages_read(&mover->graph->leaps, index), count) != 0)) {
            return false;
        }
    }
    return true;
}

/* Readers of `changes` that have not caught up will start afresh. */
static void forget_changes(wf_graph *graph, uint64_t unlisted) {
    graph->changes_forgotten += graph->changes.count + unlisted;
    graph->changes.count = 0;
    WF_TRIM(&graph->changes);
}

/* Forgets every node. */
static wf_status reset(const wf_mover *mover) {
    wf_graph *graph = mover->graph;
    forget_changes(graph, 1);
    uint32_t cells = wf_frame_size(&mover->map->frame);
    size_t leaps = mover->rules.leaps.count;
    WF_TRY(leaps > 0 ? wf_pages_start(&graph->leaps, graph->allocator, cells, leaps, 0) : WF_OK);
    WF_TRY(wf_pages_start(&graph->nodes, graph->allocator, cells, sizeof(wf_node), 0));
    memset(graph->price_hash, 0, sizeof graph->price_hash);
    graph->key.prices[WF_FORBIDDEN] = WF_FORBIDDEN_PRICE;
    graph->judged = graph->ruled = graph->next_to_judge = graph->price_count = 0;
    graph->has_asks = graph->has_refusals = false;
    graph->dearest = graph->judged_unit = 0;
    return WF_OK;
}

/* Lists in `changes` each judged node on which a unit would cover this cell. */
static wf_status mark_covering(const wf_mover *mover, wf_index cell) {
    wf_graph *graph = mover->graph;
    for (size_t n = 0; n < mover->rules.footprint.count && cell != WF_NOWHERE; n++) {
        wf_index index = wf_covering(mover, cell, n);
        if (index == WF_NOWHERE || !wf_pages_has(&graph->nodes, index)) {
            continue;
        }
        wf_node *node = wf_pages_write(&graph->nodes, index);
        if (!(node->flags & WF_STALE)) {
            WF_TRY(WF_PUSH(graph->allocator, &graph->changes, (wf_change){index, true}));
        }
        node->flags |= WF_STALE;
    }
    return WF_OK;
}

/* Lists the nodes whose steps, or leaps at either end, an edit of this cell can change. */
static wf_status mark_stale(const wf_mover *mover, wf_index edited) {
    const wf_frame *frame = &mover->map->frame;
    wf_index near[WF_MAX_DIRECTIONS + 1];
    wf_mover_neighbors(mover, edited, near);
    near[mover->degree] = edited;
    for (int i = 0; i <= mover->degree; i++) {
        WF_TRY(mark_covering(mover, near[i]));
    }
    for (size_t n = 0; n < mover->rules.leaps.count; n++) {
        const wf_leap *leap = &mover->rules.leaps.items[n];
        int32_t steps = wf_line_steps(frame->grid, leap->by);
        for (int32_t step = 0; step <= steps; step += leap->slide || leap->over.count ? 1 : steps) {
            wf_cell back = wf_cell_sub((wf_cell){0, 0}, wf_line_cell(frame->grid, leap->by, step));
            WF_TRY(mark_covering(mover, wf_index_beside(frame, edited, back)));
            WF_TRY(
                mark_covering(mover, wf_index_beside(frame, edited, wf_cell_add(back, leap->by))));
        }
    }
    return WF_OK;
}

/* WF_TOO_LARGE if a journal has lost edits that the graph has not seen, or its name was freed; or
 * if following the edits along leaps would take longer than judging anew. */
static wf_status read_journals(const wf_mover *mover) {
    wf_status status = mover->graph->nodes.items ? WF_OK : WF_TOO_LARGE;
    for (size_t n = 0; n < mover->journals.count; n++) {
        const wf_journal *journal = mover->journals.items[n];
        uint64_t *read = &mover->graph->journals_read[n];
        if (journal ? !wf_journal_holds(journal, *read) ||
                          (mover->leap_cells > 0 && journal->count - *read > mover->graph->judged)
                    : *read > 0) {
            status = WF_TOO_LARGE;
        }
        for (; journal && status == WF_OK && *read < journal->count; ++*read) {
            status = mark_stale(mover, wf_journal_at(journal, *read));
        }
        *read = journal ? journal->count : 0;
    }
    return status;
}

/* Judges the stale nodes anew, and leaves listed those that have changed or cannot show it. */
static void judge_stale(const wf_mover *mover, size_t first) {
    wf_graph *graph = mover->graph;
    size_t end = graph->changes.count;
    graph->changes.count = first;
    for (size_t i = first; i < end; i++) {
        wf_index index = graph->changes.items[i].node;
        wf_node node = judge_node(mover, index);
        wf_node *slot = wf_pages_write(&graph->nodes, index);
        slot->flags ^= WF_STALE;
        bool cheaper = (node.flags & (WF_HAS_OTHER_ARCS | WF_HAS_ASKS)) ||
                       (node.flags & ~slot->flags & WF_STANDS) || (slot->flags & WF_HAS_ASKS);
        for (int rank = 0; rank < mover->degree; rank++) {
            cheaper |= graph->key.prices[node.steps[rank]] < graph->key.prices[slot->steps[rank]];
        }
        /* Landmarks also read the heights that cost points to climb. */
        if (cheaper || memcmp(slot, &node, sizeof node) != 0 || mover->rules.climb.cost > 0) {
            graph->changes.items[graph->changes.count++] = (wf_change){index, cheaper};
        }
        store(mover, index, slot, node);
    }
}

wf_status wf_graph_update(const wf_mover *mover) {
    wf_graph *graph = mover->graph;
    if (graph->nodes.items && graph->edits_seen == mover->map->edits) {
        return WF_OK;
    }
    if (graph->changes.count > most_changes(mover->map)) {
        forget_changes(graph, 0);
    }
    size_t first = graph->changes.count;
    survey(mover);
    if (read_journals(mover) == WF_OK) {
        judge_stale(mover, first);
    } else {
        WF_TRY(reset(mover));
    }
    survey(mover);
    graph->edits_seen = mover->map->edits;
    return WF_OK;
}
