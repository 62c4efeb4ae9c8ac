#include "core/map/undo.h"

static wf_status check_limit(wf_undo *undo, size_t bytes) {
    undo->passed_limit = bytes > undo->limit;
    return undo->passed_limit ? WF_NO_MEMORY : WF_OK;
}

wf_status wf_undo_add(wf_allocator *allocator, wf_undo *undo, wf_undo_entry entry) {
    WF_TRY(check_limit(undo, (undo->log.count + 1) * sizeof entry));
    return WF_PUSH(allocator, &undo->log, entry);
}

wf_status wf_undo_reuse_spare(wf_undo *undo, size_t bytes) {
    if (undo->depth > 0) {
        WF_TRY(check_limit(undo, undo->added + bytes));
        undo->added += bytes;
    }
    undo->spare -= WF_MIN(undo->spare, bytes);
    return WF_OK;
}
