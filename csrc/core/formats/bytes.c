#include "core/formats/bytes.h"

#include <string.h>

wf_status wf_append(wf_allocator *allocator, wf_bytes *out, const char *bytes, size_t length) {
    if (length > 0) {
        WF_TRY(WF_RESERVE(allocator, out, out->count + length));
        memcpy(out->items + out->count, bytes, length);
        out->count += length;
    }
    return WF_OK;
}

size_t wf_long_character_size(wf_text text, size_t at) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)text.bytes[at];
    size_t size = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    if (lead < 0xC0 || lead >= 0xF8 || size > text.length - at) {
        return 0;
    }
    uint32_t code = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        unsigned char next = (unsigned char)text.bytes[at + i];
        if ((next & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (next & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code >= least[size] && code <= 0x10FFFF && !is_surrogate ? size : 0;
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
