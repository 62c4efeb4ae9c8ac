/* Splits the lines of a CSV file into fields. */
#ifndef WF_FORMATS_CSV_H
#define WF_FORMATS_CSV_H

#include "core/formats/cursor.h"

typedef struct wf_csv_field {
    wf_text text; /* without its quotes and the blanks around it; inner quotes are still doubled */
    bool quoted;
    bool last; /* of its line */
} wf_csv_field;

/* Reads a field and the separator or "\n" after it. With a space as the separator, any run of
 * blanks is one. WF_INVALID comes with the cursor's problem. */
wf_status wf_read_csv_field(wf_cursor *cursor, char separator, wf_csv_field *out);

#endif
