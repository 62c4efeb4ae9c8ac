#include "core/base/text.h"

#include <string.h>

#include "core/base/numeric.h"

int wf_text_compare(wf_text a, wf_text b) {
    int order = memcmp(a.bytes, b.bytes, WF_MIN(a.length, b.length));
    return order ? order : WF_ORDER(a.length, b.length);
}

static bool is_continuation(unsigned char byte) {
    return (byte & 0xC0) == 0x80;
}

wf_text wf_text_prefix(wf_text text, size_t most) {
    size_t length = WF_MIN(text.length, most);
    while (length > 0 && length < text.length &&
           is_continuation((unsigned char)text.bytes[length])) {
        length--;
    }
    return (wf_text){text.bytes, length};
}

/* The bytes of the code point at `at`, or 0 at the end of the text or if it is not UTF-8. */
static size_t read_code_point(wf_text text, size_t at, uint32_t *out) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (at == text.length) {
        return 0;
    }
    unsigned char lead = (unsigned char)text.bytes[at];
    size_t size = 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    if (is_continuation(lead) || lead >= 0xF8 || size > text.length - at) {
        return 0;
    }
    uint32_t code = size == 1 ? lead : lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        unsigned char next = (unsigned char)text.bytes[at + i];
        if (!is_continuation(next)) {
            return 0;
        }
        code = code << 6 | (next & 0x3FU);
    }
    *out = code;
    bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code >= least[size] && code <= 0x10FFFF && !is_surrogate ? size : 0;
}

enum {
    ZERO_WIDTH_JOINER = 0x200D
};

/* Whether a code point only changes the look of the one before it. */
static bool is_modifier(uint32_t code) {
    return (code >= 0x300 && code <= 0x36F)        /* accents */
           || (code >= 0x20D0 && code <= 0x20FF)   /* marks on symbols, such as the keycap */
           || (code >= 0x3099 && code <= 0x309A)   /* the marks of voiced kana */
           || (code >= 0xFE00 && code <= 0xFE0F)   /* variation selectors */
           || (code >= 0x1F3FB && code <= 0x1F3FF) /* skin tones */
           || (code >= 0xE0020 && code <= 0xE007F) /* the tags of regions' flags */
           || code == ZERO_WIDTH_JOINER;
}

/* Two of these make a flag. */
static bool is_regional_indicator(uint32_t code) {
    return code >= 0x1F1E6 && code <= 0x1F1FF;
}

size_t wf_code_point_size(wf_text text, size_t at) {
    uint32_t code = 0;
    return read_code_point(text, at, &code);
}

bool wf_is_joining_part(wf_text text) {
    uint32_t code = 0;
    return read_code_point(text, 0, &code) == text.length &&
           (is_modifier(code) || is_regional_indicator(code));
}

size_t wf_long_character_size(wf_text text, size_t at) {
    uint32_t last = 0;
    uint32_t code = 0;
    size_t first_size = read_code_point(text, at, &last);
    size_t size = first_size;
    while (size > 0) {
        size_t next = read_code_point(text, at + size, &code);
        bool ends_flag =
            size == first_size && is_regional_indicator(last) && is_regional_indicator(code);
        bool is_joined = last == ZERO_WIDTH_JOINER && next > 1;
        if (next == 0 || !(is_modifier(code) || ends_flag || is_joined)) {
            break;
        }
        size += next;
        last = code;
    }
    return size;
}

bool wf_count_characters(wf_text text, size_t *count) {
    size_t at = 0;
    size_t found = 0;
    for (; at < text.length; found++) {
        size_t size = wf_character_size(text, at);
        if (size == 0) {
            break;
        }
        at += size;
    }
    *count = found;
    return at == text.length;
}
