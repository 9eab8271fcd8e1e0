/* The clock bounds of a guard, an invariant or an atom of a goal, compiled. */
#pragma once

#include "models/steps/program.h"
#include "models/zones/bound.h"

typedef struct VariableBound VariableBound;

typedef struct {
    const Difference *fixed; /* between clocks, not places */
    const VariableBound *variable;
    uint32_t fixed_count, variable_count;
} Clause;

Clause clause_compile(const Constraint *bounds, uint32_t count, Program *program, Arena *arena);

static inline uint32_t clause_size(const Clause *clause)
{
    return clause->fixed_count + clause->variable_count;
}

/* A conjunction. Whoever makes it gives it room for all that is added. */
typedef struct {
    Difference *items;
    uint32_t count;
    bool has_faulted; /* some bound is missing, because it faults */
} Conjunction;

void clause_add_variable(const Clause *clause, Machine *machine, const Word *state,
                         const uint32_t *places, Conjunction *conjunction);

/* Adds the bounds that count in `state`, with each clock replaced by `places[clock]`. */
static inline void clause_add(const Clause *clause, Machine *machine, const Word *state,
                              const uint32_t *places, Conjunction *conjunction)
{
    for (uint32_t i = 0; i < clause->fixed_count; i++) {
        Difference fixed = clause->fixed[i];
        conjunction->items[conjunction->count++] =
            (Difference){places[fixed.left], places[fixed.right], fixed.bound};
    }
    if (clause->variable_count > 0)
        clause_add_variable(clause, machine, state, places, conjunction);
}
