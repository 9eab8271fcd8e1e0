/* Place invariants: weighted sums of tokens that no transition changes. They are found by exact
 * elimination with a bound on its effort, so each one is true, but some may be missing. */
#pragma once

#include "models/net/net.h"

typedef struct {
    NetArcs weights; /* by place; they have no common divisor */
    int64_t tokens;  /* the sum in every reachable marking */
    uint32_t place;  /* of a flow: it weighs more than 0 here and is in no other flow */
} Invariant;

typedef struct Invariants {
    /* Each gives the tokens of its `place` from those of places that no flow implies. */
    const Invariant *flows;
    uint32_t flow_count;

    /* The flows are a basis, so the incidence matrix has rank `place_count - flow_count`. */
    bool is_complete;

    /* All their weights are positive. They overlap, and need not be minimal. */
    const Invariant *semiflows;
    uint32_t semiflow_count;
} Invariants;

/* Work, as a budget counts it, that is linear in the net and less than reading it took. */
uint64_t invariants_usual_effort(const Net *net);

/* Only the flows. The result lives in `arena`. */
Invariants invariants_find_flows(const Net *net, uint64_t effort, Arena *arena);

/* Finds flows and semiflows with the usual effort, keeps them in `net->invariants`, and lowers the
 * bounds of the places to what they prove. `net_lower` calls it. */
void net_find_invariants(Net *net);
