/* Effort is counted in the time that A* takes for one node. A query's *waste* is its effort beyond
 * walking its route. Waste pays for what would have spared it, a slice after each query, so a game
 * that makes only easy queries never builds anything. */
#include "core/search/choose.h"

#include "core/search/components.h"
#include "core/search/jump_points.h"
#include "core/search/path_ties.h"

enum {
    SHORT_TRIP = 16, /* steps */
    SHORT_EFFORT = 64,
    LONG_SCANS = 2048,        /* width plus height, from which A* beats jumps on a short trip */
    GRID_SPEED = 16,          /* cells of the jump grid built for one effort */
    SETUP = 1024,             /* effort below which nothing is worth building */
    RENEWAL_COST = 8,         /* waste that buys a lane anew, in efforts for each passable cell */
    MOST_LANDMARKS = 1 << 24, /* cells: 512 MB */
    MOST_SLICE = 1 << 14,     /* the effort that building may add to a query smaller than this */
    LEAST_SLICE = 128         /* enough to repair the landmarks after most edits */
};

typedef struct wf_preparation {
    wf_jump_grid *grid;
    wf_landmarks *landmarks;
    wf_components components;
    int64_t grid_credit, landmark_credit, component_credit;
    uint64_t component_version; /* the graph's, for which the components and their credit hold */
    uint64_t landmark_version;  /* the last of those dropped, so that none is used twice */
    int next_renewal;           /* a lane */
} wf_preparation;

static void drop_landmarks(wf_preparation *self) {
    self->landmark_version = self->landmarks ? self->landmarks->version : self->landmark_version;
    wf_landmarks_free(self->landmarks);
    self->landmarks = NULL;
    self->landmark_credit = 0;
}

static void free_preparation(wf_preparation *self) {
    wf_landmarks_free(self->landmarks);
    wf_jump_grid_free(self->grid);
    wf_components_clear(&self->components);
    wf_free(self);
}

static int64_t size_of(const wf_mover *mover) {
    return wf_node_count(mover);
}

static bool landmarks_suit(const wf_query *query) {
    const wf_mover *mover = query->mover;
    return !query->workspace->memory_capped && size_of(mover) <= MOST_LANDMARKS &&
           !mover->rules.has_step_function && !mover->graph->has_refusals;
}

/* Judges the whole graph, and then builds or repairs its landmarks. False if memory runs out. */
static bool build_landmarks(const wf_query *query, int64_t effort) {
    const wf_mover *mover = query->mover;
    wf_graph *graph = mover->graph;
    wf_preparation *self = graph->preparation;
    int64_t left = effort;
    bool sound = true;
    if (!self->landmarks && wf_graph_complete(mover, &left) && !graph->has_refusals) {
        self->landmarks = wf_landmarks_new(mover);
        sound = self->landmarks;
        if (sound) {
            self->landmarks->version = self->landmark_version + 1;
        }
    }
    if (self->landmarks && !wf_landmarks_work(self->landmarks, mover, &left)) {
        drop_landmarks(self);
        sound = false;
    }
    graph->counters.prepared += (uint64_t)(effort - left);
    return sound && graph->nodes.flat;
}

static bool grid_is_built(const wf_mover *mover) {
    const wf_preparation *self = mover->graph->preparation;
    return self && self->grid && self->grid->rows_built == mover->map->frame.height;
}

static wf_status build_grid(const wf_mover *mover, int64_t rows) {
    wf_preparation *self = mover->graph->preparation;
    self->grid = self->grid ? self->grid : wf_jump_grid_new(mover);
    if (!self->grid) {
        return WF_NO_MEMORY;
    }
    int64_t before = self->grid->rows_built;
    wf_jump_grid_build(self->grid, mover, rows);
    mover->graph->counters.prepared +=
        (uint64_t)((self->grid->rows_built - before) * mover->map->frame.width / GRID_SPEED);
    return WF_OK;
}

/* Begins a query, with all that was built up to date. */
static wf_status begin(wf_query *query) {
    const wf_mover *mover = query->mover;
    wf_graph *graph = mover->graph;
    if (!graph->preparation) {
        graph->preparation = wf_alloc_zeroed(graph->allocator, 1, sizeof(wf_preparation));
        graph->free_preparation = free_preparation;
    }
    wf_preparation *self = graph->preparation;
    WF_TRY(self ? wf_query_begin(query) : WF_NO_MEMORY);
    if (self->grid && !wf_jump_grid_catch_up(self->grid, mover)) {
        wf_jump_grid_free(self->grid);
        self->grid = NULL;
        self->grid_credit = 0;
    }
    if (self->landmarks && !wf_landmarks_catch_up(self->landmarks, mover)) {
        drop_landmarks(self);
    }
    if (self->landmarks && self->landmarks->valid != self->landmarks->built) {
        build_landmarks(query, LEAST_SLICE);
    }
    query->failures = graph->allocator->failures; /* a path needs none of that */
    return WF_OK;
}

/* Spends a query's waste. The query has its answer, so running out of memory here is no error. */
static void invest(wf_query *query, int64_t waste, bool could_jump) {
    const wf_mover *mover = query->mover;
    wf_preparation *self = mover->graph->preparation;
    wf_landmarks *landmarks = self->landmarks;
    /* Tables the size of the map do little for a query that is small beside it. */
    int64_t credit = waste > size_of(mover) / 2048 ? waste : 0;
    if (could_jump && !grid_is_built(mover)) {
        self->grid_credit += credit;
        if (self->grid_credit > SETUP + size_of(mover) / GRID_SPEED / 4) {
            (void)build_grid(mover, 1 + waste * GRID_SPEED / mover->map->frame.width);
        }
        return;
    }
    if (!landmarks_suit(query)) {
        return;
    }
    self->landmark_credit += credit;
    if (landmarks && landmarks->built == WF_ALL_LANES) {
        /* Edits leave lanes valid but weak. */
        if (self->landmark_credit > RENEWAL_COST * (mover->passable + size_of(mover) / 8)) {
            self->landmark_credit = 0;
            self->next_renewal = (self->next_renewal + 1) % WF_LANES;
            landmarks->wanted |= landmarks->dated & 1U << self->next_renewal;
        }
        build_landmarks(query, waste);
    } else if (self->landmark_credit >
               SETUP + (could_jump ? 2 * size_of(mover) : size_of(mover) / 8)) {
        /* Jump points are quick without landmarks, so those take longer to pay for themselves. */
        build_landmarks(query, WF_MAX(waste, WF_MIN(8 * waste, MOST_SLICE)));
    }
}

/* Ends a query that has its answer, or has failed. */
static wf_status learn(wf_query *query, wf_status status, int64_t effort, bool could_jump) {
    wf_landmarks *landmarks = query->mover->graph->preparation->landmarks;
    if (status != WF_OK && status != WF_NO_ANSWER) {
        return status;
    }
    bool arrived = status == WF_OK && query->route.complete;
    if (!arrived && landmarks && effort > query->mover->passable / 64) {
        landmarks->wanted |= landmarks->dated & WF_ISLAND_LANE; /* a new wall may have split one */
    }
    int64_t walking = status == WF_OK ? 2 * (int64_t)query->route.steps.count : 0;
    if (effort > walking) {
        invest(query, effort - walking, could_jump);
    }
    return status;
}

static bool is_listed(const wf_indices *list, wf_index index) {
    bool found = false;
    for (size_t i = 0; i < list->count; i++) {
        found |= list->items[i] == index;
    }
    return found;
}

static bool can_jump(wf_query *query, const wf_request *request) {
    const wf_mover *mover = query->mover;
    wf_around *around = &query->around;
    wf_index to = query->goals.items[0];
    if (!wf_jump_grid_suits(mover) || around->free_bits > 0 || query->goals.count > 1 ||
        request->in_turns || request->near > 0 || request->from == to ||
        request->ties == WF_TIES_BENDS) {
        return false;
    }
    wf_around_find_extra(around);
    /* Flagging a crowd of barred cells would take longer than A* does. */
    return !around->has_extra && !(mover->rules.zoc == WF_ZOC_FORBID && around->enemy_count > 0) &&
           around->barred.count <= mover->passable / 64 + 64 && around->solid.count == 0 &&
           !wf_price_at(mover, to)->no_stop && wf_mover_passes(mover, request->from) &&
           wf_mover_passes(mover, to) && !is_listed(&around->barred, to) &&
           !is_listed(&around->allies, to);
}

/* How long A* is tried before jump points: until it has cost about what their grid would, or on a
 * short trip on a large map, where it is mostly done before their long scans are. */
static int64_t effort_before_jumping(const wf_query *query, wf_index from) {
    const wf_frame *frame = &query->mover->map->frame;
    if (!grid_is_built(query->mover)) {
        return SETUP + size_of(query->mover) / GRID_SPEED / 4;
    }
    if (frame->width + frame->height < LONG_SCANS) {
        return 0;
    }
    wf_cell vector = wf_frame_delta(frame, wf_index_cell(frame, from),
                                    wf_index_cell(frame, query->goals.items[0]));
    bool is_short = wf_open_steps(query->mover, vector) <= SHORT_TRIP;
    return is_short ? SHORT_EFFORT + (frame->width + frame->height) / 32 : 0;
}

static wf_status run_astar(wf_query *query, const wf_request *request, int64_t limit,
                           int64_t *effort, bool *done) {
    wf_astar *search = NULL;
    WF_TRY(wf_astar_start(query, request, query->mover->graph->preparation->landmarks, false,
                          &search));
    wf_status status = wf_astar_advance(search, limit, done);
    *effort += search->expanded;
    return status;
}

static wf_status run_jumps(wf_query *query, const wf_request *request, int64_t *effort,
                           bool *done) {
    const wf_preparation *self = query->mover->graph->preparation;
    int64_t limit = effort_before_jumping(query, request->from);
    WF_TRY(limit > 0 ? run_astar(query, request, limit, effort, done) : WF_OK);
    if (*done) {
        return WF_OK;
    }
    WF_TRY(build_grid(query->mover, INT64_MAX));
    wf_status status = wf_landmarks_apart(self->landmarks, request->from, query->goals.items[0])
                           ? WF_NO_ANSWER
                           : wf_jump(query, self->grid, self->landmarks, request, effort);
    if (status == WF_OK && request->ties == WF_TIES_STRAIGHT) {
        WF_TRY(wf_around_mark(&query->around, &request->from, 1, false));
        status = wf_straighten_path(query, request);
    }
    *done = status != WF_NO_ANSWER || !request->partial;
    return *done ? status : WF_OK;
}

wf_status wf_find_path(wf_query *query, const wf_request *request) {
    WF_TRY(begin(query));
    int64_t effort = 0;
    bool done = false;
    bool jumps = can_jump(query, request);
    wf_status status = jumps ? run_jumps(query, request, &effort, &done) : WF_OK;
    if (status == WF_OK && !done) {
        jumps = false;
        status = run_astar(query, request, INT64_MAX, &effort, &done);
    }
    return learn(query, wf_query_finish(query, status, effort), effort, jumps);
}

wf_status wf_continue_path(wf_query *query, const wf_request *request, wf_astar **search,
                           int64_t effort, bool *done) {
    WF_TRY(begin(query));
    const wf_landmarks *landmarks = query->mover->graph->preparation->landmarks;
    wf_status status = *search ? wf_astar_resume(*search, landmarks)
                               : wf_astar_start(query, request, landmarks, true, search);
    int64_t before = status == WF_OK ? (*search)->expanded : 0;
    status = status == WF_OK ? wf_astar_advance(*search, effort, done) : status;
    int64_t expanded = *search ? (*search)->expanded : 0;
    status = wf_query_finish(query, status, expanded - before);
    if (status != WF_OK && status != WF_NO_ANSWER) {
        *search = NULL;
    } else if (*done) {
        /* The game chose `effort` to fit a frame, so learning may add only so much. */
        learn(query, status, WF_MIN(expanded, WF_MAX(effort, MOST_SLICE)), false);
        (*search)->expanded = 0;
    }
    return status;
}

/* The graph's components, less any that an edit has outdated. They are not repaired, since telling
 * whether an edit splits one takes a search. */
static wf_components *components_of(const wf_mover *mover) {
    wf_preparation *self = mover->graph->preparation;
    if (self->component_version != wf_graph_version(mover->graph)) {
        self->component_version = wf_graph_version(mover->graph);
        self->component_credit = 0;
        wf_components_clear(&self->components);
    }
    return &self->components;
}

/* False if memory runs out. */
static bool build_components(const wf_mover *mover, int64_t effort) {
    wf_components *components = components_of(mover);
    int64_t left = effort;
    bool sound = !wf_graph_complete(mover, &left) || mover->graph->has_refusals ||
                 wf_components_work(components, mover, &left) == WF_OK;
    if (!sound) {
        wf_components_clear(components);
    }
    mover->graph->counters.prepared += (uint64_t)(effort - left);
    return sound;
}

/* Whether the graph alone decides if there is a route. */
static bool is_unconstrained(wf_query *query, const wf_request *request) {
    wf_around *around = &query->around;
    wf_around_find_extra(around);
    return query->mover->facing_bits == 0 &&
           around->barred.count + around->allies.count + around->solid.count == 0 &&
           !around->has_extra && !request->in_turns && request->limit == WF_COST_INFINITE &&
           request->near == 0 && !request->vision;
}

/* False if only a search can tell. */
static bool look_up(const wf_query *query, wf_index from, bool *connected) {
    const wf_mover *mover = query->mover;
    const wf_components *components = components_of(mover);
    if (!components->complete || !wf_stands(mover, from)) {
        return false;
    }
    bool known = true;
    for (size_t i = 0; i < query->goals.count && !*connected; i++) {
        wf_index to = query->goals.items[i];
        if (to == from || (wf_stands(mover, to) && !wf_covers_no_stop(mover, to))) {
            known &= wf_components_tell(components, from, to, connected);
        }
    }
    return known || *connected;
}

wf_status wf_is_connected(wf_query *query, const wf_request *request) {
    const wf_mover *mover = query->mover;
    if (!is_unconstrained(query, request)) {
        return wf_find_path(query, request);
    }
    WF_TRY(begin(query));
    bool connected = false;
    if (look_up(query, request->from, &connected)) {
        return wf_query_finish(query, connected ? WF_OK : WF_NO_ANSWER, 0);
    }
    uint64_t before = mover->graph->counters.expanded;
    wf_status status = wf_find_path(query, request);
    int64_t waste = (int64_t)(mover->graph->counters.expanded - before);
    wf_preparation *self = mover->graph->preparation;
    self->component_credit += waste > size_of(mover) / 2048 ? waste : 0;
    if (self->component_credit > SETUP + size_of(mover) / 8 && landmarks_suit(query)) {
        build_components(mover, WF_MAX(waste, WF_MIN(8 * waste, MOST_SLICE)));
    }
    return status;
}

wf_status wf_prepare(wf_query *query) {
    const wf_mover *mover = query->mover;
    WF_TRY(begin(query));
    wf_preparation *self = mover->graph->preparation;
    if (landmarks_suit(query)) {
        if (self->landmarks) {
            self->landmarks->wanted |= self->landmarks->dated;
        }
        WF_TRY(build_landmarks(query, INT64_MAX) &&
                       (mover->facing_bits > 0 || build_components(mover, INT64_MAX)) &&
                       wf_query_start_costs(query) == WF_OK
                   ? WF_OK
                   : WF_NO_MEMORY);
        wf_query_flatten(query, size_of(mover));
    }
    return wf_query_finish(query, wf_jump_grid_suits(mover) ? build_grid(mover, INT64_MAX) : WF_OK,
                           0);
}

int wf_count_landmarks(const wf_mover *mover) {
    const wf_preparation *self = mover->graph->preparation;
    return self && self->landmarks ? (int)wf_count_bits(self->landmarks->valid) : 0;
}

bool wf_has_jump_points(const wf_mover *mover) {
    return grid_is_built(mover) && wf_jump_grid_suits(mover);
}
