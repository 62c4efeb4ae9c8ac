#include "bind/map/workspace.h"

#include "bind/map/map.h"
#include "bind/parts.h"

#define MOST_UNCHARGED_WORK 4096
#define LEASE_SLOT WFL_FIRST_FREE_SLOT /* of a Map's store */

static void finalize(void *self) {
    wfl_lease *lease = self;
    wf_workspace_free(&lease->workspace);
    wf_free(lease->cells.items);
    wf_free(lease->runs.items);
    wf_free(lease->numbers.items);
}

static const wfl_type lease_type = {.name = "Workspace", .finalize = finalize};

void wfl_init_workspace(lua_State *L, wf_workspace *workspace) {
    workspace->allocator = wfl_allocator(L);
    workspace->memory_capped = wfl_state_of(L)->charge != NULL;
}

wfl_lease *wfl_begin_lease(lua_State *L, int object) {
    wfl_map_of(L, object); /* its workspace is collected with it */
    return wfl_begin_living_lease(L, object);
}

/* Gives the Map on top of the stack a new lease, and pushes that. */
static wfl_lease *push_new_lease(lua_State *L) {
    wfl_push_store(L, -1);
    wfl_lease *lease = wfl_new(L, &lease_type, sizeof *lease);
    lease->state = wfl_state_of(L);
    wfl_init_workspace(L, &lease->workspace);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, LEASE_SLOT);
    lua_replace(L, -2);
    return lease;
}

wfl_lease *wfl_begin_living_lease(lua_State *L, int object) {
    wfl_push_owner(L, object);
    wfl_push_slot(L, -1, LEASE_SLOT);
    wfl_lease *lease = lua_touserdata(L, -1);
    /* A state that closes finalizes the newest objects first, so a lease can go before its map. */
    if (!lease || lease->in_use || !lease->state) {
        lua_pop(L, 1);
        lease = push_new_lease(L);
    }
    lua_replace(L, -2);
    lease->in_use = true;
    lease->cells.count = lease->runs.count = 0;
    lease->workspace.work = lease->workspace.work_limit = 0;
    return lease;
}

double *wfl_lease_numbers(lua_State *L, wfl_lease *lease, size_t count) {
    wfl_must(L, WF_RESERVE(lease->workspace.allocator, &lease->numbers, count));
    return lease->numbers.items;
}

void wfl_charge_work(lua_State *L, wf_workspace *workspace) {
    uint64_t work = workspace->work;
    workspace->work = 0;
    if (work > 0) {
        wfl_charge(L, work);
    }
}

void wfl_charge_work_in_script(lua_State *L, wf_workspace *workspace) {
    if (workspace->memory_capped) {
        wfl_charge_work(L, workspace);
    }
}

void wfl_charge_so_far(lua_State *L, wf_workspace *workspace) {
    if (workspace->work > MOST_UNCHARGED_WORK) {
        wfl_charge_work(L, workspace);
    }
}

void wfl_end_lease(lua_State *L, wfl_lease *lease) {
    if (lease->workspace.memory_capped) {
        WF_TRIM(&lease->numbers);
    }
    lease->in_use = false;
    wfl_charge_state(L, lease->state, lease->workspace.work);
}

void wfl_open_workspace(lua_State *L) {
    wfl_define(L, &lease_type);
}
