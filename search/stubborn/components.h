/* The terminal components of a network without clocks, by Tarjan's algorithm. It uses persistent
 * stubborn sets if `search->reductions` has them, and ignores no step. So it meets a part of each
 * terminal component and nothing else as one, each edge that can fire, and a fault if there is any.
 */
#pragma once

#include "search/search.h"
#include "search/stubborn/dependence.h"

typedef enum {
    ADVICE_WANTED,
    ADVICE_UNWANTED, /* a state is not expanded, and what leads to it is not terminal */
    ADVICE_STOP,     /* the search ends with the path to the state, or to the component's first */
} Advice;

/* A new state. The last one at each lesser depth is on the path to it. */
typedef struct {
    const Word *state;
    uint32_t depth;
    const Move *moves; /* of the step to it; none at depth 0 */
    uint32_t move_count;
} Visit;

typedef struct {
    const Word *const *states;
    uint32_t count;
    uint32_t depth; /* of the first state, which is still on the path */
    bool is_deadlock;
    bool is_whole; /* no step was left out, so it has no other states */
} Terminal;

typedef struct {
    Advice (*enter)(void *data, const Visit *visit);       /* NULL wants all */
    Advice (*judge)(void *data, const Terminal *terminal); /* NULL wants none */
    void *data;

    /* NULL, or by edge and all false at first. */
    bool *fires;
    bool *leads_to_wanted; /* it fires on a run to a wanted terminal; exact if all are deadlocks */

    const Dependence *dependence; /* NULL, or that of the network for any goal, to save making it */
} TerminalVisitor;

/* Ignores `search->goal`. A fault ends it with its path. It is complete if nothing ended it. On a
 * net the caller sees to widening. */
Finding search_terminal_components(const Search *search, const TerminalVisitor *visitor);

/* The same depth-first search for `search->goal` or a fault, under PRINCIPLE_PATIENCE, which must
 * apply. If it `needs_reduction`, it ends undecided once the sets turn out to prune too little. */
Finding search_patiently(const Search *search, const Dependence *dependence, bool needs_reduction);
