#include "bind/script/failure.h"

#include <stdio.h>
#include <string.h>

#include "bind/script/functions.h"

enum {
    LEVELS_SEARCHED = 500,
    /* Memory that runs out this many calls deep has gone to the stack. */
    OVERFLOW_LEVELS = 2000
};

/* Room for a cause with a path in it. */
typedef struct long_string {
    char text[512];
} long_string;

/* The colon in a message that starts with `name:`, or NULL. Lua writes a long name as three dots
 * and its end. */
static const char *after_name(const char *message, const char *name) {
    size_t length = strlen(name);
    if (strncmp(message, name, length) == 0 && message[length] == ':') {
        return message + length;
    }
    if (strncmp(message, "...", 3) != 0) {
        return NULL;
    }
    const char *tail = message + 3;
    size_t shown = strcspn(tail, ":");
    bool matches = tail[shown] && shown <= length && !memcmp(tail, name + length - shown, shown);
    return matches ? tail + shown : NULL;
}

/* The full name of the script that `*text` starts with, or NULL. If there is one, `*text` moves to
 * the colon after it. */
static const char *take_script_name(const wfl_meter *meter, const char **text) {
    for (uint32_t script = 1; script <= wf_names_count(&meter->scripts); script++) {
        const char *name = wf_names_text(&meter->scripts, script).bytes;
        const char *rest = after_name(*text, name);
        if (rest) {
            *text = rest;
            return name;
        }
    }
    return NULL;
}

static bool is_in_script(lua_State *L, const lua_Debug *frame) {
    return wfl_script_of(wfl_meter_of(L), frame) != 0;
}

/* Finds the innermost line of a script on the thread's stack. A line of wayfare's own Lua code
 * would tell a modder nothing, so one that starts `*cause` is dropped from it. */
static bool find_line(lua_State *L, lua_State *thread, const char **cause, lua_Debug *frame) {
    for (int level = 0; level < LEVELS_SEARCHED && lua_getstack(thread, level, frame); level++) {
        lua_getinfo(thread, "Sl", frame);
        if (level == 0 && frame->currentline <= 0 && strcmp(frame->what, "C") != 0) {
            frame->currentline = wfl_meter_of(L)->line;
        }
        if (frame->currentline > 0 && is_in_script(L, frame)) {
            return true;
        }
        const char *rest = after_name(*cause, frame->short_src);
        if (rest) {
            *cause = rest + strspn(rest, ":0123456789");
            *cause += **cause == ' ';
        }
    }
    return false;
}

/* Failing that, the line where the called function begins. */
static bool find_definition(lua_State *L, int64_t number, lua_Debug *frame) {
    wfl_push_lent_function(L, number);
    if (!lua_isfunction(L, -1)) {
        lua_pop(L, 1);
        return false;
    }
    lua_getinfo(L, ">S", frame);
    frame->currentline = frame->linedefined;
    return is_in_script(L, frame);
}

/* The error on top of the stack as text, which may be kept in `room`. */
static const char *error_text(lua_State *L, wfl_string *room) {
    if (wfl_is_key(L, -1, "<no error object>")) {
        return "error raised with nil"; /* which Lua 5.5 turns into that string */
    }
    if (lua_type(L, -1) == LUA_TSTRING && lua_tostring(L, -1)[0]) {
        return lua_tostring(L, -1);
    }
    bool is_userdata = lua_type(L, -1) == LUA_TUSERDATA;
    *room =
        wfl_format("error raised with %s", is_userdata ? "a userdata" : wfl_describe(L, -1).text);
    return room->text;
}

static wfl_string describe_halt(const wfl_meter *meter, wfl_halt halt) {
    const wfl_limits *limits = &meter->limits;
    const char *shared = meter->budget ? "; all the calls of one query share it" : "";
    switch (halt) {
    case WFL_OUT_OF_MEMORY:
        return wfl_format("not enough memory (the limit is %zu bytes)", limits->memory);
    case WFL_OUT_OF_INSTRUCTIONS:
        return wfl_format("too many instructions (the limit is %s)%s",
                          wfl_format_number((double)limits->instructions).text, shared);
    case WFL_OUT_OF_TIME:
        return wfl_format("ran too long (the limit is %s seconds)%s",
                          wfl_format_number(limits->seconds).text, shared);
    default:
        return wfl_format("stack overflow (calls are nested too deeply)");
    }
}

/* The script that runs out of memory need not be the one that has filled it. */
static const char *name_holder(const wfl_meter *meter, const char *cause, long_string *room) {
    uint32_t holder = wfl_largest_holder(&meter->profile);
    if (holder == 0 || wf_names_count(&meter->scripts) == 1) {
        return cause;
    }
    (void)snprintf(room->text, sizeof room->text,
                   "%s; the limit is shared by all scripts, and %s holds most", cause,
                   wf_names_text(&meter->scripts, holder).bytes);
    return room->text;
}

/* The cause may be kept in either room. */
static const char *find_cause(lua_State *thread, wfl_string *room, long_string *large_room) {
    const wfl_meter *meter = wfl_meter_of(thread);
    wfl_halt halt = meter->unlimited ? WFL_NOT_HALTED : wfl_meter_halt(meter);
    if (!halt) {
        return lua_status(thread) == LUA_YIELD ? "attempt to yield from outside a coroutine"
                                               : error_text(thread, room);
    }
    lua_Debug frame;
    if (halt == WFL_OUT_OF_MEMORY && lua_getstack(thread, OVERFLOW_LEVELS, &frame)) {
        halt = WFL_OUT_OF_STACK;
    }
    *room = describe_halt(meter, halt);
    return halt == WFL_OUT_OF_MEMORY ? name_holder(meter, room->text, large_room) : room->text;
}

#define NO_SYSTEM "; a rule script has no os, io, debug or package, only what the game gives it"
#define NO_LOADING "; a rule script runs other files with require"
#define NO_RANDOM                                                                                  \
    "; a rule script has no math.random, so that all players get the same answers: "               \
    "use wf.random(seed)"

/* Every version of Lua names the variable in these words. */
static const struct {
    const char *variable, *hint;
} hints[] = {
    {"global 'wf'", "; start the file with: local wf = require(\"wayfare\")"},
    {"global 'os'", NO_SYSTEM},
    {"global 'io'", NO_SYSTEM},
    {"global 'debug'", NO_SYSTEM},
    {"global 'package'", NO_SYSTEM},
    {"global 'dofile'", NO_LOADING},
    {"global 'load'", NO_LOADING},
    {"global 'loadfile'", NO_LOADING},
    {"global 'loadstring'", NO_LOADING},
    {"field 'random'", NO_RANDOM},
    {"field 'randomseed'", NO_RANDOM},
};

/* Advice to write after the cause of an error, if a script has used what a sandbox lacks; or "". */
static const char *hint_for(const char *cause) {
    if (!strstr(cause, "a nil value")) {
        return "";
    }
    for (size_t i = 0; i < WF_COUNT(hints); i++) {
        if (strstr(cause, hints[i].variable)) {
            /* An error may cross between the states more than once. */
            return strstr(cause, hints[i].hint) ? "" : hints[i].hint;
        }
    }
    return "";
}

void wfl_explain_script_error(lua_State *L, lua_State *thread, int64_t number, wfl_failure *out) {
    wfl_string room;
    lua_Debug frame;
    long_string large_room;
    const char *cause = find_cause(thread, &room, &large_room);
    const char *name = take_script_name(wfl_meter_of(L), &cause);
    const char *hint = hint_for(cause);
    if (name) {
        (void)snprintf(out->text, sizeof out->text, "%s%s%s", name, cause, hint);
    } else if (find_line(L, thread, &cause, &frame) || find_definition(L, number, &frame)) {
        (void)snprintf(out->text, sizeof out->text, "%s:%d: %s%s", frame.source + 1,
                       frame.currentline, cause, hint);
    } else {
        (void)snprintf(out->text, sizeof out->text, "%s", *cause ? cause : "error");
    }
}

void wfl_explain_game_error(lua_State *L, wfl_failure *out) {
    wfl_string room;
    (void)snprintf(out->text, sizeof out->text, "%s", error_text(L, &room));
}
