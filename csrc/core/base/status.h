/* How a core function fails. Unless its header says otherwise, a failure changes nothing. */
#ifndef WF_BASE_STATUS_H
#define WF_BASE_STATUS_H

typedef enum wf_status {
    WF_OK,
    WF_NO_MEMORY,
    WF_TOO_LARGE, /* past a stated limit */
    WF_INVALID,   /* the input contradicts itself */
    WF_NO_ANSWER, /* an ordinary "no", such as an unreachable goal */
    WF_ABORTED    /* a callback asked to stop, or an attempt gave up */
} wf_status;

/* Returns from the calling function if `call` fails. */
#define WF_TRY(call)                                                                               \
    do {                                                                                           \
        wf_status tried_ = (call);                                                                 \
        if (tried_ != WF_OK) {                                                                     \
            return tried_;                                                                         \
        }                                                                                          \
    } while (0)

#endif
