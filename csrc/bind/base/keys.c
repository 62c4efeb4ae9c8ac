#include "bind/base/keys.h"

#include <stdio.h>
#include <string.h>

#include "bind/base/args.h"
#include "bind/base/describe.h"
#include "core/base/spelling.h"

bool wfl_field(lua_State *L, int table, const char *key) {
    if (!lua_istable(L, table)) {
        return false;
    }
    if (!WFL_FOUND(L, lua_getfield(L, table, key))) {
        lua_pop(L, 1);
        return false;
    }
    return true;
}

bool wfl_has_key_of_type(lua_State *L, int type) {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_type(L, -2) == type) {
            lua_pop(L, 2);
            return true;
        }
    }
    return false;
}

static wfl_argument_error unknown_key(lua_State *L, const char *owner, wf_text key,
                                      const char *const keys[]) {
    wf_guess guess = {.word = key};
    for (int i = 0; keys[i]; i++) {
        wf_guess_offer(&guess, (wf_text){keys[i], strlen(keys[i])});
    }
    wfl_string quoted = wfl_quote(key);
    wfl_argument_error error = {.meant = guess.best.bytes};
    error.place = wfl_format("%s%s%.*s", owner, *owner ? "." : "", (int)strlen(quoted.text) - 2,
                             quoted.text + 1);
    (void)snprintf(error.cause, sizeof error.cause,
                   error.meant ? "unknown key (did you mean \"%s\"?)" : "unknown key (expected %s)",
                   error.meant ? error.meant : wfl_push_choices(L, keys));
    return error;
}

/* The first string key in byte order that is not among `keys`, whatever the table's own order. If
 * the table has a key that is no string, it pushes that instead. */
static wf_text find_unknown_key(lua_State *L, int at, const char *const keys[]) {
    wf_text unknown = {0};
    for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) {
            lua_pop(L, 1);
            break;
        }
        if (wfl_find_choice(L, -2, keys) < 0) {
            wf_text key = wfl_to_text(L, -2);
            unknown = !unknown.bytes || wf_text_compare(key, unknown) < 0 ? key : unknown;
        }
    }
    return unknown;
}

void wfl_check_keys(lua_State *L, int at, const char *place, bool nested,
                    const char *const keys[]) {
    wfl_check_table(L, at, place);
    int top = lua_gettop(L);
    wf_text unknown = find_unknown_key(L, lua_absindex(L, at), keys);
    if (lua_gettop(L) > top) {
        wfl_fail_at(L, place, "expected named keys, got the key %s", wfl_describe(L, -1).text);
    }
    if (unknown.bytes) {
        wfl_argument_error error = unknown_key(L, nested ? place : "", unknown, keys);
        wfl_raise(L, &error);
    }
}

int wfl_unknown_key(lua_State *L) {
    wfl_check_table(L, 1, "table");
    size_t count = wfl_check_list(L, 2, "keys");
    lua_settop(L, 2);
    const char **keys = (const char **)lua_newuserdata(L, (count + 1) * sizeof *keys);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 2, (int)i + 1);
        keys[i] = wfl_check_text(L, -1, "keys").bytes;
        lua_pop(L, 1);
    }
    keys[count] = NULL;
    wf_text unknown = find_unknown_key(L, 1, keys);
    if (lua_gettop(L) > 3) {
        lua_pushstring(L, wfl_describe(L, -1).text);
        unknown = wfl_to_text(L, -1);
    }
    if (!unknown.bytes) {
        lua_pushnil(L);
        return 1;
    }
    wfl_argument_error error = unknown_key(L, "", unknown, keys);
    lua_pushfstring(L, "%s: %s", error.place.text, error.cause);
    return 1;
}

void wfl_check_format(lua_State *L, int at, const char *what, int newest) {
    lua_getfield(L, at, "format");
    int32_t format = wfl_check_integer(L, -1, "format", 1, INT32_MAX);
    if (format > newest) {
        wfl_fail(L,
                 "format: this %s was saved in format %d, by a newer wayfare; %s reads format %d",
                 what, format, WF_VERSION, newest);
    }
    lua_pop(L, 1);
}

void wfl_refuse_key(lua_State *L, int table, const char *key, const char *reason) {
    if (wfl_field(L, table, key)) {
        wfl_fail_at(L, key, "%s", reason);
    }
}

wfl_options wfl_check_options(lua_State *L, int at, const char *place, bool nested,
                              const char *const keys[]) {
    wfl_check_keys(L, at, place, nested, keys);
    wfl_string prefix = nested ? wfl_format("%s.", place) : (wfl_string){""};
    return (wfl_options){.table = lua_absindex(L, at), .prefix = prefix};
}

bool wfl_option(lua_State *L, wfl_options *options, const char *key) {
    bool present = wfl_field(L, options->table, key);
    if (present) {
        options->place = wfl_format("%s%s", options->prefix.text, key);
    }
    return present;
}

const char *wfl_push_option(lua_State *L, wfl_options *options, const char *key) {
    lua_getfield(L, options->table, key);
    options->place = wfl_format("%s%s", options->prefix.text, key);
    return options->place.text;
}
