#include "core/base/spelling.h"

#include "core/base/numeric.h"

enum {
    LONGEST = 48
};

static bool same_letter(char a, char b) {
    return a == b || ((a ^ b) == 0x20 && (a | 0x20) >= 'a' && (a | 0x20) <= 'z');
}

/* Optimal string alignment distance: the letters to add, drop, change or swap to turn `a` into `b`,
 * ignoring case. */
static size_t edit_distance(wf_text a, wf_text b) {
    size_t table[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a.length; i++) {
        for (size_t j = 0; j <= b.length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = WF_MIN(table[i - 1][j], table[i][j - 1]) + 1;
                best = WF_MIN(best,
                              table[i - 1][j - 1] + !same_letter(a.bytes[i - 1], b.bytes[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a.bytes[i - 1], b.bytes[j - 2]) &&
                same_letter(a.bytes[i - 2], b.bytes[j - 1])) {
                best = WF_MIN(best, table[i - 2][j - 2] + 1);
            }
            table[i][j] = best;
        }
    }
    return table[a.length][b.length];
}

void wf_guess_offer(wf_guess *guess, wf_text name) {
    if (name.length > LONGEST || guess->word.length > LONGEST) {
        return;
    }
    size_t distance = edit_distance(guess->word, name);
    if (distance > WF_MAX(guess->word.length, name.length) / 3) {
        return;
    }
    if (!guess->best.bytes || distance < guess->distance ||
        (distance == guess->distance && wf_text_compare(name, guess->best) < 0)) {
        guess->best = name;
        guess->distance = distance;
    }
}
