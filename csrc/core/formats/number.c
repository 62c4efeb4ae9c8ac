#include "core/formats/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    JSON_DIGITS = 14,
    EXACT_DIGITS = 17,  /* enough for any double */
    MOST_DECIMALS = 22, /* the last power of ten that a double holds exactly */
    MANTISSA_BITS = 53,
    MOST_EXPONENT = 1074
};

#define MOST_MANTISSA (UINT64_C(1) << MANTISSA_BITS)

/* Finds the fewest decimals with which digits / 10^decimals is `size`. Both operands are exact, so
 * the quotient is what any correct reader makes of that text. */
static bool find_decimal(double size, uint64_t *digits, int *decimals) {
    double scale = 1;
    for (*decimals = 0; *decimals <= MOST_DECIMALS && size * scale < 1e14; ++*decimals) {
        *digits = (uint64_t)(int64_t)(size * scale + 0.5);
        if ((double)*digits / scale == size) {
            return true;
        }
        scale *= 10;
    }
    return false;
}

bool wf_is_short(double value) {
    uint64_t digits = 0;
    int decimals = 0;
    return find_decimal(fabs(value), &digits, &decimals);
}

/* Not by snprintf, since the dump of a layer writes millions of numbers. */
static void put_decimal(wf_numeral *out, bool negative, uint64_t digits, int decimals) {
    char reversed[MOST_DECIMALS + 1];
    int count = 0;
    for (; digits > 0 || count <= decimals; digits /= 10) {
        reversed[count++] = (char)('0' + digits % 10);
    }
    if (negative) {
        out->bytes[out->length++] = '-';
    }
    while (count > 0) {
        if (count == decimals) {
            out->bytes[out->length++] = '.';
        }
        out->bytes[out->length++] = reversed[--count];
    }
}

static void put_integer(wf_numeral *out, int64_t value) {
    put_decimal(out, value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0);
}

wf_numeral wf_write_integer(int64_t value) {
    wf_numeral out = {0};
    put_integer(&out, value);
    return out;
}

wf_numeral wf_write_number(double value) {
    wf_numeral out = {0};
    uint64_t digits = 0;
    int decimals = 0;
    if (find_decimal(fabs(value), &digits, &decimals)) {
        put_decimal(&out, value < 0, digits, decimals);
        return out;
    }
    int exponent = 0;
    int64_t mantissa = (int64_t)ldexp(frexp(value, &exponent), MANTISSA_BITS);
    for (exponent -= MANTISSA_BITS; mantissa % 2 == 0; exponent++) {
        mantissa /= 2;
    }
    put_integer(&out, mantissa);
    out.bytes[out.length++] = 'p';
    put_integer(&out, exponent);
    return out;
}

bool wf_read_integer(wf_cursor *cursor, int64_t *out) {
    bool negative = wf_accept(cursor, '-');
    uint64_t size = 0;
    if (!wf_read_digits(cursor, (uint64_t)INT64_MAX + negative, &size)) {
        return false;
    }
    *out = negative && size > 0 ? -(int64_t)(size - 1) - 1 : (int64_t)size;
    return true;
}

static bool read_decimals(wf_cursor *cursor, uint64_t digits, double *out) {
    double scale = 1;
    for (int decimals = 0; wf_is_digit(wf_peek(cursor)); decimals++, cursor->at++) {
        digits = digits * 10 + (uint64_t)(wf_peek(cursor) - '0');
        if (digits > MOST_MANTISSA || decimals == MOST_DECIMALS) {
            return false;
        }
        scale *= 10;
    }
    *out = (double)digits / scale;
    return scale > 1;
}

static bool read_exponent(wf_cursor *cursor, uint64_t mantissa, double *out) {
    int64_t exponent = 0;
    if (!wf_read_integer(cursor, &exponent) || exponent < -MOST_EXPONENT ||
        exponent > MOST_EXPONENT) {
        return false;
    }
    *out = ldexp((double)mantissa, (int)exponent);
    return isfinite(*out);
}

bool wf_read_number(wf_cursor *cursor, double *out) {
    bool negative = wf_accept(cursor, '-');
    uint64_t digits = 0;
    bool valid = wf_read_digits(cursor, MOST_MANTISSA, &digits);
    double size = (double)digits;
    if (valid && wf_accept(cursor, '.')) {
        valid = read_decimals(cursor, digits, &size);
    } else if (valid && wf_accept(cursor, 'p')) {
        valid = read_exponent(cursor, digits, &size);
    }
    *out = negative ? 0 - size : size;
    return valid;
}

wf_numeral wf_write_rounded(double value, int digits) {
    if (!isfinite(value)) { /* C libraries spell these in several ways */
        wf_numeral infinity = value > 0 ? (wf_numeral){"inf", 3} : (wf_numeral){"-inf", 4};
        return isnan(value) ? (wf_numeral){"nan", 3} : infinity;
    }
    wf_numeral out = {0};
    (void)snprintf(out.bytes, sizeof out.bytes, "%.*g", digits, value);
    char *point = out.bytes + strspn(out.bytes, "-0123456789");
    if (*point && *point != 'e') { /* the locale's point, which may have several bytes */
        const char *fraction = point + strcspn(point, "0123456789");
        *point = '.';
        memmove(point + 1, fraction, strlen(fraction) + 1);
    }
    out.length = strlen(out.bytes);
    return out;
}

static bool reads_back(wf_numeral numeral, double value) {
    double read = 0;
    return wf_read_decimal((wf_text){numeral.bytes, numeral.length}, &read) && read == value;
}

bool wf_fits_json(double value) {
    return reads_back(wf_write_rounded(value, JSON_DIGITS), value);
}

wf_numeral wf_write_decimal(double value) {
    for (int digits = JSON_DIGITS + 1;; digits++) {
        wf_numeral numeral = wf_write_rounded(value, digits);
        if (digits == EXACT_DIGITS || reads_back(numeral, value)) {
            return numeral;
        }
    }
}

/* Returns how many it skipped. */
static int skip_digits(wf_cursor *cursor) {
    int count = 0;
    for (; wf_is_digit(wf_peek(cursor)); cursor->at++) {
        count++;
    }
    return count;
}

/* strtod wants the locale's point, so it is given none: 1.25 becomes 125e-2. */
bool wf_read_decimal(wf_text text, double *out) {
    wf_cursor cursor = {.text = text};
    wf_accept(&cursor, '-');
    bool valid = text.length < WF_NUMERAL_SIZE && skip_digits(&cursor) > 0;
    int whole = (int)cursor.at;
    bool has_point = valid && wf_accept(&cursor, '.');
    const char *fraction = text.bytes + cursor.at;
    int places = has_point ? skip_digits(&cursor) : 0;
    uint64_t power = 0;
    bool negative = false;
    if (wf_accept(&cursor, 'e') || wf_accept(&cursor, 'E')) {
        negative = !wf_accept(&cursor, '+') && wf_accept(&cursor, '-');
        valid = valid && text.length - cursor.at <= 3 && wf_read_digits(&cursor, 999, &power);
    }
    if (!valid || (has_point && places == 0) || wf_peek(&cursor) >= 0) {
        return false;
    }
    char digits[2 * WF_NUMERAL_SIZE];
    (void)snprintf(digits, sizeof digits, "%.*s%.*se%d", whole, text.bytes, places, fraction,
                   (negative ? -(int)power : (int)power) - places);
    *out = strtod(digits, NULL);
    return true;
}
