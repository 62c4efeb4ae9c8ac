#include "core/formats/gids.h"

#include <string.h>

#ifdef WF_HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

enum {
    NO_SEXTET = 0xFF
};

static bool is_space(int byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static void skip_spaces(wf_cursor *cursor) {
    while (is_space(wf_peek(cursor))) {
        cursor->at++;
    }
}

static void fill_sextets(uint8_t sextets[256]) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    memset(sextets, NO_SEXTET, 256);
    for (uint8_t value = 0; value < 64; value++) {
        sextets[(unsigned char)digits[value]] = value;
    }
}

/* Decodes groups of four digits up to the first that holds anything else. */
static void decode_groups(const uint8_t sextets[256], wf_cursor *cursor, wf_bytes *out) {
    const unsigned char *from = (const unsigned char *)cursor->text.bytes + cursor->at;
    unsigned char *to = (unsigned char *)out->items + out->count;
    size_t most = (cursor->text.length - cursor->at) / 4;
    size_t groups = 0;
    for (; groups < most; groups++, from += 4, to += 3) {
        uint32_t a = sextets[from[0]];
        uint32_t b = sextets[from[1]];
        uint32_t c = sextets[from[2]];
        uint32_t d = sextets[from[3]];
        if ((a | b | c | d) == NO_SEXTET) {
            break;
        }
        uint32_t bits = a << 18 | b << 12 | c << 6 | d;
        to[0] = (unsigned char)(bits >> 16);
        to[1] = (unsigned char)(bits >> 8);
        to[2] = (unsigned char)bits;
    }
    cursor->at += 4 * groups;
    out->count += 3 * groups;
}

wf_status wf_decode_base64(wf_allocator *allocator, wf_cursor *cursor, wf_bytes *out) {
    uint8_t sextets[256];
    fill_sextets(sextets);
    out->count = 0;
    WF_TRY(WF_RESERVE(allocator, out, cursor->text.length / 4 * 3 + 3));
    uint32_t bits = 0;
    int held = 0;
    for (;; cursor->at++) {
        if (held == 0) {
            decode_groups(sextets, cursor, out);
        }
        int byte = wf_peek(cursor);
        if (byte >= 0 && sextets[byte] != NO_SEXTET) {
            bits = (bits & 0xFF) << 6 | sextets[byte];
            held += 6;
        } else if (!is_space(byte)) {
            break;
        }
        if (held >= 8) {
            held -= 8;
            ((unsigned char *)out->items)[out->count++] = (unsigned char)(bits >> held);
        }
    }
    do {
        skip_spaces(cursor);
    } while (wf_accept(cursor, '='));
    if (wf_peek(cursor) >= 0) {
        return wf_refuse(cursor, "the data is not base64");
    }
    return held == 6 ? wf_refuse(cursor, "the base64 data is cut off") : WF_OK;
}

/* Decodes up to `most` gids while they come as Tiled writes them: digits, then a comma. */
static size_t decode_unspaced_gids(wf_cursor *cursor, size_t most, char *packed) {
    const size_t longest = sizeof "4294967295";
    const unsigned char *bytes = (const unsigned char *)cursor->text.bytes;
    size_t length = cursor->text.length;
    size_t at = cursor->at;
    size_t count = 0;
    for (; count < most && at + longest <= length && wf_is_digit(bytes[at]); count++) {
        uint64_t gid = bytes[at] - (unsigned)'0';
        size_t size = 1;
        for (; wf_is_digit(bytes[at + size]) && size < longest - 1; size++) {
            gid = gid * 10 + (bytes[at + size] - (unsigned)'0');
        }
        if (bytes[at + size] != ',' || gid > UINT32_MAX) {
            break;
        }
        wf_put_gid(packed + count * WF_GID_BYTES, (uint32_t)gid);
        at += size + 1;
    }
    cursor->at = at;
    return count;
}

wf_status wf_decode_gid_list(wf_cursor *cursor, size_t most, char *packed, size_t *count) {
    for (*count = 0;; ++*count) {
        *count += decode_unspaced_gids(cursor, most - *count, packed + *count * WF_GID_BYTES);
        skip_spaces(cursor);
        if (wf_peek(cursor) < 0) {
            return WF_OK;
        }
        uint64_t gid = 0;
        bool valid = wf_read_digits(cursor, UINT32_MAX, &gid);
        skip_spaces(cursor);
        if (!valid || !(wf_accept(cursor, ',') || wf_peek(cursor) < 0)) {
            return wf_refuse(cursor, "expected gids from 0 to 4294967295, with commas between");
        }
        if (*count == most) {
            return WF_TOO_LARGE;
        }
        wf_put_gid(packed + *count * WF_GID_BYTES, (uint32_t)gid);
    }
}

#ifdef WF_HAVE_ZSTD

/* Room starts small and grows with the data, so that a false size in the file costs nothing. */
wf_status wf_decode_zstd(wf_allocator *allocator, wf_cursor *cursor, size_t most, wf_bytes *out) {
    const size_t first_room = (size_t)16 << 20;
    size_t limit = most * WF_GID_BYTES;
    out->count = 0;
    for (size_t room = WF_MIN(limit, first_room);; room = WF_MIN(limit, room * 4)) {
        WF_TRY(WF_RESERVE(allocator, out, room));
        size_t size = ZSTD_decompress(out->items, room, cursor->text.bytes, cursor->text.length);
        ZSTD_ErrorCode error = ZSTD_getErrorCode(size);
        if (error == ZSTD_error_no_error) {
            out->count = size;
            return WF_OK;
        }
        if (error == ZSTD_error_memory_allocation) {
            return WF_NO_MEMORY;
        }
        if (error != ZSTD_error_dstSize_tooSmall) {
            return wf_refuse(cursor, "the zstd data is damaged or cut off");
        }
        if (room == limit) {
            return WF_TOO_LARGE;
        }
    }
}

#else

wf_status wf_decode_zstd(wf_allocator *allocator, wf_cursor *cursor, size_t most, wf_bytes *out) {
    (void)allocator;
    (void)cursor;
    (void)most;
    (void)out;
    return WF_NO_ANSWER;
}

#endif
