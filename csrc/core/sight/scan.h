/* The quick way to a view on plain squares with no walls on edges and no heights: the same
 * shadowcasting as for any other, on 64 cells a word. */
#ifndef WF_SIGHT_SCAN_H
#define WF_SIGHT_SCAN_H

#include "core/base/workspace.h"
#include "core/sight/canvas.h"
#include "core/sight/vision.h"

/* Whether a scan can answer. The canvas is open. */
bool wf_scan_applies(const wf_vision *vision, const wf_canvas *canvas);

/* Paints exactly what wf_shadowcast_view does. */
wf_status wf_scan_view(wf_vision *vision, wf_workspace *workspace, const wf_gaze *gaze,
                       wf_canvas *canvas);

#endif
