#include <string.h>

#include "bind/script/library.h"
#include "bind/script/sandbox.h"

enum {
    PIECE_BYTES = 4096
};

/* Hands the text to the compiler piece by piece, so that the limits apply while it works. */
static const char *read_piece(lua_State *L, void *context, size_t *size) {
    wf_text *rest = context;
    *size = wfl_meter_passed(wfl_meter_of(L)) ? 0 : WF_MIN(rest->length, PIECE_BYTES);
    rest->bytes += *size;
    rest->length -= *size;
    return rest->bytes - *size;
}

static int load(lua_State *L, wf_text text, const char *chunk_name) {
#if LUA_VERSION_NUM == 501
    return lua_load(L, read_piece, &text, chunk_name);
#else
    return lua_load(L, read_piece, &text, chunk_name, "t");
#endif
}

static bool starts_with(wf_text text, const char *start) {
    return text.length >= strlen(start) && memcmp(text.bytes, start, strlen(start)) == 0;
}

static wf_text skip(wf_text text, size_t count) {
    return (wf_text){text.bytes + count, text.length - count};
}

/* The text without byte order marks or a first line such as `#!/usr/bin/lua`. */
static wf_text check_source(lua_State *L, wf_text text, const char *name) {
    while (starts_with(text, "\xEF\xBB\xBF")) {
        text = skip(text, 3);
    }
    if (starts_with(text, "#")) {
        text = skip(text, strcspn(text.bytes, "\r\n"));
    }
    const char *cause = NULL;
    if (starts_with(text, "\033")) {
        cause = "compiled Lua (bytecode) is not allowed";
    } else if (starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF")) {
        cause = "the file is UTF-16: save it as UTF-8";
    }
    if (cause) {
        lua_pushfstring(L, "%s:1: %s", name, cause);
        lua_error(L);
    }
    return text;
}

int wfl_compile_script(lua_State *L) {
    wf_text text = wfl_check_text(L, 1, "text");
    const char *name = wfl_check_text(L, 2, "name").bytes;
    wfl_check_table(L, 3, "globals");
    const char *chunk_name = lua_pushfstring(L, "@%s", name);
    wfl_sandbox *sandbox = wfl_sandbox_of(L);
    wf_text path = {name, strlen(name)};
    if (!wf_names_find(&sandbox->meter.scripts, path)) {
        wfl_must(L, wf_names_add(&sandbox->game->allocator, &sandbox->meter.scripts, path));
    }
    int status = load(L, check_source(L, text, name), chunk_name);
    wfl_spend(L, 0);
    if (status != 0) {
        if (status != LUA_ERRSYNTAX) { /* which alone names the script */
            lua_pushfstring(L, "%s: the code is nested too deeply", name);
        }
        lua_error(L);
    }
    lua_pushvalue(L, 3);
#if LUA_VERSION_NUM == 501
    lua_setfenv(L, -2);
#else
    lua_setupvalue(L, -2, 1);
#endif
    return 1;
}
