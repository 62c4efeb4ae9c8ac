#include "bind/script/transaction.h"

#include "bind/map/map.h"
#include "bind/parts.h"
#include "bind/script/rule_state.h"
#include "core/map/transaction.h"

const wfl_type wfl_writable_type = {.name = "Writable"};

/* wf.writable(map) */
static int new_writable(lua_State *L) {
    wfl_check_map(L, 1, "map");
    wfl_new(L, &wfl_writable_type, 1);
    wfl_copy_owner(L, 1);
    return 1;
}

static bool holds(const wfl_transaction *transaction, const wf_map *map) {
    for (size_t i = 0; i < transaction->maps.count; i++) {
        if (transaction->maps.items[i].map == map) {
            return true;
        }
    }
    return false;
}

wf_status wfl_allow_edits(wfl_sandbox *sandbox, wf_map *map) {
    wfl_transaction *transaction = sandbox->transaction;
    if (!holds(transaction, map)) {
        size_t count = transaction->maps.count;
        WF_TRY(WF_RESERVE(&sandbox->game->allocator, &transaction->maps, count + 1));
        wf_undo_mark mark = wf_map_begin(map, sandbox->meter.limits.memory);
        transaction->maps.items[transaction->maps.count++] =
            (wfl_map_mark){wf_map_retain(map), mark};
    }
    return WF_OK;
}

bool wfl_may_edit(lua_State *L, const wf_map *map) {
    return holds(wfl_sandbox_of(L)->transaction, map);
}

void wfl_end_transaction(wfl_sandbox *sandbox, bool failed) {
    wfl_transaction *transaction = sandbox->transaction;
    if (transaction->has_checkpoint) {
        wfl_pop_checkpoint(sandbox, failed);
    }
    for (size_t i = 0; i < transaction->maps.count; i++) {
        wfl_map_mark open = transaction->maps.items[i];
        if (failed) {
            wf_map_roll_back(open.map, open.mark);
        }
        wf_map_end(open.map);
        wf_map_release(open.map);
    }
    wf_free(transaction->maps.items);
}

void wfl_open_writable(lua_State *L) {
    static const luaL_Reg functions[] = {{"writable", new_writable}, {NULL, NULL}};
    wfl_define(L, &wfl_writable_type);
    wfl_set_functions(L, functions);
}
