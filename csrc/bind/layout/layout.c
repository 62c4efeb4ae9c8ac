/* Making a Layout from its options, and giving them back. */
#include "bind/layout/layout.h"

#include "bind/grid/cell.h"
#include "bind/parts.h"
#include "core/base/numeric.h"

#define MIN_SIZE 0.001
#define MAX_SIZE 1e6
#define MAX_ORIGIN 1e14

static const char *const kind_names[] = {"orthogonal", "isometric", "oblique",
                                         "pointy",     "flat",      NULL};
static const char *const option_keys[] = {"kind",   "width", "height", "side", "skew",
                                          "origin", "rise",  "rotate", NULL};

static double read_size(lua_State *L, wfl_options *options, const char *key) {
    return wfl_check_between(L, -1, wfl_push_option(L, options, key), MIN_SIZE, MAX_SIZE, NULL);
}

static double read_length(lua_State *L, wfl_options *options, const char *key, double most,
                          double fallback) {
    bool given = wfl_option(L, options, key);
    return given ? wfl_check_between(L, -1, options->place.text, 0, most, NULL) : fallback;
}

static wf_point read_point(lua_State *L, wfl_options *options, const char *key, double most) {
    double numbers[2] = {0, 0};
    if (wfl_option(L, options, key)) {
        wfl_check_pair(L, -1, options->place.text, "{ x, y }");
        for (int i = 0; i < 2; i++) {
            wfl_string place = wfl_format("%s[%d]", options->place.text, i + 1);
            lua_rawgeti(L, -1, i + 1);
            numbers[i] = wfl_check_between(L, -1, place.text, -most, most, NULL);
            lua_pop(L, 1);
        }
    }
    return (wf_point){numbers[0], numbers[1]};
}

static void read_shape(lua_State *L, wfl_options *options, wf_layout *layout) {
    bool is_hex = layout->kind == WF_POINTY || layout->kind == WF_FLAT;
    if (is_hex) {
        double length = layout->kind == WF_POINTY ? layout->height : layout->width;
        layout->side = read_length(L, options, "side", length, length / 2);
    } else if (wfl_option(L, options, "side")) {
        wfl_fail(L, "%s: only a pointy or flat layout takes one", options->place.text);
    }
    if (layout->kind == WF_OBLIQUE) {
        layout->skew = read_point(L, options, "skew", MAX_SIZE);
    } else if (wfl_option(L, options, "skew")) {
        wfl_fail(L, "%s: only an oblique layout takes one", options->place.text);
    }
    if (layout->skew.x * layout->skew.y >= layout->width * layout->height) {
        wfl_fail(L, "%s: it folds the cells flat (x times y must be below width times height)",
                 options->place.text);
    }
    if (wfl_option(L, options, "rotate")) {
        layout->turns = wf_modulo(wfl_check_component(L, -1, options->place.text), is_hex ? 6 : 4);
    }
}

static void push_layout(lua_State *L, const wf_layout *layout) {
    *(wf_layout *)wfl_new(L, &wfl_layout_type, sizeof *layout) = *layout;
    wfl_make_owner(L);
}

static void push_from_options(lua_State *L, int table, const char *place, bool nested) {
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, place);
    wfl_options options = wfl_check_options(L, table, place, nested, option_keys);
    wf_layout layout = {0};
    layout.kind =
        (wf_layout_kind)wfl_check_choice(L, -1, wfl_push_option(L, &options, "kind"), kind_names);
    layout.width = read_size(L, &options, "width");
    layout.height = read_size(L, &options, "height");
    read_shape(L, &options, &layout);
    layout.origin = read_point(L, &options, "origin", MAX_ORIGIN);
    layout.rise = read_length(L, &options, "rise", MAX_SIZE, layout.height / 2);
    lua_settop(L, top);
    wf_layout_finish(&layout);
    push_layout(L, &layout);
}

void wfl_push_default_layout(lua_State *L, const wf_frame *frame) {
    wf_layout layout = wf_default_layout(frame);
    push_layout(L, &layout);
}

void wfl_must_draw(lua_State *L, const char *place, const wf_layout *layout,
                   const wf_frame *frame) {
    if (layout->grid != frame->grid) {
        wfl_fail(L, "%s: the %s layout cannot draw a %s map", place, kind_names[layout->kind],
                 wfl_grid_names[frame->grid]);
    }
}

void wfl_coerce_layout(lua_State *L, const char *place, const wf_frame *frame) {
    if (lua_istable(L, -1)) {
        push_from_options(L, -1, place, true);
        lua_replace(L, -2);
    }
    wfl_must_draw(L, place, wfl_check(L, -1, place, &wfl_layout_type), frame);
}

static int layout_new(lua_State *L) {
    push_from_options(L, 1, "options", false);
    return 1;
}

static int layout_field(lua_State *L, void *self) {
    const wf_layout *layout = self;
    if (wfl_is_key(L, 2, "width")) {
        wfl_push_number(L, layout->width);
    } else if (wfl_is_key(L, 2, "height")) {
        wfl_push_number(L, layout->height);
    } else if (wfl_is_key(L, 2, "rise")) {
        wfl_push_number(L, layout->rise);
    } else if (wfl_is_key(L, 2, "rotate")) {
        lua_pushinteger(L, layout->turns);
    } else if (wfl_is_key(L, 2, "side") && layout->grid == WF_HEX) {
        wfl_push_number(L, layout->side);
    } else if (wfl_is_key(L, 2, "origin")) {
        wfl_push_pair(L, layout->origin.x, layout->origin.y);
    } else if (wfl_is_key(L, 2, "skew") && layout->kind == WF_OBLIQUE) {
        wfl_push_pair(L, layout->skew.x, layout->skew.y);
    } else if (wfl_is_key(L, 2, "kind")) {
        lua_pushstring(L, kind_names[layout->kind]);
    } else if (wfl_is_key(L, 2, "grid")) {
        lua_pushstring(L, wfl_grid_names[layout->grid]);
    } else {
        return 0;
    }
    return 1;
}

static int layout_dump(lua_State *L) {
    const wf_layout *layout = wfl_self(L, &wfl_layout_type);
    lua_newtable(L);
    for (const char *const *key = option_keys; *key; key++) {
        lua_getfield(L, 1, *key);
        lua_setfield(L, -2, *key);
    }
    if (layout->turns == 0) { /* map format 1 has no such key */
        lua_pushnil(L);
        lua_setfield(L, -2, "rotate");
    }
    return 1;
}

static bool same_point(wf_point a, wf_point b) {
    return a.x == b.x && a.y == b.y;
}

static bool same_layout(const wf_layout *a, const wf_layout *b) {
    return a->kind == b->kind && a->width == b->width && a->height == b->height &&
           a->side == b->side && a->rise == b->rise && a->turns == b->turns &&
           same_point(a->skew, b->skew) && same_point(a->origin, b->origin);
}

static int layout_eq(lua_State *L) {
    const wf_layout *a = wfl_to_object(L, 1, &wfl_layout_type);
    const wf_layout *b = wfl_to_object(L, 2, &wfl_layout_type);
    lua_pushboolean(L, a && b && same_layout(a, b));
    return 1;
}

static wfl_string describe(const void *self) {
    const wf_layout *layout = self;
    return wfl_format("Layout(%s, %s x %s)", kind_names[layout->kind],
                      wfl_format_number(layout->width).text,
                      wfl_format_number(layout->height).text);
}

static const luaL_Reg methods[] = {{"dump", layout_dump}, {NULL, NULL}};
static const luaL_Reg metamethods[] = {{"__eq", layout_eq}, {NULL, NULL}};

const wfl_type wfl_layout_type = {
    .name = "Layout",
    .methods = methods,
    .metamethods = metamethods,
    .field = layout_field,
    .describe = describe,
};

void wfl_open_layout(lua_State *L) {
    static const luaL_Reg functions[] = {{"layout", layout_new}, {NULL, NULL}};
    wfl_define(L, &wfl_layout_type);
    wfl_set_functions(L, functions);
}
