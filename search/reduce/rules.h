/* The rules of net reduction. Each says whether it has changed the draft. */
#pragma once

#include "search/reduce/draft.h"

/* It looks at a place, at a transition, or at the whole net. */
typedef struct {
    const char *name;
    Keeps keeps;
    bool (*at_place)(Draft *draft, DraftPlace *place);
    bool (*at_transition)(Draft *draft, DraftTransition *transition);
    bool (*at_net)(Draft *draft);
} NetRule;

extern const NetRule net_rules[];
extern const uint32_t net_rule_count;

/* Applies the rules that keep what is asked and what the goal needs, until none does or the effort
 * is spent. `counts` says by rule how often each applied. Returns whether the net or its goal has
 * changed. */
bool rules_apply(Draft *draft, Keeps asked, uint32_t *counts);

/* place_rules.c */
bool remove_dead_neighbours(Draft *draft, DraftPlace *place);
bool remove_idle_guards(Draft *draft, DraftPlace *place);
bool remove_constant_place(Draft *draft, DraftPlace *place);
bool remove_sink_place(Draft *draft, DraftPlace *place);
bool remove_twin_place(Draft *draft, DraftPlace *place);
bool remove_dominated_place(Draft *draft, DraftPlace *place);

/* transition_rules.c */
bool remove_covered_loop(Draft *draft, DraftTransition *transition);
bool remove_twin_transition(Draft *draft, DraftTransition *transition);
bool remove_dominated_transition(Draft *draft, DraftTransition *transition);
bool refute_deadlock(Draft *draft, DraftTransition *transition);

/* agglomeration.c */
bool agglomerate_series(Draft *draft, DraftPlace *place);
bool agglomerate_choice(Draft *draft, DraftPlace *place);
bool agglomerate_before(Draft *draft, DraftPlace *place);
bool agglomerate_freely(Draft *draft, DraftPlace *place);

/* closure_rules.c */
bool remove_unreachable(Draft *draft);
bool remove_irrelevant(Draft *draft);
bool remove_terminating(Draft *draft);

/* free_cycles.c */
bool fuse_free_cycles(Draft *draft);
