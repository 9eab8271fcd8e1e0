/* Solves clauses over bounds in a simplex by splitting cases lazily: only a clause that the present
 * solution breaks is split. Each infeasible case teaches a clause, as in a SAT solver. Clauses may
 * be added at any time, so refinement and integer branching need nothing else. */
#pragma once

#include "base/arena.h"
#include "search/linear/learner.h"

typedef struct {
    Literals literals;
    Learner learner;
    Arena *arena;
    GPtrArray *demands; /* of LiteralList: the clauses that a solution is checked against */
    uint32_t next_demand;
} Cases;

/* The bounds that the simplex has now are given. */
Cases *cases_new(Simplex *simplex);
void cases_free(Cases *cases);

/* A literal that implies all or any of the operands. It must not be negated. */
Literal cases_join(Cases *cases, PropositionKind kind, const Literal *operands, uint32_t count);

/* Demands one of the literals. */
void cases_demand(Cases *cases, const Literal *literals, uint32_t count);

/* After FEASIBLE, the values in the simplex meet every demand. INFEASIBLE is final. */
Feasibility cases_solve(Cases *cases);
