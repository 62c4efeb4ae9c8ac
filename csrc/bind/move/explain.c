#include "bind/move/explain.h"

#include "bind/move/rules.h"

/* The most keys that price one step: the base, add, diagonal or leap, climb, step, the two of
 * pivot, extra_cost and zoc_cost. */
enum {
    MOST_KEYS = 9
};

typedef struct key_list {
    wfl_string items[MOST_KEYS];
    int count;
} key_list;

static wfl_string terrain_key(const wf_rules *rules, uint32_t kind) {
    if (rules->points.items[kind] < 0) {
        return wfl_format("default");
    }
    return wfl_format_key("cost", wf_names_text(&rules->terrains, kind));
}

static wfl_string cause_key(const wf_rules *rules, wf_cause cause, uint32_t rule, uint32_t kind) {
    static const char *const keys[] = {
        [WF_BY_GAP] = "not adjacent", [WF_BY_BORDER] = "off map", [WF_BY_HOLE] = "hole",
        [WF_BY_CORNERS] = "corners",  [WF_BY_RISE] = "climb.up",  [WF_BY_DROP] = "climb.down",
        [WF_BY_ENEMY] = "enemies",    [WF_BY_BLOCK] = "blocked",  [WF_BY_ZONE] = "zoc",
        [WF_BY_DRAIN] = "drain_on",   [WF_BY_FUNCTION] = "step",  [WF_BY_WALL] = "walls",
        [WF_BY_SOLID] = "solid",      [WF_BY_PIVOT] = "pivot",    [WF_BY_ALLY] = "allies",
    };
    if (cause == WF_BY_TERRAIN) {
        return terrain_key(rules, kind);
    }
    return cause == WF_BY_RULE ? wfl_format("steps[%u]", rule) : wfl_format("%s", keys[cause]);
}

static void add_key(key_list *keys, bool applies, wfl_string key) {
    if (applies) {
        keys->items[keys->count++] = key;
    }
}

static key_list price_keys(const wf_mover *mover, const wf_step *step) {
    const wf_rules *rules = &mover->rules;
    key_list keys = {.count = 0};
    if (step->forbidden) {
        return keys;
    }
    if (step->direction == WF_LINKED) {
        add_key(&keys, true, wfl_format("links[%u]", step->number + 1));
    } else {
        uint32_t n = step->price.rule;
        const wf_leap *leap =
            step->direction == WF_LEAPING ? &rules->leaps.items[step->number] : NULL;
        add_key(&keys, leap, wfl_format("leaps[%u]", leap ? leap->entry + 1 : 0));
        add_key(&keys, (!n || rules->steps.items[n - 1].cost == 0) && (!leap || leap->cost < 0),
                terrain_key(rules, step->price.kind));
        add_key(&keys, n > 0, wfl_format("steps[%u]", n));
        add_key(&keys, wf_goes_diagonally(mover, step->direction), wfl_format("diagonal"));
        add_key(&keys, step->price.climbs, wfl_format("climb.cost"));
        add_key(&keys, step->by_function, wfl_format("step"));
    }
    add_key(&keys, wf_gait_of(step) == WF_BACKWARD, wfl_format("pivot.back"));
    add_key(&keys, step->by_pivot || wf_gait_of(step) >= WF_CLOCKWISE, wfl_format("pivot.cost"));
    add_key(&keys, step->by_extra, wfl_format("extra_cost"));
    add_key(&keys, step->by_zone, wfl_format("zoc_cost"));
    return keys;
}

/* To three decimals. */
static wfl_string show_cost(wf_cost cost) {
    wf_cost thousandths = (cost * 1000 + WF_COST_ONE / 2) / WF_COST_ONE;
    return wfl_format_number((double)thousandths / 1000);
}

void wfl_explain_step(lua_State *L, const wf_mover *mover, const wf_step *step) {
    key_list keys = price_keys(mover, step);
    wfl_string joined = {""};
    lua_createtable(L, keys.count, 0);
    for (int i = 0; i < keys.count; i++) {
        joined = wfl_format("%s%s%s", joined.text, i ? ", " : "", keys.items[i].text);
        lua_pushstring(L, keys.items[i].text);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "priced_by");
    if (step->forbidden) {
        const wf_rules *rules = &mover->rules;
        wfl_string key =
            step->forbidden == WF_BY_OVER
                ? wfl_format("leaps[%u].over", rules->leaps.items[step->number].entry + 1)
                : cause_key(rules, step->forbidden, step->price.rule, step->price.kind);
        wfl_set_string(L, "forbidden_by", key.text);
        wfl_set_string(L, "text", wfl_format("forbidden (%s)", key.text).text);
        return;
    }
    wfl_push_cost(L, wf_paid(step->cost));
    lua_setfield(L, -2, "cost");
    wfl_string ending = {""};
    if (step->ends) {
        wfl_string key = cause_key(&mover->rules, step->ends, step->ending_rule, 0);
        wfl_set_string(L, "ended_by", key.text);
        ending = wfl_format(", ends the move (%s)", key.text);
    }
    lua_pushfstring(L, "costs %s (%s)%s", show_cost(step->cost).text, joined.text, ending.text);
    lua_setfield(L, -2, "text");
}
