/* Refines the two forms of encoding.h until a question has no solution, or has an integer one that
 * nothing known refutes. */
#pragma once

#include "search/linear/siphons.h"
#include "search/linear/state_equation.h"

typedef struct {
    const Net *net;
    Quota quota;
    Siphons *siphons;
    bool *is_dead, *is_probed; /* by transition; they last from one question to the next */
    Encoding *weak, *full;     /* the latter is NULL until it is needed */
    bool is_weak_busy;         /* with the present question */
} Refiner;

/* The refiner must not move afterwards. */
void refiner_init(Refiner *refiner, const Net *net, Budget *budget);
void refiner_clear(Refiner *refiner);

/* Asks for a run of at most `longest` steps to the predicate. After FEASIBLE, `full` has a
 * solution. */
Feasibility refiner_ask(Refiner *refiner, const Predicate *predicate, uint32_t longest,
                        uint64_t effort);

/* After FEASIBLE: asks the weak form whether each transition of the solution can ever be enabled,
 * which the state equation does not ask. Says whether that has ruled one out. */
bool refiner_probe(Refiner *refiner);

/* After FEASIBLE, and more demands on `full`: seeks the next solution. */
Feasibility refiner_resume(Refiner *refiner);
