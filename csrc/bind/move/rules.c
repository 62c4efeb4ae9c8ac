#include "bind/move/rules.h"

#include <stdlib.h>

#include "bind/grid/cell.h"
#include "bind/grid/cells.h"

/* Each reader takes its value from the top of the stack, and leaves the stack as it was. */
typedef struct reader {
    wfl_visitor visitor; /* for the footprint */
    wf_allocator *allocator;
    wf_rules *rules;
    wf_grid grid;
    int store;
} reader;

static void check_steps_cost(lua_State *L, const char *place, const wf_rules *rules,
                             double points) {
    if (!wf_step_cost_from(points)) {
        wfl_fail_at(L, place, "a step would cost %s, which is not from 0.001 to 10000",
                    wfl_format_number(points).text);
    }
    double diagonal = points * rules->diagonal;
    if (rules->diagonal > 0 && !wf_step_cost_from(diagonal)) {
        wfl_fail_at(L, place, "a diagonal step would cost %s, which is not from 0.001 to 10000",
                    wfl_format_number(diagonal).text);
    }
}

double wfl_check_points(lua_State *L, int at, const char *place, const wf_rules *rules) {
    if (wfl_is_false(L, at)) {
        return WF_IMPASSABLE;
    }
    double points = wfl_to_number(L, at);
    if (!wf_step_cost_from(points)) {
        wfl_expected(L, at, place, "a cost from 0.001 to 10000, 0, or false");
    }
    check_steps_cost(L, place, rules, points);
    return fmax(points, WF_NO_POINTS);
}

static uint32_t name_terrain(lua_State *L, const reader *self, wf_text name) {
    uint32_t kind = 0;
    wfl_charge(L, name.length / 16);
    wfl_must(L, wf_rules_name_terrain(self->allocator, self->rules, name, &kind));
    return kind;
}

static void read_mention(lua_State *L, const reader *self, const char *place, wf_mention *out) {
    wf_text name = wfl_check_text(L, -1, place);
    wfl_charge(L, name.length / 16);
    wfl_must(L, wf_rules_mention(self->allocator, self->rules, name, out));
}

static size_t check_short_list(lua_State *L, const char *place, int most) {
    size_t count = wfl_check_list(L, -1, place);
    if (count > (size_t)most) {
        wfl_fail_at(L, place, "%zu entries are too many (the limit is %d)", count, most);
    }
    return count;
}

/* Calls `read` for a value of this Lua type, or for each item of a list of at most `most`. */
static void read_one_or_list(lua_State *L, const reader *self, const char *place, int type,
                             int most,
                             void (*read)(lua_State *L, const reader *self, const char *place)) {
    if (lua_type(L, -1) == type) {
        read(L, self, place);
        return;
    }
    if (!lua_istable(L, -1)) {
        wfl_expected(L, -1, place,
                     type == LUA_TSTRING ? "a name or a list of names"
                                         : "a number or a list of numbers");
    }
    size_t count = check_short_list(L, place, most);
    wfl_charge(L, count);
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, (int)i);
        read(L, self, wfl_format("%s[%d]", place, (int)i).text);
        lua_pop(L, 1);
    }
}

static void read_edge(lua_State *L, const reader *self, const char *place) {
    wf_mention mention;
    read_mention(L, self, place, &mention);
    wfl_must(L, WF_PUSH(self->allocator, &self->rules->edges, mention));
}

static wf_slice read_edges(lua_State *L, const reader *self, const char *place) {
    uint32_t first = (uint32_t)self->rules->edges.count;
    read_one_or_list(L, self, place, LUA_TSTRING, WF_MAX_OVERLAYS, read_edge);
    return (wf_slice){first, (uint32_t)self->rules->edges.count - first};
}

static void read_walls(lua_State *L, reader *self) {
    if (!wfl_is_false(L, -1)) {
        self->rules->walls = read_edges(L, self, "walls");
    }
}

static void keep_function(lua_State *L, const reader *self, const char *key) {
    lua_pushvalue(L, -1);
    lua_setfield(L, self->store, key);
}

static void read_diagonal(lua_State *L, reader *self) {
    static const char *const names[] = {"octile", "alternating", NULL};
    if (wfl_is_false(L, -1)) {
        return;
    }
    if (self->grid == WF_HEX) {
        wfl_fail_at(L, "diagonal", "a hex map has no diagonal steps");
    }
    if (lua_type(L, -1) == LUA_TSTRING) {
        self->rules->rounds_down = wfl_check_choice(L, -1, "diagonal", names) == 1;
        self->rules->diagonal = self->rules->rounds_down ? 1.5 : sqrt(2);
        return;
    }
    self->rules->diagonal =
        wfl_check_between(L, -1, "diagonal", DBL_TRUE_MIN, DBL_MAX,
                          "false, a factor above 0, \"octile\" or \"alternating\"");
}

static void read_cost(lua_State *L, reader *self) {
    if (lua_isfunction(L, -1)) {
        keep_function(L, self, "cost");
        return;
    }
    if (!lua_istable(L, -1)) {
        wfl_expected(L, -1, "cost", "a table of costs by terrain, or a function");
    }
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) {
            wfl_fail_at(L, "cost", "expected the names of terrains as keys, got the key %s",
                        wfl_describe(L, -2).text);
        }
        wf_text name = wfl_to_text(L, -2);
        double points = wfl_check_points(L, -1, wfl_format_key("cost", name).text, self->rules);
        uint32_t kind = name_terrain(L, self, name);
        self->rules->points.items[kind] = points;
        wfl_charge(L, 1);
    }
}

static void read_default(lua_State *L, reader *self) {
    self->rules->fallback = wfl_check_points(L, -1, "default", self->rules);
}

static void read_corners(lua_State *L, reader *self) {
    static const char *const names[] = {"never", "one", "always", NULL};
    self->rules->corners = (wf_corners)wfl_check_choice(L, -1, "corners", names);
}

static void read_zoc(lua_State *L, reader *self) {
    static const char *const names[] = {"stop", "forbid", "same_enemy", NULL};
    if (!wfl_is_false(L, -1)) {
        self->rules->zoc = (wf_zoc)wfl_check_choice(L, -1, "zoc", names);
    }
}

static double check_added_cost(lua_State *L, const char *place) {
    return wfl_check_between(L, -1, place, 0, wf_cost_points(WF_MAX_STEP_COST),
                             "a cost from 0 to 10000");
}

static void read_zoc_cost(lua_State *L, reader *self) {
    self->rules->zoc_cost = wf_cost_from(check_added_cost(L, "zoc_cost"));
}

static void add_no_stop(lua_State *L, const reader *self, const char *place) {
    uint32_t kind = name_terrain(L, self, wfl_check_text(L, -1, place));
    wfl_must(L, WF_PUSH(self->allocator, &self->rules->no_stop, kind));
}

static void read_no_stop(lua_State *L, reader *self) {
    if (!wfl_is_false(L, -1)) {
        read_one_or_list(L, self, "no_stop", LUA_TSTRING, WF_MAX_TERRAINS, add_no_stop);
        wf_indices_tidy(&self->rules->no_stop);
    }
}

static void read_shortfall(lua_State *L, reader *self) {
    static const char *const names[] = {"strict", "any_left", "first_step", NULL};
    self->rules->shortfall = (wf_shortfall)wfl_check_choice(L, -1, "shortfall", names);
}

wf_tie_rule wfl_check_ties(lua_State *L) {
    static const char *const names[] = {"order", "straight", "bends", NULL};
    return (wf_tie_rule)wfl_check_choice(L, -1, "ties", names);
}

static void read_ties(lua_State *L, reader *self) {
    self->rules->ties = wfl_check_ties(L);
}

static void read_step_function(lua_State *L, reader *self) {
    if (wfl_is_false(L, -1)) {
        return;
    }
    if (!lua_isfunction(L, -1)) {
        wfl_expected(L, -1, "step",
                     lua_istable(L, -1) ? "a function (rules go in `steps`)" : "a function");
    }
    keep_function(L, self, "step");
    self->rules->has_step_function = true;
}

static void read_value(lua_State *L, const reader *self, const char *place) {
    double value = wfl_check_finite(L, -1, place);
    wfl_must(L, WF_PUSH(self->allocator, &self->rules->values, value));
}

static void read_layer_test(lua_State *L, const reader *self, const char *place,
                            wf_layer_test *test) {
    static const char *const keys[] = {"layer", "is", "min", "max", NULL};
    wfl_options options = wfl_check_options(L, -1, place, true, keys);
    read_mention(L, self, wfl_push_option(L, &options, "layer"), &test->layer);
    test->least = -HUGE_VAL;
    test->most = HUGE_VAL;
    if (wfl_option(L, &options, "min")) {
        test->least = wfl_check_number(L, -1, options.place.text);
        test->comparison = WF_IN_RANGE;
    }
    if (wfl_option(L, &options, "max")) {
        test->most = wfl_check_number(L, -1, options.place.text);
        test->comparison = WF_IN_RANGE;
    }
    if (test->most < test->least) {
        wfl_fail_at(L, options.place.text, "%s is less than `min`, %s",
                    wfl_format_number(test->most).text, wfl_format_number(test->least).text);
    }
    if (wfl_option(L, &options, "is")) {
        if (test->comparison == WF_IN_RANGE) {
            wfl_fail_at(L, options.place.text, "give either `is`, or `min` and `max`");
        }
        uint32_t first = (uint32_t)self->rules->values.count;
        read_one_or_list(L, self, options.place.text, LUA_TNUMBER, WF_MAX_VALUES, read_value);
        test->values = (wf_slice){first, (uint32_t)self->rules->values.count - first};
        test->comparison = WF_IN_LIST;
    }
    lua_settop(L, options.table);
}

static void read_step_side(lua_State *L, const reader *self, const char *place, size_t n,
                           wf_side side) {
    wf_rules *rules = self->rules;
    if (lua_isnil(L, -1)) {
        wf_rules_match(rules, n, side, 0);
    } else if (lua_type(L, -1) == LUA_TSTRING) {
        wf_rules_match(rules, n, side, name_terrain(L, self, wfl_check_text(L, -1, place)));
    } else if (!lua_istable(L, -1)) {
        wfl_expected(L, -1, place, "a terrain, a list of terrains or { layer = name }");
    } else if (wfl_has_key_of_type(L, LUA_TSTRING)) {
        read_layer_test(L, self, place, &rules->steps.items[n].layers[side]);
        wf_rules_match(rules, n, side, 0);
    } else {
        size_t count = wfl_check_list(L, -1, place);
        for (size_t i = 1; i <= count; i++) {
            lua_rawgeti(L, -1, (int)i);
            wf_text name = wfl_check_text(L, -1, wfl_format("%s[%d]", place, (int)i).text);
            wf_rules_match(rules, n, side, name_terrain(L, self, name));
            lua_pop(L, 1);
        }
    }
}

/* A rule that would let a step cross a wall can never apply. */
static void check_against_walls(lua_State *L, const wf_rules *rules, const wf_step_rule *rule,
                                const char *prefix) {
    wfl_charge(L, (uint64_t)rule->edges.count * rules->walls.count / 16);
    for (uint32_t i = 0; i < rule->edges.count && !rule->forbid; i++) {
        uint32_t name = rules->edges.items[rule->edges.first + i].name;
        for (uint32_t wall = 0; wall < rules->walls.count; wall++) {
            if (rules->edges.items[rules->walls.first + wall].name == name) {
                wfl_fail_at(L, wfl_format("%sedge", prefix).text,
                            "%s is also in `walls`, which no step crosses",
                            wfl_quote(wf_names_text(&rules->overlays, name)).text);
            }
        }
    }
}

static void read_step_rule(lua_State *L, const reader *self, size_t n) {
    static const char *const keys[] = {"from", "to",    "edge",   "cost",
                                       "add",  "drain", "forbid", NULL};
    wf_step_rule *rule = &self->rules->steps.items[n];
    wfl_options options =
        wfl_check_options(L, -1, wfl_format("steps[%d]", (int)n + 1).text, true, keys);
    const char *place = options.place.text;
    read_step_side(L, self, wfl_push_option(L, &options, "from"), n, WF_FROM);
    read_step_side(L, self, wfl_push_option(L, &options, "to"), n, WF_TO);
    if (wfl_option(L, &options, "edge")) {
        rule->edges = read_edges(L, self, place);
        if (rule->edges.count == 0) {
            wfl_fail_at(L, place, "expected at least one name, got an empty list");
        }
    }
    if (wfl_option(L, &options, "add")) {
        double most = wf_cost_points(WF_MAX_STEP_COST);
        rule->add = wfl_check_between(L, -1, place, -most, most, "a number within ±10000");
    }
    if (wfl_option(L, &options, "cost")) {
        wfl_check_step_cost(L, -1, place);
        rule->cost = fmax(lua_tonumber(L, -1), WF_NO_POINTS);
        check_steps_cost(L, place, self->rules, rule->cost + rule->add);
    }
    rule->drain = wfl_option(L, &options, "drain") && wfl_check_boolean(L, -1, place);
    rule->forbid = wfl_option(L, &options, "forbid") && wfl_check_boolean(L, -1, place);
    check_against_walls(L, self->rules, rule, options.prefix.text);
    lua_settop(L, options.table);
}

static void read_climb(lua_State *L, reader *self) {
    static const char *const keys[] = {"layer", "up", "down", "cost", NULL};
    wf_climb *climb = &self->rules->climb;
    if (wfl_is_false(L, -1)) {
        return;
    }
    wfl_options options = wfl_check_options(L, -1, "climb", true, keys);
    read_mention(L, self, wfl_push_option(L, &options, "layer"), &climb->layer);
    if (wfl_option(L, &options, "up")) {
        climb->up = wf_cost_from(wfl_check_nonnegative(L, -1, options.place.text));
    }
    if (wfl_option(L, &options, "down")) {
        climb->down = wf_cost_from(wfl_check_nonnegative(L, -1, options.place.text));
    }
    if (wfl_option(L, &options, "cost")) {
        climb->cost = check_added_cost(L, options.place.text);
    }
    lua_settop(L, options.table);
}

static void add_link(lua_State *L, const reader *self, const char *place) {
    wf_mention mention;
    read_mention(L, self, place, &mention);
    wfl_must(L, WF_PUSH(self->allocator, &self->rules->links, mention));
}

static void read_links(lua_State *L, reader *self) {
    read_one_or_list(L, self, "links", LUA_TSTRING, WF_MAX_OVERLAYS, add_link);
}

static void add_over(lua_State *L, const reader *self, const char *place) {
    uint32_t kind = name_terrain(L, self, wfl_check_text(L, -1, place));
    wfl_must(L, WF_PUSH(self->allocator, &self->rules->over, kind));
}

static wf_cell read_leap_vector(lua_State *L, const reader *self, const char *place) {
    wf_cell by = wfl_check_cell(L, -1, place, self->grid);
    if ((by.x == 0 && by.y == 0) || WF_MAX(abs(by.x), abs(by.y)) > WF_MAX_LEAP_LENGTH) {
        wfl_expected(
            L, -1, place,
            wfl_format("a vector other than zero, with components within ±%d", WF_MAX_LEAP_LENGTH)
                .text);
    }
    return by;
}

static void read_leap(lua_State *L, const reader *self, uint32_t n) {
    static const char *const keys[] = {"by", "symmetric", "slide", "over", "cost", NULL};
    wf_rules *rules = self->rules;
    wfl_string owner = wfl_format("leaps[%u]", n + 1);
    wfl_options options = wfl_check_options(L, -1, owner.text, true, keys);
    const char *place = options.place.text;
    wf_leap leap = {.entry = n, .cost = WF_UNPRICED};
    leap.by = read_leap_vector(L, self, wfl_push_option(L, &options, "by"));
    bool symmetric = wfl_option(L, &options, "symmetric") && wfl_check_boolean(L, -1, place);
    if (wfl_option(L, &options, "slide")) {
        leap.slide = wfl_check_integer(L, -1, place, 1, WF_MAX_LEAPS);
    }
    if (wfl_option(L, &options, "cost")) {
        wfl_check_step_cost(L, -1, place);
        leap.cost = fmax(lua_tonumber(L, -1), 0);
    }
    if (wfl_option(L, &options, "over")) {
        leap.over.first = (uint32_t)rules->over.count;
        read_one_or_list(L, self, place, LUA_TSTRING, WF_MAX_VALUES, add_over);
        leap.over.count = (uint32_t)rules->over.count - leap.over.first;
        if (leap.slide > 0 || leap.over.count == 0) {
            wfl_fail_at(L, place,
                        leap.slide > 0 ? "give either `over` or `slide`"
                                       : "expected at least one name, got an empty list");
        }
    }
    wf_status status = wf_rules_add_leap(self->allocator, rules, self->grid, leap, symmetric);
    if (status == WF_TOO_LARGE) {
        wfl_fail_at(L, owner.text, "too many leaps (the limit is %d, with every image and length)",
                    WF_MAX_LEAPS);
    }
    wfl_must(L, status);
    lua_settop(L, options.table);
}

static void read_leaps(lua_State *L, reader *self) {
    size_t count = wfl_is_false(L, -1) ? 0 : check_short_list(L, "leaps", WF_MAX_LEAPS);
    for (uint32_t n = 0; n < count; n++) {
        lua_rawgeti(L, -1, (int)n + 1);
        read_leap(L, self, n);
        lua_pop(L, 1);
    }
}

static void read_walk(lua_State *L, reader *self) {
    self->rules->never_walks = !wfl_check_boolean(L, -1, "walk");
}

static void read_pivot(lua_State *L, reader *self) {
    static const char *const keys[] = {"cost", "back", "in_place", NULL};
    wf_pivot *pivot = &self->rules->pivot;
    int table = lua_gettop(L);
    if (wfl_is_false(L, table)) {
        return;
    }
    wfl_check_keys(L, table, "pivot", true, keys);
    if (self->rules->leaps.count > 0 || self->rules->never_walks) {
        wfl_fail_at(L, "pivot", "a unit that pivots cannot have %s",
                    self->rules->leaps.count > 0 ? "`leaps`" : "`walk = false`");
    }
    pivot->cost =
        wfl_field(L, table, "cost") ? wfl_check_step_cost(L, -1, "pivot.cost") : WF_COST_ONE;
    if (wfl_field(L, table, "back") && !wfl_is_false(L, -1)) {
        pivot->back =
            wfl_check_between(L, -1, "pivot.back", 1, 1000, "a factor from 1 to 1000, or false");
    }
    pivot->only_underway =
        wfl_field(L, table, "in_place") && !wfl_check_boolean(L, -1, "pivot.in_place");
    lua_settop(L, table);
}

static void cover(lua_State *L, wfl_visitor *visitor, wf_cell cell) {
    const reader *self = (const reader *)visitor;
    wf_status status = wf_rules_cover(self->allocator, self->rules, cell);
    if (status == WF_TOO_LARGE) {
        wfl_fail_at(L, "footprint", "too many cells (the limit is %d)", WF_MAX_FOOTPRINT);
    }
    wfl_must(L, status);
}

static void read_footprint(lua_State *L, reader *self) {
    wfl_each_cell(L, -1, "footprint", self->grid, &self->visitor);
}

/* `diagonal` comes first, since every cost is checked against it, and `pivot` after `leaps`. */
static void read_other_keys(lua_State *L, int table, reader *self) {
    static const struct {
        const char *key;
        void (*read)(lua_State *L, reader *self);
    } readers[] = {
        {"diagonal", read_diagonal},   {"cost", read_cost},
        {"default", read_default},     {"corners", read_corners},
        {"walls", read_walls},         {"climb", read_climb},
        {"links", read_links},         {"zoc", read_zoc},
        {"zoc_cost", read_zoc_cost},   {"no_stop", read_no_stop},
        {"ties", read_ties},           {"shortfall", read_shortfall},
        {"footprint", read_footprint}, {"step", read_step_function},
        {"leaps", read_leaps},         {"walk", read_walk},
        {"pivot", read_pivot},
    };
    for (size_t i = 0; i < WF_COUNT(readers); i++) {
        if (wfl_field(L, table, readers[i].key)) {
            readers[i].read(L, self);
            lua_pop(L, 1);
        }
    }
}

void wfl_read_rules(lua_State *L, int table, int store, wf_grid grid, wf_rules *rules) {
    static const char *const keys[] = {"cost",  "default", "diagonal", "corners",   "steps",
                                       "climb", "links",   "zoc",      "shortfall", "footprint",
                                       "step",  "walls",   "zoc_cost", "no_stop",   "ties",
                                       "leaps", "walk",    "pivot",    NULL};
    reader self = {{cover}, wfl_allocator(L), rules, grid, lua_absindex(L, store)};
    table = lua_absindex(L, table);
    wfl_check_keys(L, table, "rules", false, keys);
    lua_getfield(L, table, "steps");
    size_t count = lua_isnil(L, -1) ? 0 : check_short_list(L, "steps", WF_MAX_STEP_RULES);
    wfl_must(L, wf_rules_init(self.allocator, rules, count));
    read_other_keys(L, table, &self);
    if (wf_leap_cells(rules, grid) * rules->footprint.count > WF_MAX_LEAP_CELLS) {
        wfl_fail_at(L, "leaps", "they pass too many cells, times the `footprint` (the limit is %d)",
                    WF_MAX_LEAP_CELLS);
    }
    for (size_t n = 0; n < count; n++) {
        lua_rawgeti(L, -1, (int)n + 1);
        read_step_rule(L, &self, n);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}
