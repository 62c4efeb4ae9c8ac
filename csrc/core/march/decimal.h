/* The numbers of a march's dump, as formats/number.h writes and reads them. */
#ifndef WF_MARCH_DECIMAL_H
#define WF_MARCH_DECIMAL_H

#include <string.h>

#include "core/formats/number.h"

typedef struct wf_decimal {
    char text[WF_NUMERAL_SIZE];
    int digits; /* 14 if that many significant digits are enough, else more */
} wf_decimal;

static inline wf_decimal wf_decimal_write(double value) {
    wf_decimal out = {.digits = wf_fits_json(value) ? 14 : 17};
    wf_numeral numeral = wf_write_decimal(value);
    memcpy(out.text, numeral.bytes, sizeof out.text);
    return out;
}

static inline bool wf_decimal_read(wf_text text, double *out) {
    return wf_read_decimal(text, out);
}

#endif
