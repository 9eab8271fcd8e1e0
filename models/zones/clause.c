#include "models/zones/clause.h"

enum {
    PART_WHEN,
    PART_LEFT,
    PART_RIGHT,
    PART_VALUE,
    PART_COUNT,
};

/* A constant needs no routine. */
typedef struct {
    bool is_constant;
    int32_t value;
    Routine routine;
} Part;

struct VariableBound {
    Part parts[PART_COUNT];
    bool is_strict;
};

static Part part_compile(const Expr *expr, Program *program)
{
    if (expr_is_constant(expr))
        return (Part){.is_constant = true, .value = expr->range.min};
    return (Part){.routine = program_add(program, expr)};
}

Clause clause_compile(const Constraint *bounds, uint32_t count, Program *program, Arena *arena)
{
    if (count == 0)
        return (Clause){0};
    Difference *fixed = ARENA_NEW(arena, Difference, count);
    VariableBound *variable = NULL;
    Clause clause = {.fixed = fixed};
    for (uint32_t i = 0; i < count; i++) {
        const Expr *atom = bounds[i].atom;
        VariableBound bound = {.is_strict = atom->op == OP_LESS};
        Part *parts = bound.parts;
        bool is_fixed = true;
        for (unsigned p = 0; p < PART_COUNT; p++) {
            parts[p] =
                part_compile(p == PART_WHEN ? bounds[i].when : atom->operands[p - 1], program);
            is_fixed &= parts[p].is_constant;
        }
        if (!is_fixed) {
            if (!variable)
                clause.variable = variable = ARENA_NEW(arena, VariableBound, count);
            variable[clause.variable_count++] = bound;
        } else if (parts[PART_WHEN].value) {
            fixed[clause.fixed_count++] =
                (Difference){(uint32_t)parts[PART_LEFT].value, (uint32_t)parts[PART_RIGHT].value,
                             bound_make(parts[PART_VALUE].value, bound.is_strict)};
        }
    }
    return clause;
}

static void add_bound(const VariableBound *bound, Machine *machine, const Word *state,
                      const uint32_t *places, Conjunction *conjunction)
{
    int32_t values[PART_COUNT];
    for (unsigned p = 0; p < PART_COUNT; p++) {
        const Part *part = &bound->parts[p];
        values[p] = part->is_constant ? part->value : machine_read(machine, part->routine, state);
        if (!part->is_constant && machine->fault.check) {
            conjunction->has_faulted = true;
            return;
        }
        if (!values[PART_WHEN])
            return;
    }
    conjunction->items[conjunction->count++] =
        (Difference){places[values[PART_LEFT]], places[values[PART_RIGHT]],
                     bound_make(values[PART_VALUE], bound->is_strict)};
}

void clause_add_variable(const Clause *clause, Machine *machine, const Word *state,
                         const uint32_t *places, Conjunction *conjunction)
{
    for (uint32_t i = 0; i < clause->variable_count; i++)
        add_bound(&clause->variable[i], machine, state, places, conjunction);
}
