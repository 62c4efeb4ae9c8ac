/* Checking arguments and pushing numbers.
 *
 * Every error reads "place: cause", where the place is an argument's name or a key's path, such
 * as `budget` or `steps[2].cost`. Strings are never taken for numbers, nor numbers for strings. */
#ifndef WF_BIND_ARGS_H
#define WF_BIND_ARGS_H

#include "bind/compat.h"
#include "core/base/cost.h"
#include "core/base/names.h"

/* The most cells in one Lua list. */
#define WFL_MAX_LIST (1 << 22)

#if defined(__GNUC__) && !defined(_WIN32)
#define WFL_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define WFL_PRINTF(text, first)
#endif

/* A short text that lives on the C stack: wfl_format("steps[%d]", n).text. */
typedef struct wfl_words {
    char text[160];
} wfl_words;

WFL_PRINTF(1, 2) wfl_words wfl_format(const char *format, ...);

/* Users' text in quotes, on one line, cut short if long. */
wfl_words wfl_quote(wf_text text);

/* The value at `at` as a message shows it: nil, 3.5, "plain", hex(1, 2), a table, a Region. */
wfl_words wfl_describe(lua_State *L, int at);

/* Raises an error at the caller's line. The format is printf's. */
WFL_PRINTF(2, 3) _Noreturn void wfl_fail(lua_State *L, const char *format, ...);

/* The parts of the latest error that wfl_fail_at raised, for the linter. */
typedef struct wfl_mistake {
    wfl_words place; /* empty if there is none */
    char cause[480];
    const char *meant; /* the key that an unknown one is nearly, or NULL */
} wfl_mistake;

/* Raises `place: cause`. Readers of rules use it, so that the linter can tell the two apart. */
WFL_PRINTF(3, 4)
_Noreturn void wfl_fail_at(lua_State *L, const char *place, const char *format, ...);

/* Raises `place: expected WHAT, got VALUE`. */
_Noreturn void wfl_expected(lua_State *L, int at, const char *place, const char *what);

/* Raises unless the status is WF_OK. Callers word the failures that users can cause. */
void wfl_must(lua_State *L, wf_status status);

/* Returns `nil, reason` from a binding. */
int wfl_no(lua_State *L, const char *reason);

/* Whether the value is false itself, and not nil. */
static inline bool wfl_is_false(lua_State *L, int at) {
    return lua_isboolean(L, at) && !lua_toboolean(L, at);
}

/* Any number but NaN. */
double wfl_check_number(lua_State *L, int at, const char *place);
double wfl_check_finite(lua_State *L, int at, const char *place);

/* A radius or budget: 0 or more, math.huge included. */
double wfl_check_extent(lua_State *L, int at, const char *place);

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

/* The length of a table whose keys are 1 to n and no others. */
size_t wfl_check_list(lua_State *L, int at, const char *place);

/* The position of a string among `choices`, which end with NULL. */
int wfl_check_choice(lua_State *L, int at, const char *place, const char *const choices[]);

/* Checks a table whose keys are all among `keys`, which end with NULL, and names the near spelling
 * of one that is not. An unknown key's place is `place.key`, or `key` alone if not `nested`. */
void wfl_check_keys(lua_State *L, int at, const char *place, bool nested, const char *const keys[]);

/* internal.unknown_key(table, keys): what wfl_check_keys says of an unknown key, or nil. */
int wfl_unknown_key(lua_State *L);

/* Raises unless the `format` of the dump at `at` is `newest` or older. `what` is such as "map". */
void wfl_check_format(lua_State *L, int at, const char *what, int newest);

/* Whether the table on top of the stack has any key of this Lua type. */
bool wfl_has_key_of_type(lua_State *L, int type);

/* Pushes table[key] and returns true, or pushes nothing if that is nil or there is no table. */
bool wfl_field(lua_State *L, int table, const char *key);

/* Pushes an integer if the value is whole, else a float. */
void wfl_push_number(lua_State *L, double value);
void wfl_push_cost(lua_State *L, wf_cost cost);
void wfl_push_text(lua_State *L, wf_text text);

/* Pushes { first, second }. */
void wfl_push_two(lua_State *L, int32_t first, int32_t second);

/* Refuses `count` past WFL_MAX_LIST, and charges for it. */
void wfl_charge_list(lua_State *L, uint64_t count, const char *place);

/* The same, and pushes a table with that much room. */
void wfl_new_list(lua_State *L, uint64_t count, const char *place);

/* For a list that a call refills. The first makes the table at `at` if it is nil, and the second
 * drops what it has after `count` items. */
void wfl_prepare_output(lua_State *L, int at, const char *place, int count);
void wfl_cut_output(lua_State *L, int at, int count);

#endif
