/* Numbers as decimal text that loses nothing, whatever the locale. */
#ifndef WF_MARCH_DECIMAL_H
#define WF_MARCH_DECIMAL_H

#include <stdbool.h>

#include "core/base/names.h"

typedef struct wf_decimal {
    char text[40];
    int digits; /* significant ones: 14 if so many or fewer are enough, else 15 to 17 */
} wf_decimal;

/* Text that reads back as exactly this finite value. */
wf_decimal wf_decimal_write(double value);

/* False unless the text is a number as JSON writes them, and would fit a wf_decimal. */
bool wf_decimal_read(wf_text text, double *out);

#endif
