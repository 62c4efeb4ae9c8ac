/* All that a binding needs to check its arguments, raise errors and push its results. */
#ifndef WF_BIND_BASE_H
#define WF_BIND_BASE_H

#include "bind/base/args.h"
#include "bind/base/describe.h"
#include "bind/base/keys.h"
#include "bind/base/object.h"
#include "bind/base/push.h"
#include "bind/base/store.h"

#endif
