/* Lua's string patterns, as in Lua 5.4, matched in counted steps so that a host can stop a match
 * that backtracks without end. Classes such as %a are ASCII, whatever the locale. */
#ifndef WF_SCRIPT_PATTERN_H
#define WF_SCRIPT_PATTERN_H

#include <stdbool.h>

#include "core/base/names.h"

#define WF_MAX_CAPTURES 32

typedef enum wf_capture_kind {
    WF_CAPTURE_OPEN,
    WF_CAPTURE_TEXT,
    WF_CAPTURE_POSITION /* "()" */
} wf_capture_kind;

typedef struct wf_capture {
    wf_capture_kind kind;
    size_t start, end;
} wf_capture;

/* Set the first four fields, and zero the rest. It holds nothing that needs freeing. */
typedef struct wf_matcher {
    wf_text subject;
    wf_text pattern; /* without a leading ^, which is the caller's to honor */
    /* Called with the steps taken, some thousands at a time. It may leave by longjmp. */
    void (*count)(void *context, size_t steps);
    void *context;

    size_t steps;      /* not yet passed to `count` */
    const char *fault; /* what is wrong with the pattern, once a match has run into it */
    int depth;
    int capture_count;
    wf_capture captures[WF_MAX_CAPTURES];
} wf_matcher;

/* Whether the pattern matches from offset `start`, and if so where it ends. */
bool wf_match_at(wf_matcher *matcher, size_t start, size_t *end);

/* The same, taking the pattern as plain text. */
bool wf_match_plain_at(wf_matcher *matcher, size_t start, size_t *end);

#endif
