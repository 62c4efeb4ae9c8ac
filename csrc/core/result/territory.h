/* A territory: the cells of a field whose routes lead to one goal. */
#ifndef WF_RESULT_TERRITORY_H
#define WF_RESULT_TERRITORY_H

#include "core/result/field.h"

/* Appends its tidy runs to `out`, in time proportional to the field. Of the field's map it reads
 * only the frame. */
wf_status wf_find_territory(wf_workspace *workspace, const wf_map *map, const wf_field *field,
                            wf_index goal, wf_runs *out);

#endif
