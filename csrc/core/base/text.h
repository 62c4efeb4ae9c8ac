/* Strings of bytes, and the UTF-8 characters in them. Nothing here depends on the locale. */
#ifndef WF_BASE_TEXT_H
#define WF_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* Bytes that someone else owns. They may hold zeros. */
typedef struct wf_text {
    const char *bytes;
    size_t length;
} wf_text;

/* Compares in byte order, and returns a number below, at or above 0. */
int wf_text_compare(wf_text a, wf_text b);

/* The longest start of a text that has at most `most` bytes and does not split a code point. */
wf_text wf_text_prefix(wf_text text, size_t most);

/* The bytes in the code point at offset `at`, or 0 at the end or if it is not UTF-8. */
size_t wf_code_point_size(wf_text text, size_t at);

/* The part of wf_character_size for text that is not ASCII. */
size_t wf_long_character_size(wf_text text, size_t at);

/* The bytes in the character at offset `at`, which is inside the text, or 0 if it is not UTF-8.
 * A character is a grapheme cluster of the kinds that maps are drawn with: an emoji of several code
 * points, or a letter with its accents. */
static inline size_t wf_character_size(wf_text text, size_t at) {
    int both = text.bytes[at] | text.bytes[at + (at + 1 < text.length)];
    return both & 0x80 ? wf_long_character_size(text, at) : 1;
}

/* Whether the text is one code point that would join others into a character. */
bool wf_is_joining_part(wf_text text);

/* Counts characters up to the first byte that is not UTF-8. True if there is no such byte. */
bool wf_count_characters(wf_text text, size_t *count);

#endif
