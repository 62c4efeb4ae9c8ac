/* Shadowcasting on 64 cells a word, for views that only whole cells can block. */
#ifndef WF_SIGHT_WORD_SHADOWCAST_H
#define WF_SIGHT_WORD_SHADOWCAST_H

#include "core/base/workspace.h"
#include "core/sight/bitmap.h"
#include "core/sight/vision.h"

/* Whether it can answer. The bitmap is open. */
bool wf_word_shadowcast_applies(const wf_vision *vision, const wf_bitmap *bitmap);

/* Paints exactly what wf_shadowcast_view does. */
wf_status wf_word_shadowcast_view(wf_vision *vision, wf_workspace *workspace,
                                  const wf_sight_query *query, wf_bitmap *bitmap);

#endif
