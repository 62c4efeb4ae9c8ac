/* Finds what a misspelled name was meant to be: the nearest known name by edit distance, if at most
 * a third of the letters differ. Of equally near names it takes the first in byte order. */
#ifndef WF_BASE_SPELLING_H
#define WF_BASE_SPELLING_H

#include "core/base/text.h"

/* Start with only `word` set, and offer each known name in any order. */
typedef struct wf_guess {
    wf_text word;
    wf_text best; /* its bytes are NULL while no name was near enough */
    size_t distance;
} wf_guess;

void wf_guess_offer(wf_guess *guess, wf_text name);

#endif
