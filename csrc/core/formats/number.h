/* Numbers as text, the same on every platform and in every locale. Stored formats have two exact
 * spellings, and neither may change:
 *
 *                                      a tenth    a third
 *     wf_write_number: maps, wf.state  0.1        6004799503160661p-54
 *     wf_write_decimal: marches        0.1        0.3333333333333333
 */
#ifndef WF_FORMATS_NUMBER_H
#define WF_FORMATS_NUMBER_H

#include "core/formats/cursor.h"

#define WF_NUMERAL_SIZE 40

typedef struct wf_numeral {
    char bytes[WF_NUMERAL_SIZE]; /* `length` of them, and then a zero */
    size_t length;
} wf_numeral;

wf_numeral wf_write_integer(int64_t value);
bool wf_read_integer(wf_cursor *cursor, int64_t *out);

/* Whether a number has at most 14 digits and 22 decimals when it is written with no exponent. */
bool wf_is_short(double value);

/* Writes a finite number: in decimal if it is short, else as an odd number times a power of two.
 * Zero has no sign. */
wf_numeral wf_write_number(double value);

/* Reads a finite number in either of those forms. */
bool wf_read_number(wf_cursor *cursor, double *out);

/* Like "%.*g", for 1 to 17 significant digits. It also writes "inf", "-inf" and "nan". */
wf_numeral wf_write_rounded(double value, int digits);

/* Whether a finite number is unchanged by the 14 digits that Lua's JSON libraries write. */
bool wf_fits_json(double value);

/* For a finite number that does not: writes the fewest digits, from 15 up, that read back as it. */
wf_numeral wf_write_decimal(double value);

/* Reads a whole text, of fewer than WF_NUMERAL_SIZE bytes, as a number in JSON's syntax. A failure
 * leaves `out` alone. */
bool wf_read_decimal(wf_text text, double *out);

#endif
