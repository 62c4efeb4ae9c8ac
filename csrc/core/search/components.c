#include "core/search/components.h"

static void free_stacks(const wf_components *self) {
    wf_free(self->path.items);
    wf_free(self->open.items);
    wf_free(self->roots.items);
}

void wf_components_clear(wf_components *self) {
    free_stacks(self);
    wf_free(self->numbers);
    *self = (wf_components){0};
}

static wf_status descend(wf_components *self, const wf_mover *mover, wf_index node) {
    wf_allocator *allocator = mover->graph->allocator;
    WF_TRY(WF_PUSH(allocator, &self->open, node));
    self->numbers[node] = (uint32_t)self->open.count;
    WF_TRY(WF_PUSH(allocator, &self->roots, self->numbers[node]));
    return WF_PUSH(allocator, &self->path, (wf_descent){node, wf_all_arcs(mover)});
}

/* Descends by the last node's next arc to a new node, or finishes it. An arc back to an open node
 * closes a cycle, which merges all since then. Components are numbered above every place. */
static wf_status advance(wf_components *self, const wf_mover *mover) {
    wf_descent *last = &self->path.items[self->path.count - 1];
    wf_arcs arcs = wf_arcs_of(mover, last->node, WF_LEAVING);
    arcs.left = last->left;
    for (wf_arc arc; wf_next_arc(&arcs, &arc);) {
        uint32_t number = self->numbers[arc.there];
        if (number == 0) {
            last->left = arcs.left;
            return descend(self, mover, arc.there);
        }
        while (number < self->roots.items[self->roots.count - 1]) {
            self->roots.count--;
        }
    }
    uint32_t place = self->numbers[last->node];
    self->path.count--;
    if (place == self->roots.items[self->roots.count - 1]) {
        self->roots.count--;
        uint32_t number = mover->graph->nodes.cells + ++self->count;
        while (self->open.count >= place) {
            self->numbers[self->open.items[--self->open.count]] = number;
        }
    }
    return WF_OK;
}

wf_status wf_components_work(wf_components *self, const wf_mover *mover, int64_t *effort) {
    uint32_t cells = mover->graph->nodes.cells;
    if (!self->numbers) {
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
            free_stacks(self);
            *self = (wf_components){self->numbers, .complete = true};
        }
    }
    return WF_OK;
}
