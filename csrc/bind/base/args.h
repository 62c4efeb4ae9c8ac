/* Checking arguments. Strings are never taken for numbers, nor numbers for strings. */
#ifndef WF_BIND_BASE_ARGS_H
#define WF_BIND_BASE_ARGS_H

#include "bind/base/errors.h"
#include "core/base/cost.h"

/* Whether the value is false itself, and not nil. */
static inline bool wfl_is_false(lua_State *L, int at) {
    return lua_isboolean(L, at) && !lua_toboolean(L, at);
}

/* NaN for what is no number, so that one comparison checks both type and range. */
static inline double wfl_to_number(lua_State *L, int at) {
    return lua_type(L, at) == LUA_TNUMBER ? lua_tonumber(L, at) : (double)NAN;
}

/* A number from `least` to `most`. The error calls it `what`, or states the range for NULL. */
double wfl_check_between(lua_State *L, int at, const char *place, double least, double most,
                         const char *what);

/* Any number but NaN. */
static inline double wfl_check_number(lua_State *L, int at, const char *place) {
    return wfl_check_between(L, at, place, -HUGE_VAL, HUGE_VAL, "a number");
}

static inline double wfl_check_finite(lua_State *L, int at, const char *place) {
    return wfl_check_between(L, at, place, -DBL_MAX, DBL_MAX, "a finite number");
}

/* A radius or budget: 0 or more, math.huge included. */
static inline double wfl_check_nonnegative(lua_State *L, int at, const char *place) {
    return wfl_check_between(L, at, place, 0, HUGE_VAL, "a number that is 0 or more");
}

/* Raises if the argument `max`, which is a number, is less than `min`. */
void wfl_check_max(lua_State *L, int at, double min);

/* 3 or 3.0, from `least` to `most`. */
int32_t wfl_check_integer(lua_State *L, int at, const char *place, int32_t least, int32_t most);

/* Likewise, any that every Lua holds exactly: less than 2^53 either way. */
int64_t wfl_check_whole(lua_State *L, int at, const char *place);

/* A number from 1/1000 to 10,000. */
wf_cost wfl_check_step_cost(lua_State *L, int at, const char *place);

bool wfl_check_boolean(lua_State *L, int at, const char *place);
void wfl_check_table(lua_State *L, int at, const char *place);

/* Valid while the string stays on the stack or in a table that does. */
wf_text wfl_check_text(lua_State *L, int at, const char *place);

/* Raises if anything but nil follows the first `count` arguments. It is for calls in which one more
 * would seem to mean something. `usage` is such as "layer:scale(factor)". */
void wfl_check_no_more(lua_State *L, int count, const char *usage);

/* Whether an optional number that comes before the options is given. Raises if a table is in its
 * place, and leaves other checks to the caller. */
bool wfl_has_number_before_options(lua_State *L, int at, const char *place);

/* The argument `id`: any value that can be a table's key. */
void wfl_check_id(lua_State *L, int at);

/* The length of a table whose keys are 1 to n and no others. */
size_t wfl_check_list(lua_State *L, int at, const char *place);

/* A list of two items, which the error calls `what`. */
void wfl_check_pair(lua_State *L, int at, const char *place, const char *what);

/* Reads the first `count` items of a table as finite numbers, and returns the largest magnitude. */
double wfl_read_numbers(lua_State *L, int at, const char *place, int count, double *out);

/* The position of a value among `choices`, which end with NULL, or -1. */
int wfl_find_choice(lua_State *L, int at, const char *const choices[]);

/* The same, but raises in place of -1. */
int wfl_check_choice(lua_State *L, int at, const char *place, const char *const choices[]);

/* Pushes and returns `"a", "b" or "c"`. */
const char *wfl_push_choices(lua_State *L, const char *const choices[]);

#endif
