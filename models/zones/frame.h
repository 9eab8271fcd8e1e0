/* The clocks that are active in one discrete state, and their places in its matrices. A frame
 * depends only on the state, so all zones of a state are alike in shape. Its cost grows with the
 * processes that have active clocks, and not with the others. */
#pragma once

#include "models/zones/timed_rules.h"

typedef struct {
    const TimedRules *rules;
    const Profile **profiles; /* in order of process */
    uint32_t profile_count;
    uint64_t code; /* the sum of theirs */

    Shape shape;
    uint32_t *places; /* by clock; 0 for an inactive one */
    Cut *cuts;        /* between active clocks, by their places */
    uint32_t cut_count;
    Ceiling *scratch;
} Frame;

Frame *frame_new(const TimedRules *rules);
void frame_free(Frame *frame);

void frame_set(Frame *frame, const Word *state);

/* The same for a frame that is new, or that of `old`. It looks only at the processes that differ,
 * if they are few among many, and gives the cost, in looks at a process. */
uint32_t frame_move(Frame *frame, const Word *old, const Word *state);

/* Recent frames, for most steps lead to one that a step from a near state has led to. */
typedef struct {
    Frame **frames; /* by a hash of the code; each is made when it is first needed */
    uint32_t count;
} FrameCache;

FrameCache frame_cache_make(const TimedRules *rules);
void frame_cache_clear(FrameCache *cache);

/* The frame of `next`, which `moves` reach from `state`. It is `from`, the frame of `state`, if
 * that still fits, and otherwise lasts until the cache is next used. */
const Frame *frame_after(const Frame *from, const Word *state, const Move *moves, uint32_t count,
                         const Word *next, FrameCache *cache);

/* Adds the clock bounds of every invariant. */
void frame_add_invariants(const Frame *frame, Machine *machine, const Word *state,
                          Conjunction *conjunction);

/* Whether the frames have no cuts, and each clock has the ceilings in `frame` that its entry in
 * `sources`, a permutation, has in `original`. */
bool frame_is_renaming(const Frame *frame, const Frame *original, const uint32_t *sources);
