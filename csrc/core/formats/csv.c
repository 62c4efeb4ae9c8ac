#include "core/formats/csv.h"

static bool is_blank(int byte, char separator) {
    return byte == ' ' || (byte == '\t' && separator != '\t');
}

static void skip_blanks(wf_cursor *cursor, char separator) {
    while (is_blank(wf_peek(cursor), separator)) {
        cursor->at++;
    }
}

static bool ends_field(int byte, char separator) {
    return byte < 0 || byte == '\n' || byte == separator || (separator == ' ' && byte == '\t');
}

static wf_status read_quoted(wf_cursor *cursor, char separator, size_t *end) {
    size_t start = cursor->at;
    do {
        while (!wf_accept(cursor, '"')) {
            if (wf_peek(cursor) < 0) {
                cursor->at = start;
                return wf_refuse(cursor, "a quote is never closed");
            }
            cursor->at++;
        }
    } while (wf_accept(cursor, '"'));
    *end = cursor->at - 1;
    if (separator != ' ') {
        skip_blanks(cursor, separator);
    }
    return ends_field(wf_peek(cursor), separator)
               ? WF_OK
               : wf_refuse(cursor, "text follows a closing quote");
}

wf_status wf_read_csv_field(wf_cursor *cursor, char separator, wf_csv_field *out) {
    const char *bytes = cursor->text.bytes;
    skip_blanks(cursor, separator);
    out->quoted = wf_accept(cursor, '"');
    size_t start = cursor->at;
    size_t end = start;
    if (out->quoted) {
        WF_TRY(read_quoted(cursor, separator, &end));
    }
    for (; !ends_field(wf_peek(cursor), separator); cursor->at++) {
        end = is_blank(bytes[cursor->at], separator) ? end : cursor->at + 1;
    }
    out->text = (wf_text){bytes + start, end - start};
    skip_blanks(cursor, separator);
    out->last = wf_peek(cursor) < 0 || wf_accept(cursor, '\n');
    if (!out->last) {
        wf_accept(cursor, separator);
    }
    return WF_OK;
}
