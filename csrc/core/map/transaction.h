/* Transactions on a map. A rollback replays the undo log backward through the ordinary edits, so
 * the journals record it. */
#ifndef WF_MAP_TRANSACTION_H
#define WF_MAP_TRANSACTION_H

#include "core/map/map.h"

/* Opens a transaction, and returns its mark. Transactions nest. The outermost sets the limit in
 * bytes, past which edits give WF_NO_MEMORY. */
wf_undo_mark wf_map_begin(wf_map *map, size_t limit);

/* Undoes the edits made since the mark. It cannot fail. A new overlay becomes spare. */
void wf_map_roll_back(wf_map *map, wf_undo_mark mark);

/* Closes the innermost transaction. */
void wf_map_end(wf_map *map);

#endif
