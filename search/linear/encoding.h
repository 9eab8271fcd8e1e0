/* The state equation of a net in a simplex. Column t counts the firings of transition t, and the
 * tokens on each place, which follow from those counts, keep within its bounds. */
#pragma once

#include "models/net/net.h"
#include "models/net/predicate.h"
#include "search/linear/cases.h"

typedef struct {
    const Net *net;
    Quota quota;
    Simplex *simplex;
    Multiple *changes;       /* by place: its tokens less the initial ones */
    bool *is_dead;           /* by transition: it is known never to fire, and is in no row */
    uint32_t variable_count; /* without those of a question */

    Cases *cases;        /* of the present question */
    Literal deadlock[2]; /* LITERAL_NONE, or that there is none, and that there is one */

    Accumulator sum; /* that is being built, by transition */
    int64_t constant;
    Sparse scratch;
} Encoding;

/* Takes over `is_dead`. It is incomplete if the budget is spent. */
void encoding_init(Encoding *encoding, const Net *net, bool *is_dead);
void encoding_clear(Encoding *encoding);

/* Forgets the last question, and demands the predicate. What is not linear counts as true. */
void encoding_ask(Encoding *encoding, const Predicate *predicate);

/* These add to a sum, of which `encoding_at_least` makes a literal that must not be negated. */
void encoding_add_firings(Encoding *encoding, uint32_t transition, int64_t factor);
void encoding_add_tokens(Encoding *encoding, uint32_t place, int64_t factor);
Literal encoding_at_least(Encoding *encoding, int64_t least);

/* In the present solution, which need not be an integer one. */
static inline double encoding_firings(const Encoding *encoding, uint32_t transition)
{
    return encoding->simplex->variables[transition].value;
}

double encoding_tokens(const Encoding *encoding, uint32_t place);

/* The least integer that is not below the value by more than a rounding error. */
int64_t round_up(double value);
