/* The string functions of scripts whose work is not bounded by the memory that they take. */
#include <string.h>

#include "bind/script/library.h"
#include "bind/script/meter.h"
#include "core/script/pattern.h"

/* A search for the pattern at 2 in the subject at 1. */
typedef struct search {
    wf_matcher matcher;
    bool plain, anchored;
    size_t start, end; /* of the latest match; `end` is SIZE_MAX before the first */
} search;

static wf_text check_string(lua_State *L, int at) {
    wf_text text = {0};
    text.bytes = luaL_checklstring(L, at, &text.length);
    return text;
}

static void count_steps(void *L, size_t steps) {
    wfl_spend(L, steps);
}

static search new_search(lua_State *L) {
    search self = {.end = SIZE_MAX};
    self.matcher.subject = check_string(L, 1);
    self.matcher.pattern = check_string(L, 2);
    self.matcher.count = count_steps;
    self.matcher.context = L;
    return self;
}

static void take_anchor(search *self) {
    wf_text *pattern = &self->matcher.pattern;
    self->anchored = pattern->length > 0 && pattern->bytes[0] == '^';
    pattern->bytes += self->anchored;
    pattern->length -= self->anchored;
}

/* The offset that the optional position at 3 means, which may lie past the end. */
static size_t check_start(lua_State *L, const search *self) {
    int position = wfl_check_position(L, 3, "start", 1);
    size_t length = self->matcher.subject.length;
    if (position < 0) {
        return length - WF_MIN((size_t)-position, length);
    }
    return (size_t)WF_MAX(position, 1) - 1;
}

/* Finds the first match from offset `from` on that does not end where the latest did. */
static bool find_next(lua_State *L, search *self, size_t from) {
    wf_matcher *matcher = &self->matcher;
    bool found = false;
    size_t end = 0;
    for (self->start = from; self->start <= matcher->subject.length; self->start++) {
        found = (self->plain ? wf_match_plain_at : wf_match_at)(matcher, self->start, &end) &&
                end != self->end;
        if (found || self->anchored || matcher->fault) {
            break;
        }
    }
    if (matcher->fault) {
        wfl_fail(L, "%s", matcher->fault);
    }
    wfl_spend(L, matcher->steps);
    matcher->steps = 0;
    self->end = found ? end : self->end;
    return found;
}

static void push_part(lua_State *L, const search *self, size_t start, size_t end) {
    wfl_spend(L, (end - start) / WFL_BYTES_PER_INSTRUCTION);
    lua_pushlstring(L, self->matcher.subject.bytes + start, end - start);
}

/* Pushes capture `n`, from 0. The first of a pattern that has none is the whole match. */
static void push_capture(lua_State *L, const search *self, int n) {
    if (n >= self->matcher.capture_count) {
        if (n > 0) {
            wfl_fail(L, "invalid capture index %%%d in replacement string", n + 1);
        }
        push_part(L, self, self->start, self->end);
        return;
    }
    const wf_capture *capture = &self->matcher.captures[n];
    if (capture->kind == WF_CAPTURE_OPEN) {
        wfl_fail(L, "unfinished capture");
    } else if (capture->kind == WF_CAPTURE_POSITION) {
        lua_pushinteger(L, (lua_Integer)capture->start + 1);
    } else {
        push_part(L, self, capture->start, capture->end);
    }
}

static int push_captures(lua_State *L, const search *self, int least) {
    int count = WF_MAX(self->matcher.capture_count, least);
    luaL_checkstack(L, count + 2, "too many captures");
    for (int n = 0; n < count; n++) {
        push_capture(L, self, n);
    }
    return count;
}

static int string_find(lua_State *L) {
    search self = new_search(L);
    /* Lua takes a lone ) as plain text when nothing else in the pattern is special. */
    size_t length = self.matcher.pattern.length;
    wfl_spend(L, length / 8);
    self.plain = lua_toboolean(L, 4) || strcspn(self.matcher.pattern.bytes, "^$*+?.([%-") == length;
    if (!self.plain) {
        take_anchor(&self);
    }
    if (!find_next(L, &self, check_start(L, &self))) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, (lua_Integer)self.start + 1);
    lua_pushinteger(L, (lua_Integer)self.end);
    return 2 + push_captures(L, &self, 0);
}

static int string_match(lua_State *L) {
    search self = new_search(L);
    take_anchor(&self);
    if (!find_next(L, &self, check_start(L, &self))) {
        lua_pushnil(L);
        return 1;
    }
    return push_captures(L, &self, 1);
}

/* A closure over the subject, the pattern, where to go on, and whether a match ended there. */
static int next_match(lua_State *L) {
    lua_settop(L, 0);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, lua_upvalueindex(2));
    search self = new_search(L);
    size_t from = (size_t)lua_tointeger(L, lua_upvalueindex(3));
    self.end = lua_toboolean(L, lua_upvalueindex(4)) ? from : SIZE_MAX;
    if (!find_next(L, &self, from)) {
        return 0;
    }
    lua_pushinteger(L, (lua_Integer)self.end);
    lua_replace(L, lua_upvalueindex(3));
    lua_pushboolean(L, true);
    lua_replace(L, lua_upvalueindex(4));
    return push_captures(L, &self, 1);
}

static int string_gmatch(lua_State *L) {
    search self = new_search(L);
    size_t from = check_start(L, &self);
    lua_settop(L, 2);
    lua_pushinteger(L, (lua_Integer)from);
    lua_pushboolean(L, false);
    lua_pushcclosure(L, next_match, 4);
    return 1;
}

/* Adds the replacement text at 3, with its %0 to %9 filled in. */
static void add_template(lua_State *L, const search *self, luaL_Buffer *buffer) {
    wf_text text = check_string(L, 3);
    wfl_spend(L, text.length);
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] != '%' || text.bytes[++i] == '%') {
            luaL_addlstring(buffer, text.bytes + i, 1);
            continue;
        }
        if (text.bytes[i] < '0' || text.bytes[i] > '9') {
            wfl_fail(L, "invalid use of '%%' in replacement string");
        } else if (text.bytes[i] == '0') {
            push_part(L, self, self->start, self->end);
        } else {
            push_capture(L, self, text.bytes[i] - '1');
        }
        luaL_addvalue(buffer);
    }
}

/* Adds what the function or table at 3 gives for the match. */
static void add_looked_up(lua_State *L, const search *self, luaL_Buffer *buffer) {
    if (lua_isfunction(L, 3)) {
        lua_pushvalue(L, 3);
        lua_call(L, push_captures(L, self, 1), 1);
    } else {
        push_capture(L, self, 0);
        lua_gettable(L, 3);
    }
    if (!lua_toboolean(L, -1)) {
        lua_pop(L, 1);
        push_part(L, self, self->start, self->end);
    } else if (!lua_isstring(L, -1)) {
        wfl_fail(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    }
    luaL_addvalue(buffer);
}

static int string_gsub(lua_State *L) {
    search self = new_search(L);
    wf_text subject = self.matcher.subject;
    take_anchor(&self);
    bool is_template = lua_isstring(L, 3);
    luaL_argcheck(L, is_template || lua_isfunction(L, 3) || lua_istable(L, 3), 3,
                  "string, function or table expected");
    int most = wfl_check_position(L, 4, "count", WFL_MAX_POSITION);
    most = self.anchored ? WF_MIN(most, 1) : most;
    wfl_spend(L, subject.length / WFL_BYTES_PER_INSTRUCTION);
    luaL_Buffer buffer;
    luaL_buffinit(L, &buffer);
    int count = 0;
    size_t done = 0;
    for (; count < most && find_next(L, &self, done); count++, done = self.end) {
        luaL_addlstring(&buffer, subject.bytes + done, self.start - done);
        (is_template ? add_template : add_looked_up)(L, &self, &buffer);
    }
    luaL_addlstring(&buffer, subject.bytes + done, subject.length - done);
    luaL_pushresult(&buffer);
    lua_pushinteger(L, count);
    return 2;
}

static int string_rep(lua_State *L) {
    wf_text text = check_string(L, 1);
    double count = floor(fmax(luaL_checknumber(L, 2), 0));
    wf_text separator = lua_isnoneornil(L, 3) ? (wf_text){"", 0} : check_string(L, 3);
    size_t period = text.length + separator.length;
    if (count == 0 || period == 0) {
        lua_pushliteral(L, "");
        return 1;
    }
    if (count * (double)period > (double)(SIZE_MAX / 4)) {
        wfl_fail(L, "resulting string too large");
    }
    size_t size = (size_t)count * period;
    if (size > wfl_meter_of(L)->limits.memory) {
        wfl_halt_for_memory(L);
    }
    char *out = lua_newuserdata(L, size);
    memcpy(out, text.bytes, text.length);
    memcpy(out + text.length, separator.bytes, separator.length);
    for (size_t filled = period; filled < size; filled *= 2) {
        memcpy(out + filled, out, WF_MIN(filled, size - filled));
    }
    lua_pushlstring(L, out, size - separator.length);
    return 1;
}

/* A closure over one of Lua's own functions and whether it takes a string first. LuaJIT runs some
 * in assembler without noting the top of the stack, and crashes if memory is refused there. A call
 * from C notes it. That string is checked here, where an error can name the function. */
static int call_from_c(lua_State *L) {
    int count = lua_gettop(L);
    if (lua_toboolean(L, lua_upvalueindex(2))) {
        luaL_checkstring(L, 1);
    }
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, count, 1);
    return 1;
}

static void wrap_assembler_functions(lua_State *L) {
    static const char *const names[] = {"char", "lower", "reverse", "sub", "upper"};
    for (size_t i = 0; LUA_VERSION_NUM == 501 && i < WF_COUNT(names); i++) {
        lua_getfield(L, -1, names[i]);
        lua_pushboolean(L, i > 0);
        lua_pushcclosure(L, call_from_c, 2);
        lua_setfield(L, -2, names[i]);
    }
}

void wfl_set_string_functions(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"find", string_find}, {"match", string_match}, {"gmatch", string_gmatch},
        {"gsub", string_gsub}, {"rep", string_rep},     {NULL, NULL},
    };
    wfl_set_functions(L, functions);
    wrap_assembler_functions(L);
}
