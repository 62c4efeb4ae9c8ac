/* The parts of messages: short strings, numbers, quoted text and the paths of keys. */
#ifndef WF_BIND_BASE_FORMAT_H
#define WF_BIND_BASE_FORMAT_H

#include "core/base/names.h"

#if defined(__GNUC__) && !defined(_WIN32)
#define WFL_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define WFL_PRINTF(text, first)
#endif

/* A short string that lives on the C stack: wfl_format("steps[%d]", n).text. */
typedef struct wfl_string {
    char text[160];
} wfl_string;

/* Like snprintf. Give it floats through wfl_format_number, since printf's follow the locale. */
WFL_PRINTF(1, 2) wfl_string wfl_format(const char *format, ...);

/* A number to 14 digits, the same in every locale: 3, 0.5, 1e+30, inf, NaN. */
wfl_string wfl_format_number(double value);

/* Users' text in quotes, on one line, cut short if long. */
wfl_string wfl_quote(wf_text text);

/* The path of a key in the table at `parent`, which may be "": cost.forest, cost["deep water"]. */
wfl_string wfl_format_key(const char *parent, wf_text key);

#endif
