/* Numbers as text, exactly, and the same whatever the C library or locale.
 *
 * A *short* number has at most 14 digits and 22 decimals, so every JSON library keeps it, and is
 * written in decimal: -12.5. Any other is an odd number times a power of two: one third is
 * 6004799503160661p-54. */
#ifndef WF_FORMATS_NUMBER_H
#define WF_FORMATS_NUMBER_H

#include "core/formats/bytes.h"

typedef struct wf_numeral {
    char bytes[32];
    size_t length;
} wf_numeral;

bool wf_is_short(double value);

/* `value` is finite. Zero has no sign. */
wf_numeral wf_write_number(double value);

wf_numeral wf_write_integer(int64_t value);

/* Reads a finite number in either form. */
bool wf_read_number(wf_cursor *cursor, double *out);

bool wf_read_integer(wf_cursor *cursor, int64_t *out);

#endif
