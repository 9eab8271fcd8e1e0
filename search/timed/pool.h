/* Strings of words, each stored once and counted, so that its room is used again when the last
 * holder lets go. A pool holds the keys of zones and the moves of steps, for one thread. */
#pragma once

#include "models/zones/key.h"

typedef struct Pool Pool;
typedef uint32_t Handle; /* never 0 */

Pool *pool_new(void);
void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

/* Whether handles are left for a string of `size` bytes. */
bool pool_has_room(const Pool *pool, uint64_t size);

/* Holds a copy of the string once more. */
Handle pool_hold(Pool *pool, Key string);
void pool_release(Pool *pool, Handle handle);

/* It lasts until the next `pool_hold`. */
Key pool_get(const Pool *pool, Handle handle);
