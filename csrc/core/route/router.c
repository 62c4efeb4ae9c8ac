/* Picks the search, and decides when a board and landmarks are worth building.
 *
 * Effort is counted in the time that A* takes for one cell. A query's *waste* is its effort beyond
 * walking its route. Waste pays for what would have spared it, a slice after each query, so a game
 * that makes only easy queries never builds anything. */
#include "core/route/router.h"

#include "core/route/jump.h"

enum {
    SHORT_TRIP = 16, /* steps */
    SHORT_EFFORT = 64,
    BOARD_SPEED = 8, /* cells of the board built for one effort */
    BOARD_SETUP = 1024,
    RENEWAL_COST = 8,         /* waste that buys a new lane, in efforts for each passable cell */
    MOST_LANDMARKS = 1 << 24, /* cells: 512 MB */
    MOST_SLICE = 1 << 14,     /* the effort that building may add to a query smaller than this */
    LEAST_SLICE = 128,
    SPARE_BYTES = 1 << 15
};

struct wf_router {
    wf_allocator *allocator;
    wf_ground ground;
    uint64_t terrain_edits, census_changes, renames; /* the map's, as last seen */
    wf_board *board;
    wf_landmarks *landmarks;
    int64_t board_credit, landmark_credit;
};

typedef struct scratch {
    wf_tally tally;
    wf_queue queue;
    size_t grown; /* the bytes that searches have added since it was last trimmed */
} scratch;

static void release(void *part) {
    scratch *self = part;
    wf_labels_free(&self->tally.pages);
    wf_free(self->tally.flat);
    wf_queue_free(&self->queue);
}

static const wf_part scratch_part = {sizeof(scratch), release};

wf_router *wf_router_new(wf_allocator *allocator) {
    wf_router *router = wf_alloc_zeroed(allocator, 1, sizeof *router);
    if (router) {
        router->allocator = allocator;
    }
    return router;
}

static void drop_landmarks(wf_router *router) {
    wf_landmarks_free(router->landmarks);
    router->landmarks = NULL;
    router->landmark_credit = 0;
}

static void drop_all(wf_router *router) {
    drop_landmarks(router);
    wf_board_free(router->board);
    router->board = NULL;
    router->board_credit = 0;
    wf_ground_forget(&router->ground);
}

void wf_router_free(wf_router *router) {
    if (router) {
        drop_all(router);
        wf_free(router);
    }
}

static void replay_edits(wf_router *router, const wf_map *map) {
    wf_ground *ground = &router->ground;
    for (uint64_t edit = router->terrain_edits; edit < map->journal.count; edit++) {
        wf_ground_note_edit(ground, wf_journal_at(&map->journal, edit));
    }
    for (uint64_t edit = router->terrain_edits; edit < map->journal.count; edit++) {
        wf_index index = wf_journal_at(&map->journal, edit);
        if (router->board) {
            wf_board_note_edit(router->board, ground, index);
        }
        if (router->landmarks &&
            wf_landmarks_note_edit(router->landmarks, ground, index) != WF_OK) {
            drop_landmarks(router);
        }
    }
}

/* Brings all that the router keeps up to date with the map. */
static void catch_up(wf_router *router, const wf_map *map, const wf_prices *prices) {
    wf_ground *ground = &router->ground;
    bool first = !ground->map;
    ground->map = map;
    ground->prices = *prices;
    if (first) {
        wf_ground_init(ground);
    }
    if (first || router->census_changes != map->census_changes) {
        wf_ground_survey(ground);
    }
    if (ground->cheap_diagonals) {
        drop_landmarks(router);
    }
    if (router->renames != map->renames ||
        map->journal.count - router->terrain_edits > WF_JOURNAL_SIZE) {
        drop_all(router);
    }
    if (ground->exits) {
        replay_edits(router, map);
    }
    router->terrain_edits = map->journal.count;
    router->census_changes = map->census_changes;
    router->renames = map->renames;
}

static int64_t map_size(const wf_router *router) {
    return wf_frame_size(&router->ground.map->frame);
}

static bool board_is_built(const wf_router *router) {
    return router->board && router->board->rows_built == router->ground.map->frame.height;
}

static wf_status build_board(wf_router *router, int64_t rows) {
    WF_TRY(wf_ground_remember(router->allocator, &router->ground));
    if (!router->board) {
        router->board = wf_board_new(router->allocator, &router->ground);
    }
    if (!router->board) {
        return WF_NO_MEMORY;
    }
    wf_board_build(router->board, &router->ground, rows);
    return WF_OK;
}

static bool landmarks_suit(const wf_router *router, const wf_workspace *workspace) {
    const wf_ground *ground = &router->ground;
    /* Lengths must not be negative, which a diagonal cheaper than a straight step could be. */
    return !workspace->frugal && map_size(router) <= MOST_LANDMARKS && ground->passable > 0 &&
           !ground->cheap_diagonals;
}

static wf_status build_landmarks(wf_router *router, int64_t effort) {
    WF_TRY(wf_ground_remember(router->allocator, &router->ground));
    if (!router->landmarks) {
        router->landmarks = wf_landmarks_new(router->allocator, (uint32_t)map_size(router));
    }
    if (!router->landmarks ||
        wf_landmarks_work(router->landmarks, &router->ground, effort) != WF_OK) {
        drop_landmarks(router);
        return WF_NO_MEMORY;
    }
    return WF_OK;
}

/* Spends a query's waste. The query has its answer, so running out of memory here is no error. */
static void invest(wf_router *router, const wf_workspace *workspace, int64_t waste) {
    const wf_ground *ground = &router->ground;
    /* Tables the size of the map do little for a query that is small beside it. */
    int64_t credit = waste > map_size(router) / 2048 ? waste : 0;
    if (wf_board_suits(ground) && !board_is_built(router)) {
        router->board_credit += credit;
        if (router->board_credit > BOARD_SETUP + map_size(router) / BOARD_SPEED / 4) {
            (void)build_board(router, 1 + waste * BOARD_SPEED / ground->map->frame.width);
        }
        return;
    }
    if (!landmarks_suit(router, workspace)) {
        return;
    }
    router->landmark_credit += credit;
    if (router->landmarks && wf_landmarks_built(router->landmarks)) {
        if (router->landmark_credit > RENEWAL_COST * (ground->passable + map_size(router) / 8)) {
            router->landmark_credit = 0;
            wf_landmarks_renew_next(router->landmarks);
        }
        (void)build_landmarks(router, waste);
    } else if (router->landmark_credit > BOARD_SETUP + map_size(router) / 8) {
        (void)build_landmarks(router, WF_MAX(waste, WF_MIN(8 * waste, MOST_SLICE)));
    }
}

/* Runs one search, with jumps if there is a board. */
static wf_status attempt(wf_attempt *search, wf_board *board, int64_t limit, int64_t *effort) {
    size_t held = search->workspace->allocator->held;
    wf_status status = WF_ABORTED;
    for (search->shift = wf_highest_bit((uint64_t)search->ground->least_straight) - 3;
         status == WF_ABORTED; search->shift = 0) {
        wf_route_clear(search->out);
        search->limit = limit;
        search->effort = 0;
        status = board ? wf_attempt_jumps(search, board) : wf_attempt_astar(search);
        *effort += search->effort;
    }
    *search->grown += search->workspace->allocator->held - held;
    return status;
}

/* The searches in turn, each until it has cost as much as getting the next one ready would. */
static wf_status search_hard(wf_router *router, wf_attempt *search, int64_t *effort) {
    const wf_ground *ground = &router->ground;
    if (router->landmarks) {
        (void)build_landmarks(router, LEAST_SLICE); /* enough to mend most edits */
    }
    search->landmarks = router->landmarks;
    /* Flagging a crowd of blocked cells would take longer than A* does. */
    if (!wf_board_suits(ground) || wf_ground_price(ground, search->trip->from) == 0 ||
        search->trip->blocked_count > ground->passable / 64 + 64) {
        return attempt(search, NULL, INT64_MAX, effort);
    }
    if (!board_is_built(router)) {
        int64_t limit = BOARD_SETUP + map_size(router) / BOARD_SPEED;
        wf_status status = attempt(search, NULL, limit, effort);
        if (status != WF_TOO_LARGE) {
            return status;
        }
        WF_TRY(build_board(router, INT64_MAX));
    }
    return attempt(search, router->board, INT64_MAX, effort);
}

/* On a short trip plain A* is mostly done before landmarks or jumps would have helped. The longer
 * the lines that jumps must scan, the more it is given. WF_TOO_LARGE if it is not done. */
static wf_status search_short(const wf_router *router, wf_attempt *search, int64_t *effort) {
    const wf_ground *ground = &router->ground;
    const wf_frame *frame = &ground->map->frame;
    wf_site from = wf_ground_site(ground, search->trip->from);
    wf_site to = wf_ground_site(ground, search->trip->to);
    if (!(router->landmarks || board_is_built(router)) ||
        wf_ground_bound(ground, ground->ways, from, to) > SHORT_TRIP * ground->least_straight) {
        return WF_TOO_LARGE;
    }
    return attempt(search, NULL, SHORT_EFFORT + (frame->width + frame->height) / 32, effort);
}

static bool is_hopeless(const wf_router *router, const wf_trip *trip) {
    bool blocked = wf_ground_price(&router->ground, trip->to) == 0;
    for (size_t i = 0; i < trip->blocked_count; i++) {
        blocked |= trip->blocked[i] == trip->to;
    }
    return blocked || (wf_ground_price(&router->ground, trip->from) != 0 &&
                       wf_landmarks_apart(router->landmarks, trip->from, trip->to));
}

/* Frees what a large search left behind. Then a warm mover has 35 bytes a cell of its own, and the
 * scratch 8 for its flat tally and at most 4 more; without that tally, at most 11. */
static void tidy(const wf_router *router, wf_workspace *workspace, scratch *shared) {
    uint32_t cells = (uint32_t)map_size(router);
    if (router->landmarks && !wf_board_suits(&router->ground)) {
        wf_tally_flatten(workspace->allocator, &shared->tally, cells);
    }
    if (shared->grown > SPARE_BYTES + (size_t)cells * (shared->tally.flat ? 4 : 11)) {
        wf_workspace_drop(workspace, &wf_jump_part);
        wf_labels_free(&shared->tally.pages);
        wf_queue_free(&shared->queue);
        shared->grown = 0;
    }
}

wf_status wf_router_find(wf_router *router, wf_workspace *workspace, const wf_map *map,
                         const wf_prices *prices, const wf_trip *trip, wf_route *out) {
    catch_up(router, map, prices);
    wf_route_clear(out);
    if (trip->from == trip->to) {
        return WF_PUSH(workspace->allocator, &out->cells, trip->from);
    }
    if (is_hopeless(router, trip)) {
        return WF_NO_ANSWER;
    }
    scratch *shared = wf_workspace_part(workspace, &scratch_part);
    if (!shared) {
        return WF_NO_MEMORY;
    }
    wf_attempt search = {.ground = &router->ground,
                         .trip = trip,
                         .workspace = workspace,
                         .tally = &shared->tally,
                         .queue = &shared->queue,
                         .grown = &shared->grown,
                         .out = out};
    int64_t effort = 0;
    wf_status status = search_short(router, &search, &effort);
    if (status == WF_TOO_LARGE) {
        status = search_hard(router, &search, &effort);
        if (status == WF_NO_ANSWER && router->landmarks && effort > router->ground.passable / 64) {
            wf_landmarks_renew_islands(router->landmarks); /* a new wall may have split one */
        }
        int64_t walking = status == WF_OK ? 2 * (int64_t)out->steps.count : 0;
        if (status != WF_NO_MEMORY && effort > walking) {
            invest(router, workspace, effort - walking);
        }
        tidy(router, workspace, shared);
    }
    workspace->work += (uint64_t)effort;
    return status;
}

wf_status wf_router_prepare(wf_router *router, wf_workspace *workspace, const wf_map *map,
                            const wf_prices *prices) {
    catch_up(router, map, prices);
    workspace->work += (uint64_t)map_size(router);
    if (wf_board_suits(&router->ground)) {
        WF_TRY(build_board(router, INT64_MAX));
    }
    if (!landmarks_suit(router, workspace)) {
        return WF_OK;
    }
    if (router->landmarks) {
        wf_landmarks_renew_all(router->landmarks);
    }
    return build_landmarks(router, INT64_MAX);
}

wf_status wf_router_lend(wf_router *router, wf_workspace *workspace, const wf_map *map,
                         const wf_prices *prices, const wf_ground **ground, wf_tally **tally) {
    catch_up(router, map, prices);
    scratch *shared = wf_workspace_part(workspace, &scratch_part);
    WF_TRY(shared ? wf_ground_remember(router->allocator, &router->ground) : WF_NO_MEMORY);
    wf_tally_flatten(workspace->allocator, &shared->tally, (uint32_t)map_size(router));
    *ground = &router->ground;
    *tally = &shared->tally;
    return WF_OK;
}
