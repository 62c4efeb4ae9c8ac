#include "core/sight/word_shadowcast.h"

static void release(void *part) {
    wf_word_scratch *self = part;
    wf_free(self->beams[0].items);
    wf_free(self->beams[1].items);
    wf_free(self->shapes);
}

static const wf_part scratch_part = {sizeof(wf_word_scratch), release};

wf_word_scratch *wf_word_scratch_for(wf_workspace *workspace, const wf_sight_query *query,
                                     int32_t deepest, size_t size) {
    wf_word_scratch *self = wf_workspace_part(workspace, &scratch_part);
    if (!self) {
        return NULL;
    }
    if (self->radius != query->radius || self->metric != query->metric) {
        self->shape_count = 0;
        self->radius = query->radius;
        self->metric = query->metric;
    }
    size_t wanted = (size_t)deepest + 1;
    if (wanted > self->shape_capacity) {
        self->shapes =
            wf_grow(workspace->allocator, self->shapes, &self->shape_capacity, wanted, size);
    }
    return wanted <= self->shape_capacity ? self : NULL;
}
