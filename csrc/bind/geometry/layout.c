/* Making a Layout from its options, and giving them back. */
#include "bind/geometry/layout.h"

#include "bind/cell.h"
#include "bind/geometry/open.h"
#include "bind/store.h"
#include "core/base/division.h"

#define MIN_SIZE 0.001
#define MAX_SIZE 1e6
#define MAX_ORIGIN 1e14

static const char *const kind_names[] = {"orthogonal", "isometric", "oblique",
                                         "pointy",     "flat",      NULL};
static const char *const option_keys[] = {"kind",   "width", "height", "side", "skew",
                                          "origin", "rise",  "rotate", NULL};

/* A table of options, and what its keys' places start with. */
typedef struct reader {
    int table;
    wfl_words prefix;
} reader;

static wfl_words place_of(const reader *self, const char *key) {
    return wfl_format("%s%s", self->prefix.text, key);
}

static double pop_between(lua_State *L, const char *place, double least, double most) {
    double value = lua_tonumber(L, -1);
    if (lua_type(L, -1) != LUA_TNUMBER || !(value >= least && value <= most)) {
        wfl_expected(L, -1, place, wfl_format("a number from %.14g to %.14g", least, most).text);
    }
    lua_pop(L, 1);
    return value;
}

static double read_size(lua_State *L, const reader *self, const char *key) {
    lua_getfield(L, self->table, key);
    return pop_between(L, place_of(self, key).text, MIN_SIZE, MAX_SIZE);
}

static double read_length(lua_State *L, const reader *self, const char *key, double most,
                          double fallback) {
    bool given = wfl_field(L, self->table, key);
    return given ? pop_between(L, place_of(self, key).text, 0, most) : fallback;
}

static wf_point read_point(lua_State *L, const reader *self, const char *key, double most) {
    double numbers[2] = {0, 0};
    if (wfl_field(L, self->table, key)) {
        wfl_words place = place_of(self, key);
        if (!lua_istable(L, -1) || wfl_check_list(L, -1, place.text) != 2) {
            wfl_expected(L, -1, place.text, "{ x, y }");
        }
        for (int i = 0; i < 2; i++) {
            lua_rawgeti(L, -1, i + 1);
            numbers[i] = pop_between(L, wfl_format("%s[%d]", place.text, i + 1).text, -most, most);
        }
        lua_pop(L, 1);
    }
    return (wf_point){numbers[0], numbers[1]};
}

static void refuse_key(lua_State *L, const reader *self, const char *key, const char *kinds) {
    if (wfl_field(L, self->table, key)) {
        wfl_fail(L, "%s: only %s layout takes one", place_of(self, key).text, kinds);
    }
}

static void read_shape(lua_State *L, const reader *self, wf_layout *layout) {
    if (layout->kind == WF_POINTY || layout->kind == WF_FLAT) {
        double length = layout->kind == WF_POINTY ? layout->height : layout->width;
        layout->side = read_length(L, self, "side", length, length / 2);
    } else {
        refuse_key(L, self, "side", "a pointy or flat");
    }
    if (layout->kind != WF_OBLIQUE) {
        refuse_key(L, self, "skew", "an oblique");
        return;
    }
    layout->skew = read_point(L, self, "skew", MAX_SIZE);
    if (layout->skew.x * layout->skew.y >= layout->width * layout->height) {
        wfl_fail(L, "%s: it folds the cells flat (x times y must be below width times height)",
                 place_of(self, "skew").text);
    }
}

static int read_turns(lua_State *L, const reader *self, wf_layout_kind kind) {
    if (!wfl_field(L, self->table, "rotate")) {
        return 0;
    }
    int32_t turns = wfl_check_component(L, -1, place_of(self, "rotate").text);
    lua_pop(L, 1);
    return wf_modulo(turns, kind == WF_POINTY || kind == WF_FLAT ? 6 : 4);
}

static void push_layout(lua_State *L, const wf_layout *layout) {
    *(wf_layout *)wfl_new(L, &wfl_layout_type, sizeof *layout) = *layout;
    wfl_own(L);
}

static void push_from_options(lua_State *L, int table, const char *place, bool nested) {
    wfl_check_keys(L, table, place, nested, option_keys);
    reader self = {lua_absindex(L, table), nested ? wfl_format("%s.", place) : (wfl_words){""}};
    wf_layout layout = {0};
    lua_getfield(L, self.table, "kind");
    layout.kind = (wf_layout_kind)wfl_check_choice(L, -1, place_of(&self, "kind").text, kind_names);
    lua_pop(L, 1);
    layout.width = read_size(L, &self, "width");
    layout.height = read_size(L, &self, "height");
    read_shape(L, &self, &layout);
    layout.origin = read_point(L, &self, "origin", MAX_ORIGIN);
    layout.rise = read_length(L, &self, "rise", MAX_SIZE, layout.height / 2);
    layout.turns = read_turns(L, &self, layout.kind);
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

static int push_length(lua_State *L, double length) {
    wfl_push_number(L, length);
    return 1;
}

static int push_point(lua_State *L, wf_point point) {
    lua_createtable(L, 2, 0);
    wfl_push_number(L, point.x);
    lua_rawseti(L, -2, 1);
    wfl_push_number(L, point.y);
    lua_rawseti(L, -2, 2);
    return 1;
}

static int layout_field(lua_State *L, void *self) {
    const wf_layout *layout = self;
    if (wfl_is_key(L, 2, "width")) {
        return push_length(L, layout->width);
    }
    if (wfl_is_key(L, 2, "height")) {
        return push_length(L, layout->height);
    }
    if (wfl_is_key(L, 2, "rise")) {
        return push_length(L, layout->rise);
    }
    if (wfl_is_key(L, 2, "rotate")) {
        lua_pushinteger(L, layout->turns);
        return 1;
    }
    if (wfl_is_key(L, 2, "side") && layout->grid == WF_HEX) {
        return push_length(L, layout->side);
    }
    if (wfl_is_key(L, 2, "origin")) {
        return push_point(L, layout->origin);
    }
    if (wfl_is_key(L, 2, "skew") && layout->kind == WF_OBLIQUE) {
        return push_point(L, layout->skew);
    }
    if (wfl_is_key(L, 2, "kind")) {
        lua_pushstring(L, kind_names[layout->kind]);
        return 1;
    }
    if (wfl_is_key(L, 2, "grid")) {
        lua_pushstring(L, wfl_grid_names[layout->grid]);
        return 1;
    }
    return 0;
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
    bool both = wfl_type_of(L, 1) == &wfl_layout_type && wfl_type_of(L, 2) == &wfl_layout_type;
    lua_pushboolean(L, both && same_layout(lua_touserdata(L, 1), lua_touserdata(L, 2)));
    return 1;
}

static wfl_words describe(const void *self) {
    const wf_layout *layout = self;
    return wfl_format("Layout(%s, %g x %g)", kind_names[layout->kind], layout->width,
                      layout->height);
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
