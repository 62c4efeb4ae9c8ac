#include "bind/base/errors.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "bind/base/describe.h"

void wfl_fail(lua_State *L, const char *format, ...) {
    char message[640];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    luaL_error(L, "%s", message);
    abort(); /* luaL_error never returns, but does not say so */
}

void wfl_raise(lua_State *L, const wfl_argument_error *error) {
    wfl_state_of(L)->last_error = *error;
    wfl_fail(L, "%s: %s", error->place.text, error->cause);
}

void wfl_fail_at(lua_State *L, const char *place, const char *format, ...) {
    wfl_argument_error error = {.place = wfl_format("%s", place)};
    va_list values;
    va_start(values, format);
    (void)vsnprintf(error.cause, sizeof error.cause, format, values);
    va_end(values);
    wfl_raise(L, &error);
}

void wfl_expected(lua_State *L, int at, const char *place, const char *what) {
    wfl_fail_at(L, place, "expected %s, got %s", what, wfl_describe(L, at).text);
}

void wfl_must(lua_State *L, wf_status status) {
    if (status != WF_OK) {
        wfl_fail(L, "%s", status == WF_NO_MEMORY ? "not enough memory" : "past wayfare's limits");
    }
}

void *wfl_must_allocate(lua_State *L, void *block) {
    wfl_must(L, block ? WF_OK : WF_NO_MEMORY);
    return block;
}
