#include "bind/workspace.h"

#include "bind/map.h"
#include "bind/module.h"
#include "bind/state.h"
#include "bind/store.h"
#include "bind/type.h"

/* How much work a loop may do before it is charged. */
#define WORK_ON_CREDIT 4096

static void finalize(void *self) {
    wfl_lease *lease = self;
    wf_workspace_free(&lease->workspace);
    wf_free(lease->cells.items);
    wf_free(lease->runs.items);
    wf_free(lease->numbers.items);
}

static const wfl_type lease_type = {.name = "Workspace", .finalize = finalize};

wfl_lease *wfl_borrow(lua_State *L, int object) {
    wfl_push_owner(L, object);
    wfl_check(L, -1, "map", &wfl_map_type); /* its workspace is collected with it */
    wfl_push_store(L, -1);
    lua_rawgetp(L, -1, &lease_type);
    wfl_lease *lease = lua_touserdata(L, -1);
    if (!lease || lease->lent) {
        lua_pop(L, 1);
        lease = wfl_new(L, &lease_type, sizeof *lease);
        lease->workspace.allocator = wfl_allocator(L);
        lease->workspace.frugal = wfl_state_of(L)->charge != NULL;
        lua_pushvalue(L, -1);
        lua_rawsetp(L, -3, &lease_type);
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
    lease->lent = true;
    lease->cells.count = lease->runs.count = 0;
    lease->workspace.work = lease->workspace.credit = 0;
    return lease;
}

double *wfl_lease_numbers(lua_State *L, wfl_lease *lease, size_t count) {
    wfl_must(L, WF_RESERVE(lease->workspace.allocator, &lease->numbers, count));
    return lease->numbers.items;
}

void wfl_charge_so_far(lua_State *L, wf_workspace *workspace) {
    if (workspace->work > WORK_ON_CREDIT) {
        wfl_charge(L, workspace->work);
        workspace->work = 0;
    }
}

void wfl_give_back(lua_State *L, wfl_lease *lease) {
    if (lease->workspace.frugal) {
        WF_TRIM(&lease->numbers);
    }
    lease->lent = false;
    wfl_charge(L, lease->workspace.work);
}

void wfl_open_workspace(lua_State *L) {
    wfl_define(L, &lease_type);
}
