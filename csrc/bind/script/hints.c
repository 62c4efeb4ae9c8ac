#include "bind/script/hints.h"

#include <string.h>

#define NO_SYSTEM "; a rule script has no os, io, debug or package, only what the game gives it"
#define NO_LOADING "; a rule script runs other files with require"
#define NO_CHANCE "; a rule script has no math.random, so that all players get the same answers"

/* Every version of Lua names the variable in these words. */
static const struct {
    const char *variable, *hint;
} hints[] = {
    {"global 'wf'", "; start the file with: local wf = require(\"wayfare\")"},
    {"global 'os'", NO_SYSTEM},
    {"global 'io'", NO_SYSTEM},
    {"global 'debug'", NO_SYSTEM},
    {"global 'package'", NO_SYSTEM},
    {"global 'dofile'", NO_LOADING},
    {"global 'load'", NO_LOADING},
    {"global 'loadfile'", NO_LOADING},
    {"global 'loadstring'", NO_LOADING},
    {"field 'random'", NO_CHANCE},
    {"field 'randomseed'", NO_CHANCE},
};

const char *wfl_script_hint(const char *cause) {
    if (!strstr(cause, "a nil value")) {
        return "";
    }
    for (size_t i = 0; i < sizeof hints / sizeof *hints; i++) {
        if (strstr(cause, hints[i].variable)) {
            /* An error may cross between the states more than once. */
            return strstr(cause, hints[i].hint) ? "" : hints[i].hint;
        }
    }
    return "";
}
