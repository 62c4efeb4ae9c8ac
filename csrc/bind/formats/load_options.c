/* Checks the options of wf.load, before any file is read. */
#include "bind/map/map.h"
#include "bind/parts.h"

static void check_legend(lua_State *L, int legend) {
    wfl_check_table(L, legend, "legend");
    for (lua_pushnil(L); lua_next(L, legend); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TNUMBER) {
            wfl_check_whole(L, -2, "legend");
        } else if (lua_type(L, -2) != LUA_TSTRING) {
            wfl_expected(L, -2, "legend", "keys that are strings or whole numbers");
        }
        wfl_check_terrain(L, -1, wfl_format("legend[%s]", wfl_describe(L, -2).text).text);
    }
}

/* Checks an option, if it is there: a name, or a list of one or more. */
static bool check_names(lua_State *L, wfl_options *options, const char *key) {
    if (!wfl_option(L, options, key)) {
        return false;
    }
    const char *place = options->place.text;
    if (lua_type(L, -1) != LUA_TSTRING) {
        size_t count = lua_istable(L, -1) ? wfl_check_list(L, -1, place) : 0;
        if (count == 0) {
            wfl_expected(L, -1, place, "a name, or a list of one or more");
        }
        for (size_t i = 1; i <= count; i++) {
            lua_rawgeti(L, -1, (int)i);
            wfl_check_text(L, -1, wfl_format("%s[%d]", place, (int)i).text);
            lua_pop(L, 1);
        }
    }
    lua_pop(L, 1);
    return true;
}

static void check_paint_rule(lua_State *L, int rule, const char *place) {
    static const char *const keys[] = {"terrain", "objects",  "layer", "property",
                                       "shapes",  "optional", NULL};
    wfl_options options = wfl_check_options(L, rule, place, true, keys);
    wfl_check_terrain(L, -1, wfl_push_option(L, &options, "terrain"));
    bool objects = check_names(L, &options, "objects");
    bool layer = check_names(L, &options, "layer");
    check_names(L, &options, "property");
    bool shapes = wfl_option(L, &options, "shapes");
    if (shapes && !(lua_isboolean(L, -1) && lua_toboolean(L, -1))) {
        wfl_expected(L, -1, options.place.text, "true");
    }
    if (wfl_option(L, &options, "optional")) {
        wfl_check_boolean(L, -1, options.place.text);
    }
    if (objects && (layer || shapes)) {
        wfl_fail(L, "%s.%s: it selects tiles, so it cannot go with objects (write two rules)",
                 place, layer ? "layer" : "shapes");
    }
}

static void check_paint(lua_State *L, int paint) {
    const char *what = "a list of rules, as in { { terrain = \"floor\" } }";
    if (!lua_istable(L, paint)) {
        wfl_expected(L, paint, "paint", what);
    }
    if (wfl_has_key_of_type(L, LUA_TSTRING)) {
        wfl_fail(L, "paint: expected %s, got one rule", what);
    }
    size_t count = wfl_check_list(L, paint, "paint");
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, paint, (int)i);
        check_paint_rule(L, paint + 1, wfl_format("paint[%d]", (int)i).text);
        lua_settop(L, paint);
    }
}

/* internal.check_load_options(options) */
static int check_load_options(lua_State *L) {
    static const char *const keys[] = {"read",   "layer", "terrain", "empty", "legend", "grid",
                                       "offset", "wrap",  "paint",   "wang",  "level",  NULL};
    wfl_options options = wfl_check_options(L, 1, "options", false, keys);
    if (wfl_field(L, 1, "read") && !lua_isfunction(L, -1)) {
        wfl_expected(L, -1, "read", "a function from a path to its text");
    }
    check_names(L, &options, "layer");
    if (wfl_field(L, 1, "wang")) {
        wfl_check_text(L, -1, "wang");
    }
    if (wfl_field(L, 1, "level")) {
        wfl_check_text(L, -1, "level");
    }
    if (wfl_field(L, 1, "paint")) {
        check_paint(L, lua_gettop(L));
    }
    if (wfl_field(L, 1, "terrain") && !lua_isfunction(L, -1) && lua_type(L, -1) != LUA_TSTRING) {
        wfl_expected(L, -1, "terrain", "the name of a property, or a function");
    }
    if (wfl_field(L, 1, "empty")) {
        wfl_check_terrain(L, -1, "empty");
    }
    if (wfl_field(L, 1, "legend")) {
        check_legend(L, lua_gettop(L));
    }
    lua_settop(L, 1);
    lua_newtable(L);
    wfl_set_string(L, "grid", "square");
    for (const char *const *key = (const char *const[]){"grid", "offset", "wrap", NULL}; *key;
         key++) {
        if (wfl_field(L, 1, *key)) {
            lua_setfield(L, 2, *key);
        }
    }
    wfl_read_frame(L, 2);
    return 0;
}

void wfl_open_load_options(lua_State *L) {
    static const luaL_Reg internals[] = {{"check_load_options", check_load_options}, {NULL, NULL}};
    wfl_set_internals(L, internals);
}
