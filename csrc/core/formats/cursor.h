/* A cursor, with which the readers of files and dumps go through a text. */
#ifndef WF_FORMATS_CURSOR_H
#define WF_FORMATS_CURSOR_H

#include <stdbool.h>

#include "core/base/memory.h"
#include "core/base/text.h"

/* A reader that fails sets `problem` and stops near the fault. */
typedef struct wf_cursor {
    wf_text text;
    size_t at;
    const char *problem;
} wf_cursor;

/* The next byte, or -1 at the end. */
static inline int wf_peek(const wf_cursor *cursor) {
    return cursor->at < cursor->text.length ? (unsigned char)cursor->text.bytes[cursor->at] : -1;
}

/* Steps over the next byte if it is this one. */
static inline bool wf_accept(wf_cursor *cursor, int byte) {
    bool found = wf_peek(cursor) == byte;
    cursor->at += found;
    return found;
}

static inline wf_status wf_refuse(wf_cursor *cursor, const char *problem) {
    cursor->problem = problem;
    return WF_INVALID;
}

static inline bool wf_is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

/* Reads one or more digits whose value is at most `most`. */
static inline bool wf_read_digits(wf_cursor *cursor, uint64_t most, uint64_t *out) {
    size_t start = cursor->at;
    uint64_t value = 0;
    for (; wf_is_digit(wf_peek(cursor)); cursor->at++) {
        if (value > most / 10) {
            return false;
        }
        value = value * 10 + (uint64_t)(wf_peek(cursor) - '0');
    }
    *out = value;
    return cursor->at > start && value <= most;
}

#endif
