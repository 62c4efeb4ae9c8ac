#include "core/march/decimal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

static wf_decimal write_digits(double value, int digits) {
    wf_decimal out = {.digits = digits};
    (void)snprintf(out.text, sizeof out.text, "%.*g", digits, value);
    char *point = out.text + strspn(out.text, "-" DIGITS);
    if (*point && *point != 'e') {
        const char *fraction = point + strcspn(point, DIGITS); /* a locale's point may be long */
        *point = '.';
        memmove(point + 1, fraction, strlen(fraction) + 1);
    }
    return out;
}

wf_decimal wf_decimal_write(double value) {
    for (int digits = 14; digits < 17; digits++) {
        wf_decimal out = write_digits(value, digits);
        double back = 0;
        if (wf_decimal_read((wf_text){out.text, strlen(out.text)}, &back) && back == value) {
            return out;
        }
    }
    return write_digits(value, 17);
}

/* Moves past "e-12", if that is there. False if it is there only in part. */
static bool read_exponent(const char **at, long *exponent) {
    if (**at != 'e' && **at != 'E') {
        return true;
    }
    const char *sign = *at + 1;
    const char *first = sign + (*sign == '-' || *sign == '+');
    size_t count = strspn(first, DIGITS);
    *exponent = strtol(sign, NULL, 10);
    *at = first + count;
    return count >= 1 && count <= 3;
}

/* strtod wants the locale's point, so it is given none: 1.25 becomes 125e-2. */
bool wf_decimal_read(wf_text text, double *out) {
    wf_decimal copy = {0};
    if (text.length >= sizeof copy.text) {
        return false;
    }
    memcpy(copy.text, text.bytes, text.length);
    int sign = copy.text[0] == '-';
    int whole = sign + (int)strspn(copy.text + sign, DIGITS);
    int point = copy.text[whole] == '.';
    const char *fraction = copy.text + whole + point;
    int places = (int)strspn(fraction, DIGITS);
    const char *end = fraction + places;
    long exponent = 0;
    if (whole == sign || (point && !places) || !read_exponent(&end, &exponent) ||
        end != copy.text + text.length) {
        return false;
    }
    char plain[2 * sizeof copy.text];
    (void)snprintf(plain, sizeof plain, "%.*s%.*se%ld", whole, copy.text, places, fraction,
                   exponent - places);
    *out = strtod(plain, NULL);
    return true;
}
