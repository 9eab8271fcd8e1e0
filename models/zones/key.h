/* A key is the stored form of a zone: a canonical form of its aLU abstraction, with the slab of
 * each cut. Among the zones of one discrete state, one simulates all of another exactly when its
 * key is, entry by entry, no less. Entries stay within twice the ceilings, so they are often single
 * bytes. `docs/zones.md` derives the form. */
#pragma once

#include "models/zones/frame.h"

/* Its bytes are aligned as words, and WIDEST_VECTOR more after them may be read. */
typedef struct {
    const void *bytes;
    uint32_t size; /* a multiple of a word */
} Key;

/* The size of every key in this frame. */
uint32_t key_size(const Frame *frame);

/* Splits zones until each lies within one slab of every cut. False if there are over `limit`. */
bool key_split(const Frame *frame, Federation *zones, uint32_t limit);

/* `bytes` has room for WIDEST_VECTOR more than the key. The zone has been split. */
Key key_encode(const Frame *frame, const Dbm *zone, void *bytes);

/* A zone that has this key, and so simulates, and is simulated by, every other that has. False if
 * the budget is spent. */
bool key_decode(const Frame *frame, Key key, Dbm *zone, Budget *budget);

/* Has every bit of the signature of any key below this one. */
uint64_t key_signature(const TimedRules *rules, Key key);

/* Whether the zone neither bounds a clock from below nor relates two, as far as the key tells. */
bool key_is_loose(const Frame *frame, Key key);

/* Adds to the age of each active clock how far the key lets it be ahead of the others, less how far
 * they can be ahead of it. Ages do not depend on the places of the clocks. */
void key_find_ages(const Frame *frame, Key key, int32_t *ages);

/* The key in `frame` of a zone of `original`, where `frame_is_renaming`. `bytes` is as above. */
Key key_rename(const Frame *frame, const Frame *original, const uint32_t *sources, Key key,
               void *bytes);

/* Of either call, in units of work. */
static inline uint64_t key_rename_price(const Frame *frame)
{
    return (uint64_t)(frame->shape.row_count + 2) * (frame->shape.column_count + 4);
}
