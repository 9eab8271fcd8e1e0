/* What the state equation of a net, refined by traps and siphons, says about its markings. One
 * solver answers many questions, on one thread. Each answer is proved in exact arithmetic, and each
 * question takes at most about `effort` work, which is counted in the budget. */
#pragma once

#include "base/budget.h"
#include "models/net/net.h"
#include "models/net/predicate.h"

typedef struct StateEquation StateEquation;

/* Takes time linear in the net, which is finished, and uses its invariants if it has them. The
 * cells of predicates and sums are its places. */
StateEquation *state_equation_new(const Net *net, Budget *budget);
void state_equation_free(StateEquation *equation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StateEquation, state_equation_free)

/* True only if no reachable marking satisfies the predicate. */
bool state_equation_excludes(StateEquation *equation, const Predicate *predicate, uint64_t effort);

typedef struct {
    bool is_excluded;
    GArray *run; /* NULL, or of uint32_t: transitions that lead there; the caller frees it */
} Reachability;

/* Proves that no run of at most `longest` steps leads to the predicate, or finds one, or neither.
 */
Reachability state_equation_reach(StateEquation *equation, const Predicate *predicate,
                                  uint32_t longest, uint64_t effort);

#define ANY_LENGTH UINT32_MAX

typedef struct {
    int64_t reached; /* some reachable marking has this value */
    int64_t bound;   /* none has more; INT64_MAX if no bound was proved */
} Maximum;

/* The greatest value of the sum is known if the two meet. */
Maximum state_equation_maximum(StateEquation *equation, LinearSum sum, uint64_t effort);
