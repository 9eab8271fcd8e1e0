/* The reachable markings of a net, over-approximated in a simplex, and a question about them.
 *
 * In the state equation, column t counts the firings of transition t, and the tokens follow from
 * the counts. In the weaker form, column p is the change on place p, and the flows tie the columns
 * together. That is far smaller where transitions outnumber flows, and often enough. */
#pragma once

#include "models/net/invariants.h"
#include "models/net/predicate.h"
#include "search/linear/cases.h"

typedef struct {
    const Net *net;
    const bool *is_dead; /* by transition: it is known never to fire; more may become so */
    Quota *quota;
    bool counts_firings; /* it is the state equation */

    Simplex *simplex;
    Multiple *changes;       /* by place: its tokens less the initial ones */
    uint32_t variable_count; /* without those of a question */

    Cases *cases;        /* of the present question */
    Literal deadlock[2]; /* LITERAL_NONE, or that there is none, and that there is one */
    uint64_t branchings, refutations;

    Accumulator sum; /* that is being built, by column */
    int64_t constant;
    Sparse scratch;
} Encoding;

/* The weaker form if there are `invariants`. It is of no use if the budget is spent. */
Encoding *encoding_new(const Net *net, const Invariants *invariants, const bool *is_dead,
                       Quota *quota);
void encoding_free(Encoding *encoding);

/* Forgets the last question, and demands the predicate. What is not linear counts as true. */
void encoding_ask(Encoding *encoding, const Predicate *predicate);

/* The same for the question whether a transition is enabled. */
void encoding_ask_enabled(Encoding *encoding, uint32_t transition);

/* These add to a sum, of which `encoding_at_least` makes a literal that must not be negated.
 * Only the state equation knows the firings of a transition that is not dead. */
void encoding_add_firings(Encoding *encoding, uint32_t transition, int64_t factor);
void encoding_add_tokens(Encoding *encoding, uint32_t place, int64_t factor);
Literal encoding_at_least(Encoding *encoding, int64_t least);

/* In the present solution, which need not be an integer one. */
static inline double encoding_firings(const Encoding *encoding, uint32_t transition)
{
    return encoding->is_dead[transition] ? 0 : encoding->simplex->variables[transition].value;
}

double encoding_tokens(const Encoding *encoding, uint32_t place);

/* The least integer that is not below the value by more than a rounding error. */
int64_t round_up(double value);
