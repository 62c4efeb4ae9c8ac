#include "bind/base/format.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "core/formats/number.h"

enum {
    MOST_QUOTED_BYTES = 60
};

wfl_string wfl_format(const char *format, ...) {
    wfl_string words;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(words.text, sizeof words.text, format, values);
    va_end(values);
    return words;
}

wfl_string wfl_format_number(double value) {
    return wfl_format("%s", isnan(value) ? "NaN" : wf_write_rounded(value, 14).bytes);
}

wfl_string wfl_quote(wf_text text) {
    char shown[MOST_QUOTED_BYTES + 1];
    size_t length = wf_text_prefix(text, MOST_QUOTED_BYTES).length;
    for (size_t i = 0; i < length; i++) {
        shown[i] = (char)((unsigned char)text.bytes[i] < ' ' ? '?' : text.bytes[i]);
    }
    shown[length] = '\0';
    return wfl_format("\"%s%s\"", shown, length < text.length ? "..." : "");
}

static bool is_identifier(wf_text text) {
    for (size_t i = 0; i < text.length; i++) {
        char letter = (char)(text.bytes[i] | ' ');
        bool digit = text.bytes[i] >= '0' && text.bytes[i] <= '9';
        if (!(letter >= 'a' && letter <= 'z') && text.bytes[i] != '_' && !(digit && i > 0)) {
            return false;
        }
    }
    return text.length > 0;
}

wfl_string wfl_format_key(const char *parent, wf_text key) {
    if (key.length <= MOST_QUOTED_BYTES && is_identifier(key)) {
        return wfl_format("%s%s%.*s", parent, *parent ? "." : "", (int)key.length, key.bytes);
    }
    return wfl_format("%s[%s]", parent, wfl_quote(key).text);
}
