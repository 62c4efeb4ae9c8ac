#include "core/search/straighten.h"

#include <string.h>

#include "core/grid/line.h"

enum {
    MOST_KINDS = 3,  /* of step in a stretch, in which no two are more than a right angle apart */
    FIRST_TRY = 16,  /* steps */
    MOST_TRIED = 16, /* steps for each of the route, past which corners are no longer refined */
};

/* A cell of the route, and the step onto it. */
typedef struct stop {
    wf_cost cost;
    wf_index cell;
    int rank; /* WF_LINKED for a link */
} stop;

/* How the unit stands on a cell of a route that is counted in turns. */
typedef struct standing {
    wf_cost spent, left; /* in this turn */
    wf_cost paid;        /* for the earlier ones, as reported */
    int32_t turn;
    bool ended;
} standing;

typedef struct straightener {
    const wf_step_source *source;
    size_t last; /* the position of the route's end */
    /* By position: the route, and the line that is being tried. Without turns, no standings. */
    stop *stops, *line;
    standing *standings, *line_standings;
    size_t *corners; /* a stack of positions */
    size_t tried;    /* steps */
    wf_cell vectors[WF_MAX_DIRECTIONS];
    unsigned opposed[WF_LINKED + 1]; /* by rank, a bit for each that is over a right angle away */
} straightener;

/* The steps of one direction that a line has yet to take. */
typedef struct kind {
    int rank;
    size_t count;
    wf_cost cheapest; /* in the stretch */
    int64_t drift;    /* from the line, as a cross product */
} kind;

typedef struct stretch {
    kind kinds[MOST_KINDS];
    int count;
    wf_cost slack;        /* what its steps cost beyond the cheapest of their kinds */
    int64_t drift, width; /* how far the line is off its course, and how far one cell is */
    size_t last;
} stretch;

static stretch sum_up(const straightener *self, size_t first, size_t last) {
    size_t counts[WF_MAX_DIRECTIONS] = {0};
    wf_cost cheapest[WF_MAX_DIRECTIONS];
    stretch sum = {.last = last};
    for (int rank = 0; rank < WF_MAX_DIRECTIONS; rank++) {
        cheapest[rank] = WF_COST_INFINITE;
    }
    for (const stop *at = self->stops + first + 1; at <= self->stops + last; at++) {
        counts[at->rank]++;
        cheapest[at->rank] = WF_MIN(cheapest[at->rank], at->cost);
        sum.slack += at->cost;
    }
    wf_cell delta = {0, 0};
    for (int rank = 0; rank < self->source->degree; rank++) {
        if (counts[rank] > 0) {
            sum.kinds[sum.count++] = (kind){rank, counts[rank], cheapest[rank], 0};
            sum.slack -= (wf_cost)counts[rank] * cheapest[rank];
            delta.x += (int32_t)counts[rank] * self->vectors[rank].x;
            delta.y += (int32_t)counts[rank] * self->vectors[rank].y;
        }
    }
    for (int i = 0; i < sum.count; i++) {
        sum.kinds[i].drift = wf_cross(delta, self->vectors[sum.kinds[i].rank]);
    }
    wf_grid grid = self->source->frame->grid;
    double square = (double)wf_dot(grid, delta, delta);
    sum.width = (int64_t)sqrt(grid == WF_HEX ? 2 * square / 3 : square / 2);
    return sum;
}

/* Takes a step in this turn, or else in the next. False if neither can pay for it. */
static bool pass_time(const wf_step_source *source, wf_index from, wf_arc arc, standing *now) {
    const wf_turn *turn = &source->turns[now->turn > 1];
    if (now->ended || !wf_turn_affords(turn, now->spent, arc.cost)) {
        *now = (standing){.paid = now->paid + wf_reported(now->spent, turn->rounding),
                          .turn = now->turn + 1};
        turn = &source->turns[1];
        if (!source->may_wait || !source->may_wait(source->context, from) ||
            !wf_turn_affords(turn, 0, arc.cost)) {
            return false;
        }
    }
    now->spent += arc.cost;
    now->ended = arc.ends;
    now->left = arc.ends ? 0 : wf_turn_left(turn, now->spent);
    return true;
}

/* Whether the rest of a route that stood as `old` can follow. */
static bool can_replace(const standing *now, const standing *old) {
    return now->turn == old->turn && now->spent == old->spent && now->left == old->left &&
           now->paid == old->paid && (old->ended || !now->ended);
}

/* The kind that keeps nearest to the line, of those without a bit in `refused`; NULL if none keeps
 * within one cell. */
static inline kind *nearest_kind(stretch *rest, unsigned refused) {
    kind *nearest = NULL;
    int64_t least = rest->width + 1;
    for (kind *each = rest->kinds; each < rest->kinds + rest->count; each++) {
        int64_t drift = WF_MAX(rest->drift + each->drift, -(rest->drift + each->drift));
        if (drift < least && each->count > 0 && !(refused >> each->rank & 1)) {
            nearest = each;
            least = drift;
        }
    }
    return nearest;
}

/* Adds the cell after position `at` to the line, or gives WF_NO_ANSWER. */
static inline wf_status add_step(straightener *self, stretch *rest, size_t at) {
    const wf_step_source *source = self->source;
    wf_index from = self->line[at].cell;
    unsigned refused = 0;
    for (kind *next; (next = nearest_kind(rest, refused)); refused |= 1U << next->rank) {
        wf_arc arc;
        WF_TRY(source->step(source->context, from, next->rank, &arc));
        if (arc.cost == 0 || arc.cost - next->cheapest > rest->slack) {
            continue;
        }
        if (self->standings) {
            standing *now = &self->line_standings[at + 1];
            *now = now[-1];
            if (!pass_time(source, from, arc, now) ||
                now->turn > self->standings[rest->last].turn) {
                continue;
            }
        }
        self->line[at + 1] = (stop){arc.cost, arc.there, next->rank};
        rest->slack -= arc.cost - next->cheapest;
        rest->drift += next->drift;
        next->count--;
        return WF_OK;
    }
    return WF_NO_ANSWER;
}

/* Makes a stretch a line, as in Bresenham's algorithm; or gives WF_NO_ANSWER, and in `stuck` the
 * position that the line got to. */
static wf_status try_line(straightener *self, size_t first, size_t last, size_t *stuck) {
    stretch rest = sum_up(self, first, last);
    self->tried += last - first;
    if (rest.count < 2) {
        return WF_OK;
    }
    self->line[first] = self->stops[first];
    if (self->standings) {
        self->line_standings[first] = self->standings[first];
    }
    for (size_t at = first; at < last; at++) {
        *stuck = at;
        WF_TRY(add_step(self, &rest, at));
    }
    if (rest.slack != 0 ||
        (self->standings && !can_replace(&self->line_standings[last], &self->standings[last]))) {
        return WF_NO_ANSWER;
    }
    memcpy(self->stops + first, self->line + first, (last - first + 1) * sizeof(stop));
    if (self->standings) {
        memcpy(self->standings + first, self->line_standings + first,
               (last - first) * sizeof(standing));
    }
    return WF_OK;
}

/* How far toward `last` the route goes without a link, and without turning back. */
static size_t end_of_stretch(const straightener *self, size_t first, size_t last) {
    unsigned barred = 1U << WF_LINKED;
    for (; first < last && !(barred >> self->stops[first + 1].rank & 1); first++) {
        barred |= self->opposed[self->stops[first + 1].rank];
    }
    return first;
}

/* Extends the line from `first` to `*good` as far as it can go, by galloping and then halving.
 * `corner` is where the route has to bend: beside whatever stops a longer line. */
static wf_status extend_line(straightener *self, size_t first, size_t *good, size_t *corner) {
    size_t bad = SIZE_MAX;
    while (*good < self->last && *good + 1 < bad) {
        size_t wanted =
            bad < SIZE_MAX ? (*good + bad) / 2 : *good + 2 * (*good - first) + FIRST_TRY;
        size_t end = end_of_stretch(self, first, WF_MIN(wanted, self->last));
        if (end == *good) {
            unsigned opposed = self->opposed[self->stops[end + 1].rank];
            for (*corner = end; opposed && !(opposed >> self->stops[*corner].rank & 1);) {
                --*corner;
            }
            return WF_OK;
        }
        size_t stuck = first;
        wf_status status = try_line(self, first, end, &stuck);
        WF_TRY(status == WF_NO_ANSWER ? WF_OK : status);
        *(status == WF_OK ? good : &bad) = end;
        *corner = status == WF_OK ? *corner : WF_MAX(stuck, first + 1);
    }
    *corner = *good == self->last ? *good : WF_MIN(*corner, *good);
    return WF_OK;
}

static bool may_refine(const straightener *self, size_t done) {
    return self->tried <= MOST_TRIED * (done + FIRST_TRY);
}

/* Drops the latest corner for as long as the one before it has a line to `next`. */
static wf_status drop_corners(straightener *self, size_t *count, size_t next) {
    for (size_t stuck = 0; *count > 1 && may_refine(self, next); --*count) {
        size_t first = self->corners[*count - 2];
        wf_status status = end_of_stretch(self, first, next) == next
                               ? try_line(self, first, next, &stuck)
                               : WF_NO_ANSWER;
        if (status != WF_OK) {
            return status == WF_NO_ANSWER ? WF_OK : status;
        }
    }
    return WF_OK;
}

static wf_status pull_string(straightener *self) {
    size_t count = 0;
    for (size_t corner = 0, good = 0; corner < self->last;) {
        if (self->stops[corner + 1].rank == WF_LINKED) {
            good = ++corner;
            count = 0;
            continue;
        }
        self->corners[count++] = corner;
        WF_TRY(extend_line(self, corner, &good, &corner));
        corner = may_refine(self, good) ? corner : good;
        WF_TRY(drop_corners(self, &count, corner));
    }
    return WF_OK;
}

/* Finds the step onto the cell at position `n`. It is most often in the direction of the last. */
static wf_status read_stop(straightener *self, const wf_route *route, size_t n) {
    const wf_step_source *source = self->source;
    wf_index from = route->cells.items[n - 1];
    stop *out = &self->stops[n];
    *out = (stop){route->steps.count ? route->steps.items[n] : 0, route->cells.items[n], WF_LINKED};
    for (int i = -1; i < source->degree && out->rank == WF_LINKED; i++) {
        int rank = i < 0 ? out[-1].rank % WF_LINKED : i;
        if (i >= 0 && wf_frame_step(source->frame, wf_index_spot(source->frame, from),
                                    source->directions[rank]) != out->cell) {
            continue;
        }
        wf_arc arc;
        WF_TRY(source->step(source->context, from, rank, &arc));
        if (arc.cost > 0 && arc.there == out->cell && (out->cost == 0 || arc.cost == out->cost)) {
            *out = (stop){arc.cost, arc.there, rank};
        }
    }
    return WF_OK;
}

/* A route does not say which steps end a move, so any that may have is taken to. */
static void read_standings(straightener *self, const wf_route *route) {
    const wf_moment *moments = route->moments.items;
    standing now = {.turn = 1};
    for (size_t n = 0; n <= self->last; n++) {
        if (moments[n].turn != now.turn) {
            now.paid += wf_reported(now.spent, self->source->turns[0].rounding);
            now.spent = 0;
        }
        now.spent += self->stops[n].cost;
        now.left = moments[n].left;
        now.turn = moments[n].turn;
        now.ended = now.left == 0 && (n == self->last || moments[n + 1].turn != now.turn);
        self->standings[n] = now;
    }
}

static wf_status run(straightener *self, wf_route *route) {
    self->stops[0] = (stop){0, route->cells.items[0], WF_LINKED};
    for (size_t n = 1; n <= self->last; n++) {
        WF_TRY(read_stop(self, route, n));
    }
    if (self->standings) {
        read_standings(self, route);
    }
    WF_TRY(pull_string(self));
    for (size_t n = 1; n <= self->last; n++) {
        route->cells.items[n] = self->stops[n].cell;
        if (route->steps.count > 0) {
            route->steps.items[n] = self->stops[n].cost;
        }
        if (self->standings) {
            route->moments.items[n] = (wf_moment){self->standings[n].left, self->standings[n].turn};
        }
    }
    return WF_OK;
}

wf_status wf_straighten(wf_allocator *allocator, const wf_step_source *source, wf_route *route) {
    size_t count = route->cells.count;
    size_t timed = route->moments.count > 0 ? 2 * sizeof(standing) : 0;
    straightener self = {.source = source, .last = count - 1};
    self.stops = wf_alloc(allocator, count, 2 * sizeof(stop) + timed + sizeof(size_t));
    if (!self.stops) {
        return WF_NO_MEMORY;
    }
    self.line = self.stops + count;
    self.corners = (size_t *)(self.line + count);
    if (timed) {
        self.standings = (standing *)(self.line + count);
        self.line_standings = self.standings + count;
        self.corners = (size_t *)(self.line_standings + count);
    }
    wf_grid grid = source->frame->grid;
    for (int rank = 0; rank < source->degree; rank++) {
        self.vectors[rank] = wf_direction_vector(grid, source->directions[rank]);
        for (int other = 0; other < rank; other++) {
            unsigned is_opposed = wf_dot(grid, self.vectors[rank], self.vectors[other]) < 0;
            self.opposed[rank] |= is_opposed << other;
            self.opposed[other] |= is_opposed << rank;
        }
    }
    wf_status status = run(&self, route);
    wf_free(self.stops);
    return status;
}
