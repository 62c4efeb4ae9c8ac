/* Away from the border a neighbor is at a fixed distance in index, so a row is a stencil loop that
 * the compiler can vectorize. The *rim*, the cells near the border, goes by
 * wf_frame_neighbors, which handles seams. */
#include "core/map/neighborhood.h"

#include <string.h>

/* Kept from call to call: fresh pages from the system would cost more than all the arithmetic. */
typedef struct buffers {
    WF_VECTOR(uint8_t) members;
    WF_VECTOR(double) results;
} buffers;

static void release(void *part) {
    wf_free(((buffers *)part)->members.items);
    wf_free(((buffers *)part)->results.items);
}

static const wf_part buffers_part = {sizeof(buffers), release};

typedef struct stencil {
    buffers *kept;
    const wf_frame *frame;
    int stride, degree;
    int32_t rim, offsets[2][WF_MAX_DIRECTIONS]; /* by parity, then neighbor */
    /* 1 for each member and else 0, for all tiles in `span`. */
    uint8_t *members;
    wf_run span;
    /* For diffusion; NULL for counting. */
    const double *old;
    double share;
} stencil;

/* Prepares the stencil for computing the cells of one run. */
static wf_status start(stencil *self, wf_workspace *workspace, const wf_runs *members,
                       wf_run cells) {
    const wf_frame *frame = self->frame;
    self->rim = wf_frame_strides(frame, self->offsets);
    self->degree = wf_direction_count(frame->grid) / self->stride;
    for (int n = 0, direction = 0; n < self->degree; n++, direction += self->stride) {
        self->offsets[0][n] = self->offsets[0][direction];
        self->offsets[1][n] = self->offsets[1][direction];
    }
    uint32_t margin = 2 * (uint32_t)frame->width + 2;
    self->span = (wf_run){WF_MAX(cells.first, margin) - margin,
                          WF_MIN(cells.end + margin, wf_frame_size(frame))};
    size_t length = self->span.end - self->span.first;
    self->kept = wf_workspace_part(workspace, &buffers_part);
    WF_TRY(self->kept ? WF_RESERVE(workspace->allocator, &self->kept->members, length + 16)
                      : WF_NO_MEMORY);
    self->members = memset(self->kept->members.items, 0, length + 16);
    for (size_t n = 0; n < members->count; n++) {
        /* A memset of constant size is inlined. What it writes past the run is cleared again. */
        uint8_t *end = self->members + (members->items[n].end - self->span.first);
        for (uint8_t *at = self->members + (members->items[n].first - self->span.first); at < end;
             at += 16) {
            memset(at, 1, 16);
        }
        memset(end, 0, 16);
    }
    return WF_OK;
}

static wf_status finish(wf_workspace *workspace, wf_status status) {
    if (workspace->memory_capped) {
        wf_workspace_drop(workspace, &buffers_part);
    }
    return status;
}

static double on_rim(const stencil *self, wf_spot spot) {
    wf_index neighbors[WF_MAX_DIRECTIONS];
    int count = wf_frame_neighbors(self->frame, spot, self->stride, neighbors);
    double own = self->old ? self->old[wf_spot_index(self->frame, spot)] : 0;
    double sum = 0;
    for (const wf_index *next = neighbors; next < neighbors + count; next++) {
        if (*next >= self->span.first && *next < self->span.end &&
            self->members[*next - self->span.first]) {
            sum += self->old ? self->old[*next] - own : 1;
        }
    }
    return self->old ? own + self->share * sum : sum;
}

/* Computes every `step`th of `count` cells from `first` on, which have one parity. */
WF_INLINE void inside(const stencil *self, int degree, ptrdiff_t step, int parity, wf_index first,
                      ptrdiff_t count, double *restrict out) {
    const uint8_t *members = self->members + (first - self->span.first);
    ptrdiff_t offsets[WF_MAX_DIRECTIONS];
    for (int n = 0; n < degree; n++) {
        offsets[n] = self->offsets[parity][n];
    }
    if (!self->old) {
        for (ptrdiff_t i = 0; i < count; i += step) {
            uint8_t sum = 0;
            WF_UNROLL
            for (int n = 0; n < degree; n++) {
                sum = (uint8_t)(sum + members[i + offsets[n]]);
            }
            out[i] = sum;
        }
        return;
    }
    const double *old = self->old + first;
    double share = self->share;
    for (ptrdiff_t i = 0; i < count; i += step) {
        static const double weights[] = {0, 1}; /* quicker than converting, or than a branch */
        double sum = 0;
        WF_UNROLL
        for (int n = 0; n < degree; n++) {
            sum += weights[members[i + offsets[n]]] * (old[i + offsets[n]] - old[i]);
        }
        out[i] = old[i] + share * sum;
    }
}

/* Computes `count` cells of one row, none of them on the rim. */
static void along_row(const stencil *self, wf_spot spot, int32_t count, double *out) {
    wf_index first = wf_spot_index(self->frame, spot);
    int parity = wf_frame_parity(self->frame, spot);
    if (wf_shifts_columns(self->frame->offset) && self->degree == 6) {
        inside(self, 6, 2, parity, first, count, out);
        inside(self, 6, 2, !parity, first + 1, count - 1, out + 1);
    } else if (wf_shifts_columns(self->frame->offset)) {
        inside(self, self->degree, 2, parity, first, count, out);
        inside(self, self->degree, 2, !parity, first + 1, count - 1, out + 1);
    } else if (self->degree == 4) {
        inside(self, 4, 1, parity, first, count, out);
    } else if (self->degree == 6) {
        inside(self, 6, 1, parity, first, count, out);
    } else {
        inside(self, 8, 1, parity, first, count, out);
    }
}

static void compute(const stencil *self, wf_run run, double *out) {
    const wf_frame *frame = self->frame;
    wf_spot spot = wf_index_spot(frame, run.first);
    for (int32_t left = (int32_t)(run.end - run.first); left > 0;) {
        int32_t count = WF_MIN(left, frame->width - self->rim - spot.x);
        if (count <= 0 || spot.x < self->rim || spot.y < self->rim ||
            spot.y >= frame->height - self->rim) {
            count = 1;
            *out = on_rim(self, spot);
        } else {
            along_row(self, spot, count, out);
        }
        out += count;
        left -= count;
        spot.x += count;
        spot = spot.x == frame->width ? (wf_spot){0, spot.y + 1} : spot;
    }
}

static void count(const wf_layer_edit *edit, double *values, wf_run run, uint32_t position) {
    (void)position;
    compute(edit->source, run, values);
}

wf_status wf_layer_count_neighbors(wf_workspace *workspace, wf_layer layer, const wf_runs *runs,
                                   int stride) {
    stencil self = {.frame = &layer.map->frame, .stride = stride};
    WF_TRY(start(&self, workspace, runs, (wf_run){0, wf_frame_size(self.frame)}));
    wf_layer_edit edit = {count, NULL, 0, WF_MAX_DIRECTIONS, 0, &self};
    return finish(workspace, wf_layer_apply(layer, &edit));
}

wf_status wf_layer_diffuse(wf_workspace *workspace, wf_layer layer, const wf_runs *runs,
                           double rate) {
    const wf_frame *frame = &layer.map->frame;
    stencil self = {.frame = frame, .stride = wf_side_stride(frame->grid)};
    self.old = wf_layer_values(layer);
    if (!self.old || runs->count == 0) {
        return WF_OK;
    }
    wf_run cells = {runs->items[0].first, runs->items[runs->count - 1].end};
    WF_TRY(start(&self, workspace, runs, cells));
    self.share = rate / self.degree;
    size_t size = wf_runs_size(runs);
    WF_TRY(WF_RESERVE(workspace->allocator, &self.kept->results, size));
    double *out = self.kept->results.items;
    for (const wf_run *run = runs->items; run < runs->items + runs->count; run++) {
        compute(&self, *run, out);
        out += run->end - run->first;
    }
    /* A result is a weighted mean of old values, but for rounding. */
    double bound = wf_layer_bound(layer) * 1.001;
    return finish(workspace, wf_layer_set_each(layer, runs, self.kept->results.items, bound));
}
