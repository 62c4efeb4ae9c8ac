/* Finds what a misspelt name was meant to be. */
#ifndef WF_BASE_SPELLING_H
#define WF_BASE_SPELLING_H

#include "core/base/names.h"

/* Start with only `word` set, and offer each known name in any order. */
typedef struct wf_guess {
    wf_text word;
    wf_text best; /* its bytes are NULL while no name was near enough */
    size_t slips;
} wf_guess;

void wf_guess_offer(wf_guess *guess, wf_text name);

#endif
