/* What the readers and writers of text share. */
#ifndef WF_FORMATS_BYTES_H
#define WF_FORMATS_BYTES_H

#include <stdbool.h>

#include "core/base/names.h"

/* Reads through a text. A reader that fails sets `problem` and stops near the fault. */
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

wf_status wf_append(wf_allocator *allocator, wf_bytes *out, const char *bytes, size_t length);

/* Behind wf_character_size, for what is not ASCII. */
size_t wf_long_character_size(wf_text text, size_t at);

/* The bytes in the UTF-8 character at `at`, which is inside the text, or 0 if there is none. A
 * character is what a reader takes for one: an emoji of several code points, or a letter with its
 * accents. These are the grapheme clusters of Unicode, for the kinds that maps are drawn with. */
static inline size_t wf_character_size(wf_text text, size_t at) {
    int both = text.bytes[at] | text.bytes[at + (at + 1 < text.length)];
    return both & 0x80 ? wf_long_character_size(text, at) : 1;
}

/* Likewise, the bytes in one code point. */
size_t wf_code_point_size(wf_text text, size_t at);

/* Whether the text is one code point that would join others into a character. */
bool wf_is_joining_part(wf_text text);

/* Counts characters up to the end, and returns true, or up to the first byte that is not UTF-8. */
bool wf_count_characters(wf_text text, size_t *count);

#endif
