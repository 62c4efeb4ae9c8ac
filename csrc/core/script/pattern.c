#include "core/script/pattern.h"

#include <stdint.h>

#define NO_MATCH SIZE_MAX

enum {
    MAX_DEPTH = 200,
    STEPS_AT_A_TIME = 4096
};

/* Below, `at` is an offset in the subject and `item` one in the pattern. A function that matches
 * returns the offset at which the match ends, or NO_MATCH. */
static size_t match(wf_matcher *self, size_t at, size_t item);

static void step(wf_matcher *self, size_t steps) {
    self->steps += steps;
    if (self->steps >= STEPS_AT_A_TIME) {
        size_t taken = self->steps;
        self->steps = 0;
        self->count(self->context, taken);
    }
}

static size_t fail(wf_matcher *self, const char *fault) {
    self->fault = self->fault ? self->fault : fault;
    return NO_MATCH;
}

/* -1 past the end. */
static int byte_at(wf_text text, size_t at) {
    return at < text.length ? (unsigned char)text.bytes[at] : -1;
}

static bool between(int byte, int least, int most) {
    return byte >= least && byte <= most;
}

/* Whether the byte is in the class that `%letter` names; a % before anything else quotes it. */
static bool in_named_class(int byte, int letter) {
    bool digit = between(byte, '0', '9');
    bool alphabetic = between(byte | ' ', 'a', 'z');
    bool negated = between(letter, 'A', 'Z');
    switch (negated ? letter | ' ' : letter) {
    case 'a':
        return alphabetic != negated;
    case 'c':
        return (byte < ' ' || byte == 127) != negated;
    case 'd':
        return digit != negated;
    case 'g':
        return between(byte, '!', '~') != negated;
    case 'l':
        return between(byte, 'a', 'z') != negated;
    case 'p':
        return (between(byte, '!', '~') && !alphabetic && !digit) != negated;
    case 's':
        return (byte == ' ' || between(byte, '\t', '\r')) != negated;
    case 'u':
        return between(byte, 'A', 'Z') != negated;
    case 'w':
        return (alphabetic || digit) != negated;
    case 'x':
        return (digit || between(byte | ' ', 'a', 'f')) != negated;
    case 'z':
        return (byte == 0) != negated;
    default:
        return byte == letter;
    }
}

/* The part of a pattern that stands for one byte: a letter, a dot, a class or a set. */
typedef struct char_class {
    size_t first, end;
} char_class;

static bool in_set(const wf_matcher *self, int byte, char_class set) {
    bool negated = byte_at(self->pattern, set.first + 1) == '^';
    size_t close = set.end - 1;
    for (size_t item = set.first + (negated ? 2 : 1); item < close; item++) {
        int member = byte_at(self->pattern, item);
        bool found = byte == member;
        if (member == '%') {
            found = in_named_class(byte, byte_at(self->pattern, ++item));
        } else if (byte_at(self->pattern, item + 1) == '-' && item + 2 < close) {
            item += 2;
            found = between(byte, member, byte_at(self->pattern, item));
        }
        if (found) {
            return !negated;
        }
    }
    return negated;
}

/* Its `end` is NO_MATCH if it is malformed. */
static char_class read_class(wf_matcher *self, size_t first) {
    wf_text pattern = self->pattern;
    size_t end = first + 1;
    if (byte_at(pattern, first) == '%') {
        end = end < pattern.length ? end + 1 : fail(self, "malformed pattern (ends with '%')");
    } else if (byte_at(pattern, first) == '[') {
        end += byte_at(pattern, end) == '^';
        do { /* the first member may be a ] */
            end += byte_at(pattern, end) == '%' ? 2 : 1;
        } while (end < pattern.length && byte_at(pattern, end) != ']');
        step(self, end - first);
        end = end < pattern.length ? end + 1 : fail(self, "malformed pattern (missing ']')");
    }
    return (char_class){first, end};
}

static bool matches_byte(wf_matcher *self, size_t at, char_class wanted) {
    int byte = byte_at(self->subject, at);
    step(self, 1 + (wanted.end - wanted.first) / 8);
    if (byte < 0) {
        return false;
    }
    switch (byte_at(self->pattern, wanted.first)) {
    case '.':
        return true;
    case '%':
        return in_named_class(byte, byte_at(self->pattern, wanted.first + 1));
    case '[':
        return in_set(self, byte, wanted);
    default:
        return byte == byte_at(self->pattern, wanted.first);
    }
}

/* NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it. */
/* From `least` to `most` repeats, as many as let the rest of the pattern match. */
static size_t match_longest(wf_matcher *self, size_t at, char_class wanted, size_t least,
                            size_t most) {
    size_t count = 0;
    while (count < most && matches_byte(self, at + count, wanted)) {
        count++;
    }
    for (size_t tried = count + 1; tried > least && !self->fault; tried--) {
        size_t end = match(self, at + tried - 1, wanted.end + 1);
        if (end != NO_MATCH) {
            return end;
        }
    }
    return NO_MATCH;
}

static size_t match_shortest(wf_matcher *self, size_t at, char_class wanted) {
    size_t end = match(self, at, wanted.end + 1);
    while (end == NO_MATCH && !self->fault && matches_byte(self, at++, wanted)) {
        end = match(self, at, wanted.end + 1);
    }
    return end;
}

static size_t match_repeats(wf_matcher *self, size_t at, char_class wanted, int repeat) {
    if (repeat == '-') {
        return match_shortest(self, at, wanted);
    }
    return match_longest(self, at, wanted, repeat == '+', repeat == '?' ? 1 : SIZE_MAX);
}

static size_t open_capture(wf_matcher *self, size_t at, size_t item) {
    if (self->capture_count == WF_MAX_CAPTURES) {
        return fail(self, "too many captures");
    }
    bool position = byte_at(self->pattern, item + 1) == ')';
    self->captures[self->capture_count++] =
        (wf_capture){position ? WF_CAPTURE_POSITION : WF_CAPTURE_OPEN, at, at};
    size_t end = match(self, at, item + (position ? 2 : 1));
    self->capture_count -= end == NO_MATCH;
    return end;
}

static size_t close_capture(wf_matcher *self, size_t at, size_t item) {
    for (int n = self->capture_count - 1; n >= 0; n--) {
        wf_capture *capture = &self->captures[n];
        if (capture->kind == WF_CAPTURE_OPEN) {
            *capture = (wf_capture){WF_CAPTURE_TEXT, capture->start, at};
            size_t end = match(self, at, item + 1);
            capture->kind = end == NO_MATCH ? WF_CAPTURE_OPEN : WF_CAPTURE_TEXT;
            return end;
        }
    }
    return fail(self, "invalid pattern capture");
}

static size_t match_text(wf_matcher *self, size_t at, wf_text text) {
    size_t same = 0;
    while (same < text.length && byte_at(self->subject, at + same) == byte_at(text, same)) {
        same++;
    }
    step(self, 1 + same / 8);
    return same == text.length ? at + same : NO_MATCH;
}

/* %1 to %9 */
static size_t match_capture(wf_matcher *self, size_t at, int n) {
    if (n < 0 || n >= self->capture_count || self->captures[n].kind == WF_CAPTURE_OPEN) {
        return fail(self, "invalid capture index in pattern");
    }
    const wf_capture *capture = &self->captures[n];
    wf_text text = {self->subject.bytes + capture->start, capture->end - capture->start};
    return capture->kind == WF_CAPTURE_TEXT ? match_text(self, at, text) : NO_MATCH;
}

/* %bxy, where `item` is at x. */
static size_t match_balanced(wf_matcher *self, size_t at, size_t item) {
    int opener = byte_at(self->pattern, item);
    int closer = byte_at(self->pattern, item + 1);
    if (closer < 0) {
        return fail(self, "malformed pattern (missing arguments to '%b')");
    }
    if (byte_at(self->subject, at) != opener) {
        return NO_MATCH;
    }
    for (size_t open = 1; ++at < self->subject.length; step(self, 1)) {
        int byte = byte_at(self->subject, at);
        if (byte != closer) {
            open += byte == opener;
        } else if (--open == 0) {
            return at + 1;
        }
    }
    return NO_MATCH;
}

/* %f[set], where `*item` is at the set, and moves past it. */
static size_t match_frontier(wf_matcher *self, size_t at, size_t *item) {
    if (byte_at(self->pattern, *item) != '[') {
        return fail(self, "missing '[' after '%f' in pattern");
    }
    char_class set = read_class(self, *item);
    *item = set.end;
    int before = at > 0 ? byte_at(self->subject, at - 1) : 0;
    int after = at < self->subject.length ? byte_at(self->subject, at) : 0;
    return !self->fault && !in_set(self, before, set) && in_set(self, after, set) ? at : NO_MATCH;
}

static bool is_special_escape(int letter) {
    return letter == 'b' || letter == 'f' || between(letter, '0', '9');
}

/* %b, %f or a back reference, where `*item` is at the %, and moves past it all. */
static size_t match_special_escape(wf_matcher *self, size_t at, size_t *item) {
    int letter = byte_at(self->pattern, *item + 1);
    *item += 2;
    if (letter == 'b') {
        *item += 2;
        return match_balanced(self, at, *item - 2);
    }
    return letter == 'f' ? match_frontier(self, at, item) : match_capture(self, at, letter - '1');
}

static size_t match_items(wf_matcher *self, size_t at, size_t item) {
    while (at != NO_MATCH && item < self->pattern.length) {
        int first = byte_at(self->pattern, item);
        step(self, 1);
        if (first == '(' || first == ')') {
            return first == '(' ? open_capture(self, at, item) : close_capture(self, at, item);
        }
        if (first == '$' && item + 1 == self->pattern.length) {
            return at == self->subject.length ? at : NO_MATCH;
        }
        if (first == '%' && is_special_escape(byte_at(self->pattern, item + 1))) {
            at = match_special_escape(self, at, &item);
            continue;
        }
        char_class wanted = read_class(self, item);
        int repeat = byte_at(self->pattern, wanted.end);
        if (repeat == '-' || repeat == '*' || repeat == '+' || repeat == '?') {
            return match_repeats(self, at, wanted, repeat);
        }
        at = !self->fault && matches_byte(self, at, wanted) ? at + 1 : NO_MATCH;
        item = wanted.end;
    }
    return at;
}

static size_t match(wf_matcher *self, size_t at, size_t item) {
    if (self->depth == MAX_DEPTH) {
        return fail(self, "pattern too complex");
    }
    self->depth++;
    step(self, 1);
    size_t end = match_items(self, at, item);
    self->depth--;
    return end;
}

/* NOLINTEND(misc-no-recursion) */

bool wf_match_at(wf_matcher *matcher, size_t start, size_t *end) {
    matcher->depth = matcher->capture_count = 0;
    *end = match(matcher, start, 0);
    return *end != NO_MATCH;
}

bool wf_match_plain_at(wf_matcher *matcher, size_t start, size_t *end) {
    *end = match_text(matcher, start, matcher->pattern);
    return *end != NO_MATCH;
}
