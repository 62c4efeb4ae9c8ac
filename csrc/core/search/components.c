#include "core/search/components.h"

static void free_scratch(const wf_components *self) {
    wf_free(self->numbers);
    wf_free(self->path.items);
    wf_free(self->open.items);
    wf_free(self->roots.items);
    wf_free(self->pending.items);
    wf_free(self->crossings.items);
}

void wf_components_clear(wf_components *self) {
    free_scratch(self);
    wf_free(self->stretches.items);
    wf_free(self->list.items);
    *self = (wf_components){0};
}

static wf_status descend(wf_components *self, const wf_mover *mover, wf_index node) {
    wf_allocator *allocator = mover->graph->allocator;
    WF_TRY(WF_PUSH(allocator, &self->open, node));
    self->numbers[node] = (uint32_t)self->open.count;
    WF_TRY(WF_PUSH(allocator, &self->roots, self->numbers[node]));
    return WF_PUSH(allocator, &self->path, (wf_descent){node, wf_all_arcs(mover)});
}

/* Makes a component of the open nodes from a place on. All that it leads to are finished. */
static wf_status close_component(wf_components *self, const wf_mover *mover, uint32_t place) {
    wf_allocator *allocator = mover->graph->allocator;
    uint32_t number = (uint32_t)self->list.count;
    uint64_t rank = (uint64_t)(self->open.count - place + 1) << 32 | number;
    wf_component component = {rank, rank};
    while (self->pending.count > 0 &&
           self->numbers[self->pending.items[self->pending.count - 1].from] >= place) {
        uint32_t to = self->pending.items[--self->pending.count].to;
        component.largest_after =
            WF_MAX(component.largest_after, self->list.items[to].largest_after);
        WF_TRY(WF_PUSH(allocator, &self->crossings, (wf_crossing){number, to}));
    }
    while (self->open.count >= place) {
        self->numbers[self->open.items[--self->open.count]] =
            mover->graph->nodes.cells + 1 + number;
    }
    self->roots.count--;
    return WF_PUSH(allocator, &self->list, component);
}

/* Descends by the last node's next arc to a new node, and comes back to that arc later; or finishes
 * the node. An arc back to an open node closes a cycle, which merges all since then. */
static wf_status advance(wf_components *self, const wf_mover *mover) {
    uint32_t cells = mover->graph->nodes.cells;
    wf_descent *last = &self->path.items[self->path.count - 1];
    wf_arcs arcs = wf_arcs_of(mover, last->node, WF_LEAVING);
    arcs.left = last->left;
    for (wf_arc arc; wf_next_arc(&arcs, &arc); last->left = arcs.left) {
        uint32_t number = self->numbers[arc.there];
        if (number == 0) {
            return descend(self, mover, arc.there);
        }
        if (number > cells) {
            WF_TRY(WF_PUSH(mover->graph->allocator, &self->pending,
                           (wf_crossing){last->node, number - cells - 1}));
        }
        while (number < self->roots.items[self->roots.count - 1]) {
            self->roots.count--;
        }
    }
    uint32_t place = self->numbers[last->node];
    self->path.count--;
    return place == self->roots.items[self->roots.count - 1] ? close_component(self, mover, place)
                                                             : WF_OK;
}

/* Backward, the crossings are in topological order. */
static wf_status finish(wf_components *self, const wf_graph *graph) {
    for (size_t i = self->crossings.count; i-- > 0;) {
        const wf_component *from = &self->list.items[self->crossings.items[i].from];
        wf_component *to = &self->list.items[self->crossings.items[i].to];
        to->largest_before = WF_MAX(to->largest_before, from->largest_before);
    }
    for (uint32_t node = 0, last = 0; node < graph->nodes.cells; node++) {
        if (self->numbers[node] != 0 && self->numbers[node] != last) {
            last = self->numbers[node];
            WF_TRY(WF_PUSH(graph->allocator, &self->stretches,
                           (wf_stretch){node, last - graph->nodes.cells - 1}));
        }
    }
    free_scratch(self);
    *self = (wf_components){self->list, self->stretches, .complete = true};
    return WF_OK;
}

wf_status wf_components_work(wf_components *self, const wf_mover *mover, int64_t *effort) {
    uint32_t cells = mover->graph->nodes.cells;
    if (!self->numbers && !self->complete) {
        self->numbers = wf_alloc_zeroed(mover->graph->allocator, cells, sizeof(uint32_t));
        WF_TRY(self->numbers ? WF_OK : WF_NO_MEMORY);
    }
    while (*effort > 0 && !self->complete) {
        if (self->path.count > 0) {
            --*effort;
            WF_TRY(advance(self, mover));
        } else if (self->cursor < cells) {
            wf_index node = self->cursor++;
            *effort -= node % 8 == 0;
            WF_TRY(self->numbers[node] == 0 && wf_stands(mover, node) ? descend(self, mover, node)
                                                                      : WF_OK);
        } else {
            WF_TRY(finish(self, mover->graph));
        }
    }
    return WF_OK;
}

static const wf_component *component_of(const wf_components *self, wf_index node) {
    size_t after = 0;
    for (size_t rest = self->stretches.count; rest > 0; rest /= 2) {
        after += self->stretches.items[after + rest / 2].first <= node ? (rest + 1) / 2 : 0;
    }
    return &self->list.items[self->stretches.items[after - 1].component];
}

/* If a route leads from one to the other, all that is after the second is after the first, and all
 * that is before the first is before the second. */
bool wf_components_tell(const wf_components *self, wf_index from, wf_index to, bool *leads) {
    const wf_component *first = component_of(self, from);
    const wf_component *second = component_of(self, to);
    *leads = first == second || first->largest_after == second->largest_before;
    return *leads || first < second || first->largest_after < second->largest_after ||
           second->largest_before < first->largest_before;
}
