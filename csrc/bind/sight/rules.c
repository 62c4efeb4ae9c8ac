#include "bind/sight/rules.h"

#include "bind/grid/cell.h"

const char *const wfl_sight_model_names[] = {"line", "radius", "flood", NULL};

static const char *const all_keys[] = {
    "model",  "metric",       "cover", "opaque",  "edges",    "height", "corners",
    "hinder", "hinder_limit", "cost",  "default", "diagonal", "fringe", NULL};
static const char *const line_keys[] = {"opaque", "edges",        "height", "corners",
                                        "hinder", "hinder_limit", NULL};
static const char *const flood_keys[] = {"cost", "default", "diagonal", "fringe", NULL};

/* Checks the value on top of the stack, and stores it for a name. */
typedef void entry_reader(lua_State *L, const char *place, wf_text name, wf_vision *vision);

/* Whether a value is one that an entry_reader takes. */
typedef bool entry_test(lua_State *L);

static wf_terrain_sight *edit_terrain(lua_State *L, wf_vision *vision, wf_text terrain) {
    wf_terrain_sight *rules = NULL;
    wfl_must(L, wf_vision_edit_terrain(vision, terrain, &rules));
    return rules;
}

/* Reads the table on top of the stack, which is keyed by names. Of several bad entries, it reports
 * the first in alphabetical order. */
static void read_entries(lua_State *L, const char *place, entry_test *fits, entry_reader *read,
                         wf_vision *vision) {
    wfl_check_table(L, -1, place);
    wf_text bad = {0};
    uint64_t count = 0;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1), count++) {
        if (lua_type(L, -2) != LUA_TSTRING) {
            wfl_fail_at(L, place, "expected a table keyed by names, got the key %s",
                        wfl_describe(L, -2).text);
        }
        wf_text name = wfl_to_text(L, -2);
        if (fits(L)) {
            read(L, place, name, vision);
        } else if (!bad.bytes || wf_text_compare(name, bad) < 0) {
            bad = name;
        }
    }
    if (bad.bytes) {
        wfl_push_text(L, bad);
        lua_rawget(L, -2);
        read(L, wfl_format_key(place, bad).text, bad, vision);
        lua_pop(L, 1);
    }
    wfl_charge(L, count);
}

static bool is_flag(lua_State *L) {
    return lua_isboolean(L, -1);
}

static void read_opaque(lua_State *L, const char *place, wf_text name, wf_vision *vision) {
    if (wfl_check_boolean(L, -1, place)) {
        edit_terrain(L, vision, name)->opaque = true;
    }
}

static void read_edge(lua_State *L, const char *place, wf_text name, wf_vision *vision) {
    if (wfl_check_boolean(L, -1, place)) {
        wfl_must(L, wf_vision_add_edge(vision, name));
    }
}

/* Reads the name on top of the stack as if it were a key whose value is true. */
static void read_name(lua_State *L, const char *place, entry_reader *read, wf_vision *vision) {
    wf_text name = wfl_check_text(L, -1, place);
    lua_pushboolean(L, true);
    read(L, place, name, vision);
    lua_pop(L, 1);
}

/* Reads one name, a list of names, or a table of flags by name. */
static void read_names(lua_State *L, const char *place, entry_reader *read, wf_vision *vision) {
    if (lua_type(L, -1) == LUA_TSTRING) {
        read_name(L, place, read, vision);
    } else if (!lua_istable(L, -1)) {
        wfl_expected(L, -1, place, "a list of names");
    } else if (wfl_has_key_of_type(L, LUA_TNUMBER)) {
        int count = (int)wfl_check_list(L, -1, place);
        for (int i = 1; i <= count; i++) {
            lua_rawgeti(L, -1, i);
            read_name(L, wfl_format("%s[%d]", place, i).text, read, vision);
            lua_pop(L, 1);
        }
    } else {
        read_entries(L, place, is_flag, read, vision);
    }
}

static bool is_cover(lua_State *L) {
    return wfl_is_false(L, -1) || wfl_to_number(L, -1) >= 0;
}

static void read_cover(lua_State *L, const char *place, wf_text name, wf_vision *vision) {
    if (!wfl_is_false(L, -1)) {
        double distance = wfl_check_nonnegative(L, -1, place);
        edit_terrain(L, vision, name)->cover = distance;
        vision->has_cover = true;
    }
}

static bool is_hindrance(lua_State *L) {
    return is_cover(L) && lua_tonumber(L, -1) <= WF_MAX_HINDRANCE;
}

static void read_hindrance(lua_State *L, const char *place, wf_text name, wf_vision *vision) {
    if (!is_hindrance(L)) {
        wfl_expected(L, -1, place, "a number from 0 to 10000, or false");
    }
    wf_cost hindrance = wf_cost_from(lua_tonumber(L, -1));
    edit_terrain(L, vision, name)->hindrance = hindrance;
    vision->has_hinder |= hindrance > 0;
}

static bool is_level(lua_State *L) {
    return fabs(wfl_to_number(L, -1)) <= WF_MAX_LEVEL;
}

/* Within the limit, its sum with any layer's number is finite. */
static double check_level(lua_State *L, const char *place) {
    return wfl_check_between(L, -1, place, -WF_MAX_LEVEL, WF_MAX_LEVEL,
                             "a height from -1e9 to 1e9");
}

static void read_ground(lua_State *L, const char *place, wf_text name, wf_vision *vision) {
    double level = check_level(L, place);
    edit_terrain(L, vision, name)->ground = level;
}

static void read_above(lua_State *L, const char *place, wf_text name, wf_vision *vision) {
    double level = check_level(L, place);
    edit_terrain(L, vision, name)->above = level;
}

static void read_height(lua_State *L, wf_vision *vision) {
    static const char *const keys[] = {"layer", "ground", "above", "eye", "ray", "target", NULL};
    int table = lua_gettop(L);
    wfl_check_keys(L, table, "height", true, keys);
    bool names_ray = wfl_field(L, table, "ray");
    vision->has_ray = names_ray && wfl_check_boolean(L, -1, "height.ray");
    vision->compares_levels = !vision->has_ray;
    if (wfl_field(L, table, "target")) {
        if (!names_ray) {
            wfl_fail_at(L, "height.target", "needs ray = true");
        }
        vision->target = wf_cost_from(check_level(L, "height.target"));
    }
    if (wfl_field(L, table, "layer")) {
        wf_text name = wfl_check_text(L, -1, "height.layer");
        wfl_must(L, wf_names_add(vision->allocator, &vision->layer_name, name));
    }
    if (wfl_field(L, table, "ground")) {
        read_entries(L, "height.ground", is_level, read_ground, vision);
    }
    if (wfl_field(L, table, "above")) {
        read_entries(L, "height.above", is_level, read_above, vision);
    }
    if (wfl_field(L, table, "eye")) {
        vision->eye = check_level(L, "height.eye");
    }
    lua_settop(L, table);
}

static void refuse_keys(lua_State *L, int table, const char *const keys[], const char *reason) {
    for (int i = 0; keys[i]; i++) {
        wfl_refuse_key(L, table, keys[i], reason);
    }
}

static void read_model(lua_State *L, int table, wf_vision *vision) {
    if (wfl_field(L, table, "model")) {
        vision->model = (wf_sight_model)wfl_check_choice(L, -1, "model", wfl_sight_model_names);
        lua_pop(L, 1);
    }
    if (vision->model != WF_SIGHT_LINE) {
        refuse_keys(L, table, line_keys, "needs model = \"line\"");
    }
    if (vision->model != WF_SIGHT_FLOOD) {
        refuse_keys(L, table, flood_keys, "needs model = \"flood\"");
    }
}

void wfl_read_vision_rules(lua_State *L, int table, wf_vision *vision) {
    int top = lua_gettop(L);
    wfl_check_keys(L, table, "rules", false, all_keys);
    read_model(L, table, vision);
    if (wfl_field(L, table, "metric")) {
        vision->metric = wfl_check_metric(L, -1, "metric", vision->map->frame.grid, vision->metric);
    }
    if (wfl_field(L, table, "fringe")) {
        vision->fringe = wfl_check_boolean(L, -1, "fringe");
    }
    if (wfl_field(L, table, "cover")) {
        read_entries(L, "cover", is_cover, read_cover, vision);
    }
    if (wfl_field(L, table, "opaque")) {
        read_names(L, "opaque", read_opaque, vision);
    }
    if (wfl_field(L, table, "edges")) {
        read_names(L, "edges", read_edge, vision);
    }
    lua_settop(L, top);
    if (wfl_field(L, table, "corners")) {
        static const char *const names[] = {"never", "always", NULL};
        vision->closes_corners =
            wfl_check_choice(L, -1, "corners", names) == 0 && vision->map->frame.grid == WF_SQUARE;
    }
    if (wfl_field(L, table, "hinder")) {
        read_entries(L, "hinder", is_hindrance, read_hindrance, vision);
    }
    if (wfl_field(L, table, "hinder_limit")) {
        vision->hinder_limit = wf_cost_from(wfl_check_nonnegative(L, -1, "hinder_limit"));
    }
    lua_settop(L, top);
    if (wfl_field(L, table, "height")) {
        read_height(L, vision);
        lua_pop(L, 1);
    }
}
