#include "core/search/pocket.h"

enum {
    RUN_SPEED = 32 /* cells of a run that count as one node of the budget */
};

wf_status wf_pocket_start(wf_pocket *pocket, wf_query *query, wf_cost dearest, int64_t budget) {
    *pocket = (wf_pocket){query, dearest, pocket->seeds, 0, budget};
    pocket->seeds.count = 0;
    return wf_query_start_numbers(query, &query->mover->map->frame);
}

static wf_status add_seed(wf_pocket *pocket, wf_index node) {
    return WF_PUSH(pocket->query->workspace->allocator, &pocket->seeds, node);
}

/* In doubt an arc counts as open: the game's function is not asked, and no cost is refused. */
static bool may_be_taken(const wf_pocket *pocket, const wf_arcs *arcs, wf_arc arc) {
    wf_around *around = &pocket->query->around;
    if (wf_marks_at(around, wf_cell_of(arcs->mover, arc.there)) & WF_BARRED) {
        return false;
    }
    return around->function.call || wf_price_arc(around, arcs, &arc) != WF_OK ||
           (arc.cost > 0 && arc.cost <= pocket->dearest);
}

/* Whether a cell is a neighbor of the next in its row, and only marks can forbid a step that the
 * graph allows. */
static bool has_runs(const wf_pocket *pocket) {
    const wf_around *around = &pocket->query->around;
    const wf_graph *graph = around->mover->graph;
    const wf_frame *frame = &around->mover->map->frame;
    return graph->nodes.flat && around->mover->facing_bits == 0 &&
           (frame->grid == WF_HEX || frame->offset == WF_NO_OFFSET) &&
           (pocket->dearest == WF_COST_INFINITE ||
            (graph->dearest <= pocket->dearest && !around->has_extra && around->free_bits == 0));
}

/* Whether a cell and those above and below it have no marks, and all their steps. */
WF_INLINE bool is_open_column(const wf_around *around, const wf_node *nodes, wf_index width,
                              wf_index cell) {
    return nodes[cell].shape / 2 == WF_INNER_SHAPE / 2 &&
           (nodes[cell - width].flags & nodes[cell].flags & nodes[cell + width].flags & WF_OPEN) &&
           !((wf_marks_at(around, cell - width) | wf_marks_at(around, cell) |
              wf_marks_at(around, cell + width)) &
             WF_REPRICES);
}

/* A scanline fill: takes in the cells to one side of a node for as long as all around them is open,
 * and seeds the next. The rows above and below are filled from the node's own seeds. */
static wf_status fill_run(wf_pocket *pocket, wf_index node, wf_index side) {
    wf_query *query = pocket->query;
    const wf_around *around = &query->around;
    const wf_node *nodes = query->mover->graph->nodes.items;
    const wf_index width = (wf_index)query->mover->map->frame.width;
    wf_index cell = node + side;
    if (!is_open_column(around, nodes, width, node) ||
        !is_open_column(around, nodes, width, cell)) {
        return WF_OK;
    }
    for (uint32_t page = WF_NOWHERE; page != cell / WF_PAGE_SIZE;) {
        page = cell / WF_PAGE_SIZE;
        const uint64_t known = wf_pages_members(&query->numbers, page);
        uint64_t run = 0;
        for (; cell / WF_PAGE_SIZE == page && !(known & wf_page_bit(cell)) &&
               is_open_column(around, nodes, width, cell + side);
             cell += side) {
            run |= wf_page_bit(cell);
        }
        if (run & wf_pages_members(&query->costs, page)) {
            return WF_NO_ANSWER;
        }
        if (run) {
            size_t at = wf_pages_add(&query->numbers, false, cell - side);
            query->numbers.members[at / WF_PAGE_SIZE] |= run;
            pocket->budget -= (int64_t)wf_count_bits(run) / RUN_SPEED;
        }
    }
    return add_seed(pocket, cell);
}

static wf_status take_in(wf_pocket *pocket, wf_index node) {
    wf_query *query = pocket->query;
    if (--pocket->budget < 0 || wf_pages_has(&query->costs, node)) {
        return WF_NO_ANSWER;
    }
    wf_pages_add(&query->numbers, false, node);
    if (has_runs(pocket)) {
        WF_TRY(fill_run(pocket, node, 1));
        WF_TRY(fill_run(pocket, node, (wf_index)-1));
    }
    wf_arcs arcs = wf_arcs_of(query->mover, node, WF_ARRIVING);
    arcs.starts = &query->costs;
    for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
        if (!wf_pages_has(&query->numbers, arc.there) && may_be_taken(pocket, &arcs, arc)) {
            WF_TRY(add_seed(pocket, arc.there));
        }
    }
    return WF_OK;
}

wf_status wf_pocket_fill(wf_pocket *pocket) {
    wf_query *query = pocket->query;
    int64_t before = pocket->budget;
    wf_status status = WF_OK;
    while (status == WF_OK && pocket->done < pocket->seeds.count) {
        wf_index node = pocket->seeds.items[pocket->done++];
        status = wf_pages_has(&query->numbers, node) ? WF_OK : take_in(pocket, node);
    }
    query->workspace->work += (uint64_t)(before - pocket->budget);
    return status;
}
