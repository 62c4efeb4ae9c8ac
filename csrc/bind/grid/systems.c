/* Cells to and from other numbers: coordinate systems, fractions and database windows. */
#include "core/grid/systems.h"

#include "bind/grid/cell.h"
#include "bind/grid/frame.h"
#include "bind/parts.h"
#include "core/grid/line.h"

/* The numbers of a doubled or staggered address run up to twice as far as components. */
#define MAX_NUMBER (2 * WF_MAX_COMPONENT)

/* By wf_system. */
static const char *const system_names[] = {
    "odd-r", "even-r", "odd-q", "even-q", "axial", "doubled-width", "doubled-height", "ijk",
    "cube",  "x+y-z",  "x-y+z", "x-y-z",  NULL};

static wf_system check_system(lua_State *L, int at, wf_grid grid) {
    const char *const *names = grid == WF_HEX ? system_names : wfl_offset_names;
    return (wf_system)wfl_check_choice(L, at, "system", names);
}

static const char *number_name(wf_system system, int n) {
    static const char *const names[][3] = {
        {"col", "row"}, {"q", "r", "s"}, {"a", "b", "c"}, {"x", "y", "z"}};
    if (system == WF_AXIAL || system == WF_CUBE) {
        return names[1][n];
    }
    return names[(system >= WF_IJK ? 2 : 0) + (system > WF_CUBE)][n];
}

_Noreturn static void refuse_address(lua_State *L, wf_system system, const int32_t *numbers) {
    if (wf_system_size(system) == 2) {
        wfl_fail(L, "col, row: (%d, %d) is no hex in \"%s\": col + row must be even", numbers[0],
                 numbers[1], system_names[system]);
    }
    wfl_fail(L, "%s: (%d, %d, %d) is no hex in \"%s\": %s must be 0",
             system == WF_CUBE ? "q, r, s" : "x, y, z", numbers[0], numbers[1], numbers[2],
             system_names[system], system == WF_CUBE ? "q + r + s" : system_names[system]);
}

static int cell_from(lua_State *L, wf_grid grid) {
    wf_system system = check_system(L, 1, grid);
    int size = wf_system_size(system);
    wf_address address = {{0}};
    for (int i = 0; i < size; i++) {
        const char *name = number_name(system, i);
        address.numbers[i] = wfl_check_integer(L, 2 + i, name, -MAX_NUMBER, MAX_NUMBER);
    }
    if (!lua_isnoneornil(L, 2 + size)) {
        wfl_fail(L, "system: \"%s\" takes %d numbers, got more", system_names[system], size);
    }
    wf_cell cell;
    if (!wf_address_to_cell(grid, system, address, &cell)) {
        refuse_address(L, system, address.numbers);
    }
    wfl_push_cell(L, grid, cell);
    return 1;
}

static int square_from(lua_State *L) {
    return cell_from(L, WF_SQUARE);
}

static int hex_from(lua_State *L) {
    return cell_from(L, WF_HEX);
}

static int cell_to(lua_State *L) {
    wf_grid grid;
    wf_cell cell = wfl_check_any_cell(L, 1, "self", &grid);
    wf_system system = check_system(L, 2, grid);
    wf_address address = wf_cell_to_address(grid, system, cell);
    for (int i = 0; i < wf_system_size(system); i++) {
        lua_pushinteger(L, address.numbers[i]);
    }
    return wf_system_size(system);
}

static double check_fraction(lua_State *L, int at, const char *place) {
    return wfl_check_between(L, at, place, -WF_MAX_COMPONENT - 1, WF_MAX_COMPONENT + 1, NULL);
}

static int round_to_cell(lua_State *L, wf_grid grid) {
    double x = check_fraction(L, 1, grid == WF_HEX ? "q" : "x");
    double y = check_fraction(L, 2, grid == WF_HEX ? "r" : "y");
    wfl_push_cell(L, grid, wf_round(grid, x, y));
    return 1;
}

static int square_round(lua_State *L) {
    return round_to_cell(L, WF_SQUARE);
}

static int hex_round(lua_State *L) {
    return round_to_cell(L, WF_HEX);
}

static int cell_lerp(lua_State *L) {
    wf_grid grid;
    wf_cell a = wfl_check_any_cell(L, 1, "self", &grid);
    wf_cell delta = wf_cell_sub(wfl_check_cell(L, 2, "other", grid), a);
    double t = wfl_check_finite(L, 3, "t");
    wfl_push_number(L, a.x + delta.x * t);
    wfl_push_number(L, a.y + delta.y * t);
    return 2;
}

static int32_t check_window_radius(lua_State *L) {
    wfl_check_nonnegative(L, 2, "radius");
    return (int32_t)wfl_check_between(L, 2, "radius", 0, MAX_NUMBER,
                                      wfl_format("at most %d", MAX_NUMBER).text);
}

/* Sets a key of the table on top of the stack to { min, max }. */
static void set_bounds(lua_State *L, const char *axis, int32_t middle, int32_t radius) {
    lua_createtable(L, 0, 2);
    wfl_set_integer(L, "min", middle - radius);
    wfl_set_integer(L, "max", middle + radius);
    lua_setfield(L, -2, axis);
}

static int hex_window(lua_State *L) {
    wf_cell cell = wfl_check_cell(L, 1, "self", WF_HEX);
    int32_t radius = check_window_radius(L);
    int choice =
        lua_isnoneornil(L, 3) ? 0 : wfl_check_choice(L, 3, "system", system_names + WF_CUBE);
    wf_system system = (wf_system)(WF_CUBE + choice);
    wf_address address = wf_cell_to_address(WF_HEX, system, cell);
    lua_createtable(L, 0, 3);
    for (int i = 0; i < 3; i++) {
        set_bounds(L, number_name(system, i), address.numbers[i], radius);
    }
    return 1;
}

static int square_window(lua_State *L) {
    wf_cell cell = wfl_check_cell(L, 1, "self", WF_SQUARE);
    int32_t radius = check_window_radius(L);
    wf_metric metric = wfl_check_metric(L, 3, "metric", WF_SQUARE, WF_MANHATTAN);
    if (metric != WF_MANHATTAN && metric != WF_CHEBYSHEV) {
        wfl_fail(L,
                 "metric: no bounds select exactly the %s range; take the \"chebyshev\" window, "
                 "and test each cell with within",
                 wfl_metric_names[metric]);
    }
    int32_t slanted = metric == WF_MANHATTAN ? radius : 2 * radius;
    lua_createtable(L, 0, 4);
    set_bounds(L, "x", cell.x, radius);
    set_bounds(L, "y", cell.y, radius);
    set_bounds(L, "sum", cell.x + cell.y, slanted);
    set_bounds(L, "difference", cell.x - cell.y, slanted);
    return 1;
}

void wfl_open_systems(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"square_from", square_from}, {"hex_from", hex_from}, {"square_round", square_round},
        {"hex_round", hex_round},     {NULL, NULL},
    };
    static const luaL_Reg methods[] = {{"to", cell_to}, {"lerp", cell_lerp}, {NULL, NULL}};
    static const luaL_Reg square_methods[] = {{"window", square_window}, {NULL, NULL}};
    static const luaL_Reg hex_methods[] = {{"window", hex_window}, {NULL, NULL}};
    wfl_set_functions(L, functions);
    wfl_add_cell_methods(L, methods);
    wfl_add_methods(L, &wfl_cell_types[WF_SQUARE], square_methods);
    wfl_add_methods(L, &wfl_cell_types[WF_HEX], hex_methods);
}
