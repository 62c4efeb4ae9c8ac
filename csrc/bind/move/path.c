#include "bind/move/path.h"

#include "bind/grid/cell.h"
#include "bind/grid/cells.h"
#include "bind/map/map.h"
#include "bind/parts.h"

void wfl_push_path(lua_State *L, int source, const wf_frame *frame, const wf_route *route) {
    source = lua_absindex(L, source);
    wf_path_init(wfl_new(L, &wfl_path_type, wf_path_bytes(route)), frame, route);
    wfl_copy_owner(L, source);
}

/* Pushes the cell at position `n`, counted from 0, of the Path at 1. */
static void push_cell(lua_State *L, const wf_path *path, uint32_t n) {
    wfl_push_numbered_cell(L, 1, n, &path->frame, wf_path_cells(path)[n]);
}

static int32_t turn_at(const wf_path *path, uint32_t n) {
    return path->has_moments ? wf_path_moments(path)[n].turn : 1;
}

static int path_field(lua_State *L, void *self) {
    const wf_path *path = self;
    if (lua_type(L, 2) == LUA_TNUMBER) {
        double position = lua_tonumber(L, 2);
        if (!(position >= 1 && position <= path->count) || floor(position) != position) {
            return 0;
        }
        push_cell(L, path, (uint32_t)position - 1);
    } else if (wfl_is_key(L, 2, "cost")) {
        wfl_push_cost(L, path->cost);
    } else if (wfl_is_key(L, 2, "turns")) {
        wfl_push_integer(L, turn_at(path, path->count - 1));
    } else if (wfl_is_key(L, 2, "complete")) {
        lua_pushboolean(L, path->complete);
    } else if (wfl_is_key(L, 2, "goal")) {
        if (!path->complete) {
            return 0;
        }
        wfl_push_kept_cell(L, 1, path->frame.grid, wf_index_cell(&path->frame, path->goal));
    } else {
        wfl_refuse_index(L, &wfl_path_type);
        return 0;
    }
    return 1;
}

static int path_len(lua_State *L) {
    wfl_push_integer(L, ((const wf_path *)wfl_self(L, &wfl_path_type))->count);
    return 1;
}

static int path_has(lua_State *L) {
    const wf_path *path = wfl_self(L, &wfl_path_type);
    wf_index index = wfl_check_index(L, 2, "cell", &path->frame);
    const wf_index *cells = wf_path_cells(path);
    uint32_t n = 0;
    while (n < path->count && cells[n] != index) {
        n++;
    }
    wfl_charge(L, n);
    lua_pushboolean(L, n < path->count);
    return 1;
}

static int path_cells(lua_State *L) {
    const wf_path *path = wfl_self(L, &wfl_path_type);
    wfl_new_list(L, path->count, "path");
    for (uint32_t n = 0; n < path->count; n++) {
        push_cell(L, path, n);
        lua_rawseti(L, -2, (int)n + 1);
    }
    return 1;
}

static int path_facing(lua_State *L) {
    const wf_path *path = wfl_self(L, &wfl_path_type);
    int32_t last = (int32_t)path->count;
    int32_t n = lua_isnoneornil(L, 2) ? last : wfl_check_integer(L, 2, "i", 1, last) - 1;
    if (path->has_facings) {
        wf_grid grid = path->frame.grid;
        wfl_push_cell(L, grid, wf_direction_vector(grid, wf_path_facings(path)[n]));
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int path_next(lua_State *L) {
    const wf_path *path = wfl_self(L, &wfl_path_type);
    uint32_t n = lua_isnoneornil(L, 2) ? 0 : (uint32_t)wfl_check_integer(L, 2, "i", 0, INT32_MAX);
    if (n >= path->count) {
        return 0;
    }
    wfl_push_integer(L, n + 1);
    push_cell(L, path, n);
    wfl_push_integer(L, turn_at(path, n));
    if (!path->has_moments) {
        return 3;
    }
    wfl_push_cost(L, wf_path_moments(path)[n].left);
    return 4;
}

static wfl_string describe(const void *self) {
    const wf_path *path = self;
    return wfl_format("Path(%u cell%s, cost %s)", path->count, path->count == 1 ? "" : "s",
                      wfl_format_number(wf_cost_points(path->cost)).text);
}

static wf_grid grid_of(const void *self) {
    return ((const wf_path *)self)->frame.grid;
}

static void each_cell(lua_State *L, const void *self, wfl_visitor *visitor) {
    const wf_path *path = self;
    const wf_index *cells = wf_path_cells(path);
    wfl_charge(L, path->count);
    for (uint32_t n = 0; n < path->count; n++) {
        visitor->visit(L, visitor, wf_index_cell(&path->frame, cells[n]));
    }
}

static const luaL_Reg methods[] = {
    {"has", path_has}, {"cells", path_cells}, {"facing", path_facing}, {NULL, NULL}};
static const luaL_Reg metamethods[] = {{"__len", path_len}, {NULL, NULL}};

const wfl_type wfl_path_type = {
    .name = "Path",
    .methods = methods,
    .metamethods = metamethods,
    .field = path_field,
    .describe = describe,
    .grid = grid_of,
    .each_cell = each_cell,
};

void wfl_open_path(lua_State *L) {
    wfl_define(L, &wfl_path_type);
    wfl_add_iterator(L, &wfl_path_type, "each", path_next);
}
