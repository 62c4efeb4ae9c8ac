/* Decodes the data of Tiled's layers into *packed gids*: four bytes a tile, lowest first. */
#ifndef WF_FORMATS_GIDS_H
#define WF_FORMATS_GIDS_H

#include "core/formats/cursor.h"

#define WF_GID_BYTES 4

/* The top four bits of a gid flip and turn its picture. */
#define WF_GID_MASK UINT32_C(0x0FFFFFFF)

static inline uint32_t wf_get_gid(const char *packed) {
    const unsigned char *bytes = (const unsigned char *)packed;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void wf_put_gid(char *packed, uint32_t gid) {
    unsigned char *bytes = (unsigned char *)packed;
    bytes[0] = (unsigned char)gid;
    bytes[1] = (unsigned char)(gid >> 8);
    bytes[2] = (unsigned char)(gid >> 16);
    bytes[3] = (unsigned char)(gid >> 24);
}

/* In each decoder `most` is at least 1, and WF_INVALID comes with the cursor's problem. */

/* Numbers with commas between them, into room for `most`. WF_TOO_LARGE if there are more. */
wf_status wf_decode_gid_list(wf_cursor *cursor, size_t most, char *packed, size_t *count);

/* Replaces `out`. White space is skipped, and padding is optional. */
wf_status wf_decode_base64(wf_allocator *allocator, wf_cursor *cursor, wf_bytes *out);

/* Replaces `out`. WF_TOO_LARGE as soon as there are more than `most` gids; WF_NO_ANSWER in a build
 * without libzstd. The library's own scratch, of a fixed size, does not come from the allocator. */
wf_status wf_decode_zstd(wf_allocator *allocator, wf_cursor *cursor, size_t most, wf_bytes *out);

#endif
