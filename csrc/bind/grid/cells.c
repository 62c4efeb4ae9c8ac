#include "bind/grid/cells.h"

#include "bind/grid/cell.h"

/* Raises for the key at `key` and the value after it, which stand for no cell. */
_Noreturn static void refuse_entry(lua_State *L, int key, const char *place, wf_grid grid) {
    if (lua_type(L, key) == LUA_TNUMBER) {
        wfl_check_cell(L, key + 1, wfl_describe_key(L, place, key).text, grid);
    }
    wfl_fail_at(L, place,
                "expected a list of cells or a table keyed by cells of the %s grid, got the key %s",
                wfl_grid_names[grid], wfl_describe(L, key).text);
}

/* It compares metatables itself, since wfl_to_object would slow a table of many units. */
static void visit_table(lua_State *L, int at, const char *place, wf_grid grid,
                        wfl_visitor *visitor) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &wfl_cell_types[grid]);
    const void *metatable = lua_topointer(L, -1);
    lua_pop(L, 1);
    int key = lua_gettop(L) + 1;
    uint64_t count = 0;
    for (lua_pushnil(L); lua_next(L, at); lua_settop(L, key), count++) {
        bool listed = lua_type(L, key) == LUA_TNUMBER;
        int item = listed ? key + 1 : key;
        const wfl_null_word *start = wfl_address(L, item);
        if (!start || !lua_getmetatable(L, item) || lua_topointer(L, -1) != metatable) {
            refuse_entry(L, key, place, grid);
        }
        if (listed || lua_toboolean(L, key + 1)) {
            visitor->visit(L, visitor, *(const wf_cell *)(start + 1));
        }
    }
    wfl_charge(L, count);
}

static void visit_object(lua_State *L, int at, const char *place, wf_grid grid,
                         wfl_visitor *visitor) {
    int top = lua_gettop(L);
    const wfl_type *type = wfl_type_of(L, at);
    if (type && type->push_snapshot) {
        type->push_snapshot(L, at);
        at = lua_gettop(L);
        type = wfl_type_of(L, at);
    }
    if (type && type->each_cell) {
        const void *self = wfl_check(L, at, place, type);
        if (type->grid(self) != grid) {
            wfl_fail_at(L, place, "expected cells of the %s grid, got %s of the %s grid",
                        wfl_grid_names[grid], wfl_describe(L, at).text,
                        wfl_grid_names[type->grid(self)]);
        }
        type->each_cell(L, self, visitor);
    } else {
        wfl_expected(L, at, place, wfl_format("cells of the %s grid", wfl_grid_names[grid]).text);
    }
    lua_settop(L, top);
}

void wfl_each_cell(lua_State *L, int at, const char *place, wf_grid grid, wfl_visitor *visitor) {
    const wf_cell *cell = wfl_to_object(L, at, &wfl_cell_types[grid]);
    if (cell) {
        visitor->visit(L, visitor, *cell);
    } else if (lua_istable(L, at)) {
        visit_table(L, lua_absindex(L, at), place, grid, visitor);
    } else {
        visit_object(L, lua_absindex(L, at), place, grid, visitor);
    }
}

typedef struct collector {
    wfl_visitor visitor;
    const wf_frame *frame;
    wf_allocator *allocator;
    wf_indices *out;
    bool any;
} collector;

static void collect(lua_State *L, wfl_visitor *visitor, wf_cell cell) {
    collector *self = (collector *)visitor;
    wf_index index = wf_cell_index(self->frame, cell);
    self->any = true;
    if (index != WF_NOWHERE) {
        wfl_must(L, WF_PUSH(self->allocator, self->out, index));
    }
}

bool wfl_read_cells(lua_State *L, int at, const char *place, const wf_frame *frame,
                    wf_allocator *allocator, wf_indices *out) {
    collector self = {{collect}, frame, allocator, out, false};
    wfl_each_cell(L, at, place, frame->grid, &self.visitor);
    return self.any;
}

void wfl_refuse_index(lua_State *L, const wfl_type *type) {
    wf_grid grid;
    if (lua_type(L, 2) == LUA_TNUMBER || wfl_is_cell(L, 2, &grid)) {
        wfl_fail(L, "cannot index a %s with %s: use :each(), :cells() or :has(cell)", type->name,
                 wfl_describe(L, 2).text);
    }
}

static int missing_method(lua_State *L) {
    wfl_refuse_index(L, lua_touserdata(L, lua_upvalueindex(1)));
    return 0;
}

void wfl_forbid_indexing(lua_State *L, const wfl_type *type) {
    wfl_push_methods(L, type);
    lua_createtable(L, 0, 1);
    lua_pushlightuserdata(L, (void *)type);
    lua_pushcclosure(L, missing_method, 1);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}
