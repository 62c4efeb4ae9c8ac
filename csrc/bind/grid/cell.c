#include "bind/grid/cell.h"

#include <inttypes.h>
#include <string.h>

#include "bind/parts.h"

const char *const wfl_grid_names[] = {"square", "hex", NULL};
const char *const wfl_metric_names[] = {"manhattan", "chebyshev", "octile", "euclidean", "steps"};

/* The registry keys of each grid's table of interned coordinates. */
static const char interned_keys[2] = {0};

bool wfl_is_cell(lua_State *L, int at, wf_grid *grid) {
    const wfl_type *type = wfl_type_of(L, at);
    *grid = type == &wfl_cell_types[WF_HEX] ? WF_HEX : WF_SQUARE;
    return type == &wfl_cell_types[*grid];
}

wf_cell wfl_check_cell(lua_State *L, int at, const char *place, wf_grid grid) {
    const wf_cell *cell = wfl_to_object(L, at, &wfl_cell_types[grid]);
    if (!cell) {
        wfl_expected(L, at, place, grid == WF_HEX ? "a hex" : "a square");
    }
    return *cell;
}

wf_cell wfl_check_any_cell(lua_State *L, int at, const char *place, wf_grid *grid) {
    if (!wfl_is_cell(L, at, grid)) {
        wfl_expected(L, at, place, "a square or a hex");
    }
    return *(const wf_cell *)wfl_contents(L, at);
}

wf_cell wfl_check_cell_item(lua_State *L, int at, const char *place, int n, wf_grid grid) {
    lua_rawgeti(L, at, n);
    const wf_cell *item = wfl_to_object(L, -1, &wfl_cell_types[grid]);
    wf_cell cell = item ? *item : wfl_check_cell(L, -1, wfl_format("%s[%d]", place, n).text, grid);
    lua_pop(L, 1);
    return cell;
}

int32_t wfl_check_component(lua_State *L, int at, const char *place) {
    return wfl_check_integer(L, at, place, -WF_MAX_COMPONENT, WF_MAX_COMPONENT);
}

wf_metric wfl_check_metric(lua_State *L, int at, const char *place, wf_grid grid,
                           wf_metric fallback) {
    if (lua_isnoneornil(L, at)) {
        return fallback;
    }
    wf_metric first = grid == WF_HEX ? WF_EUCLIDEAN : WF_MANHATTAN;
    wf_metric last = grid == WF_HEX ? WF_STEPS : WF_EUCLIDEAN;
    const char *names[WF_COUNT(wfl_metric_names)] = {NULL};
    for (wf_metric metric = first; metric <= last; metric++) {
        names[metric - first] = wfl_metric_names[metric];
    }
    return (wf_metric)((int)first + wfl_check_choice(L, at, place, names));
}

int wfl_check_direction_stride(lua_State *L, int at, wf_grid grid) {
    double usual = grid == WF_HEX ? 6 : 4;
    double count = lua_isnoneornil(L, at) ? usual : wfl_check_number(L, at, "count");
    if (count != usual && count != wf_direction_count(grid)) {
        wfl_expected(L, at, "count", grid == WF_HEX ? "6" : "4 or 8");
    }
    return count == 4 ? 2 : 1;
}

wfl_string wfl_describe_cell(wf_grid grid, wf_cell cell) {
    return wfl_format("%s(%d, %d)", wfl_grid_names[grid], cell.x, cell.y);
}

static wf_cell check_fit(lua_State *L, wf_grid grid, int64_t x, int64_t y) {
    if (!wf_cell_fits(grid, x, y)) {
        wfl_fail(L, "%s(%" PRId64 ", %" PRId64 ") is out of range: %s must lie within -%d to %d",
                 wfl_grid_names[grid], x, y, grid == WF_HEX ? "q, r and s" : "x and y",
                 WF_MAX_COMPONENT, WF_MAX_COMPONENT);
    }
    return (wf_cell){(int32_t)x, (int32_t)y};
}

/* A different 52-bit number for each cell. It is scrambled, as some Luas hash the low bits only;
 * but 64 cells of a row stay together, so that going through a large result seldom misses the
 * cache. */
static int64_t intern_key(wf_cell cell) {
    uint64_t x = (uint32_t)(cell.x + WF_MAX_COMPONENT);
    uint64_t key = x / 64 << 26 | (uint64_t)(cell.y + WF_MAX_COMPONENT);
    key = key * UINT64_C(0x9E3779B97F4A7C15) & ((UINT64_C(1) << 46) - 1);
    key ^= key >> 23;
    return (int64_t)(key << 6 | (x + (key >> 40)) % 64);
}

/* With the grid's table and a new userdata on top of the stack, makes that the cell, or else pushes
 * the one that exists and returns false. The userdata comes first because allocating can run a
 * finalizer, which may make the same cell. */
static inline bool intern(lua_State *L, wf_cell *blank, wf_cell cell) {
    int64_t key = intern_key(cell);
    if (wfl_raw_get(L, -2, key)) {
        return false;
    }
    *blank = cell;
    lua_pop(L, 1);
    lua_pushvalue(L, -1);
    wfl_raw_set(L, -3, key);
    return true;
}

void wfl_push_cell(lua_State *L, wf_grid grid, wf_cell cell) {
    int64_t key = intern_key(check_fit(L, grid, cell.x, cell.y));
    wfl_push_weak_table(L, &interned_keys[grid]);
    if (!wfl_raw_get(L, -1, key)) {
        lua_pop(L, 1);
        if (!intern(L, wfl_new(L, &wfl_cell_types[grid], sizeof cell), cell)) {
            lua_replace(L, -2);
        }
    }
    lua_replace(L, -2);
}

void wfl_put_cells(lua_State *L, int first, wf_grid grid, const wf_cell cells[], int count) {
    int table = lua_gettop(L);
    wfl_push_weak_table(L, &interned_keys[grid]);
    wf_cell *blank = NULL;
    for (int n = 0; n < count; n++) {
        blank = blank ? blank : wfl_new(L, &wfl_cell_types[grid], sizeof *blank);
        blank = intern(L, blank, cells[n]) ? NULL : blank;
        lua_rawseti(L, table, first + n);
    }
    lua_settop(L, table);
}

void wfl_push_kept_cell(lua_State *L, int object, wf_grid grid, wf_cell cell) {
    wfl_push_store(L, object);
    wfl_push_cell(L, grid, cell);
    lua_pushvalue(L, -1);
    lua_pushboolean(L, true);
    lua_rawset(L, -4);
    lua_replace(L, -2);
}

static int square_new(lua_State *L) {
    int32_t x = wfl_check_component(L, 1, "x");
    int32_t y = wfl_check_component(L, 2, "y");
    wfl_push_cell(L, WF_SQUARE, (wf_cell){x, y});
    return 1;
}

static int hex_new(lua_State *L) {
    int32_t q = wfl_check_component(L, 1, "q");
    int32_t r = wfl_check_component(L, 2, "r");
    if (!lua_isnoneornil(L, 3) && wfl_check_component(L, 3, "s") != -q - r) {
        wfl_expected(L, 3, "s", wfl_format("%d, so that q + r + s = 0", -q - r).text);
    }
    wfl_push_cell(L, WF_HEX, (wf_cell){q, r});
    return 1;
}

static int cell_add(lua_State *L) {
    wf_grid grid;
    wf_cell a = wfl_check_any_cell(L, 1, "left of +", &grid);
    wfl_push_cell(L, grid, wf_cell_add(a, wfl_check_cell(L, 2, "right of +", grid)));
    return 1;
}

static int cell_sub(lua_State *L) {
    wf_grid grid;
    wf_cell a = wfl_check_any_cell(L, 1, "left of -", &grid);
    wfl_push_cell(L, grid, wf_cell_sub(a, wfl_check_cell(L, 2, "right of -", grid)));
    return 1;
}

static int cell_unm(lua_State *L) {
    wf_grid grid;
    wf_cell cell = wfl_check_any_cell(L, 1, "self", &grid);
    wfl_push_cell(L, grid, (wf_cell){-cell.x, -cell.y});
    return 1;
}

static int cell_mul(lua_State *L) {
    wf_grid grid;
    int at = wfl_is_cell(L, 1, &grid) ? 1 : 2;
    wf_cell cell = wfl_check_any_cell(L, at, "self", &grid);
    int64_t factor = wfl_check_component(L, 3 - at, "factor");
    wfl_push_cell(L, grid, check_fit(L, grid, cell.x * factor, cell.y * factor));
    return 1;
}

static int cell_unpack(lua_State *L) {
    wf_grid grid;
    wf_cell cell = wfl_check_any_cell(L, 1, "self", &grid);
    lua_pushinteger(L, cell.x);
    lua_pushinteger(L, cell.y);
    return 2;
}

static double check_distance(lua_State *L, int metric_at) {
    wf_grid grid;
    wf_cell a = wfl_check_any_cell(L, 1, "self", &grid);
    wf_cell b = wfl_check_cell(L, 2, "other", grid);
    wf_metric metric = wfl_check_metric(L, metric_at, "metric", grid, wf_default_metric(grid));
    return wf_length(grid, metric, wf_cell_sub(b, a));
}

static int cell_distance(lua_State *L) {
    wfl_push_number(L, check_distance(L, 3));
    return 1;
}

static int cell_within(lua_State *L) {
    double distance = check_distance(L, 4);
    lua_pushboolean(L, distance <= wfl_check_nonnegative(L, 3, "range"));
    return 1;
}

static int cell_neighbors(lua_State *L) {
    wf_grid grid;
    wf_cell cell = wfl_check_any_cell(L, 1, "self", &grid);
    int stride = wfl_check_direction_stride(L, 2, grid);
    int count = wf_direction_count(grid) / stride;
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        wfl_push_cell(L, grid, wf_cell_add(cell, wf_direction_vector(grid, i * stride)));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* The __index of a grid, with its methods as an upvalue. Games read components in their hottest
 * loops, so it looks for those first, and trusts the hidden metatable for the type of `self`.
 * `letters` names x, y and -x - y, as far as the grid has them. */
static inline int index_cell(lua_State *L, wf_grid grid, const char *letters) {
    size_t length = 0;
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tolstring(L, 2, &length) : "";
    for (int i = 0; length == 1 && letters[i]; i++) {
        if (key[0] == letters[i]) {
            const wf_cell *cell = wfl_sized_contents(L, 1, sizeof *cell);
            if (!cell) {
                wfl_expected(L, 1, "self", "a square or a hex");
            }
            const int64_t components[] = {cell->x, cell->y, -(int64_t)cell->x - cell->y};
            wfl_push_integer(L, components[i]);
            return 1;
        }
    }
    if (length == strlen("grid") && wfl_is_key(L, 2, "grid")) {
        lua_pushstring(L, wfl_grid_names[grid]);
        return 1;
    }
    lua_settop(L, 2);
    lua_rawget(L, lua_upvalueindex(1));
    return 1;
}

static int square_index(lua_State *L) {
    return index_cell(L, WF_SQUARE, "xy");
}

static int hex_index(lua_State *L) {
    return index_cell(L, WF_HEX, "qrs");
}

static wfl_string describe_square(const void *self) {
    return wfl_describe_cell(WF_SQUARE, *(const wf_cell *)self);
}

static wfl_string describe_hex(const void *self) {
    return wfl_describe_cell(WF_HEX, *(const wf_cell *)self);
}

static const luaL_Reg methods[] = {
    {"unpack", cell_unpack},
    {"distance", cell_distance},
    {"within", cell_within},
    {"neighbors", cell_neighbors},
    {NULL, NULL},
};

static const luaL_Reg metamethods[] = {
    {"__add", cell_add}, {"__sub", cell_sub}, {"__unm", cell_unm},
    {"__mul", cell_mul}, {NULL, NULL},
};

const wfl_type wfl_cell_types[2] = {
    {.name = "Square",
     .methods = methods,
     .metamethods = metamethods,
     .describe = describe_square,
     .keeps_nothing = true},
    {.name = "Hex",
     .methods = methods,
     .metamethods = metamethods,
     .describe = describe_hex,
     .keeps_nothing = true},
};

void wfl_add_cell_methods(lua_State *L, const luaL_Reg added[]) {
    wfl_add_methods(L, &wfl_cell_types[WF_SQUARE], added);
    wfl_add_methods(L, &wfl_cell_types[WF_HEX], added);
}

static void define(lua_State *L, const wfl_type *type, lua_CFunction index) {
    wfl_define(L, type);
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    wfl_push_methods(L, type);
    lua_pushcclosure(L, index, 1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}

void wfl_open_cell(lua_State *L) {
    static const luaL_Reg functions[] = {{"square", square_new}, {"hex", hex_new}, {NULL, NULL}};
    define(L, &wfl_cell_types[WF_SQUARE], square_index);
    define(L, &wfl_cell_types[WF_HEX], hex_index);
    wfl_set_functions(L, functions);
}
