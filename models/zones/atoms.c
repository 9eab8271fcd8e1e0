#include "models/zones/atoms.h"

static void visit_bound(const Expr *bound, const AtomVisitor *visitor)
{
    Interval values = lens_values(visitor->lens, bound->operands[2]);
    bool is_strict = bound->op == OP_LESS;
    if (!interval_is_empty(values))
        visitor->visit(visitor->data, (Atom){bound->operands[0], bound->operands[1],
                                             bound_make(values.min, is_strict),
                                             bound_make(values.max, is_strict)});
}

void atoms_of_formula(const Expr *formula, const AtomVisitor *visitor)
{
    if (formula->kind == EXPR_CLOCK_BOUND)
        visit_bound(formula, visitor);
    else if (formula->flags & EXPR_TESTS_CLOCK)
        for (unsigned i = 0; i < formula->operand_count; i++)
            atoms_of_formula(formula->operands[i], visitor);
}

void atoms_of_guard(const Guard *guard, const AtomVisitor *visitor)
{
    for (uint32_t i = 0; i < guard->bound_count; i++)
        if (interval_may_hold(lens_values(visitor->lens, guard->bounds[i].when)))
            visit_bound(guard->bounds[i].atom, visitor);
}

void atoms_of_network(const Network *network, const AtomVisitor *visitor)
{
    for (uint32_t e = 0; e < network->edge_count; e++)
        atoms_of_guard(&network->edges[e].guard, visitor);
    for (uint32_t p = 0; p < network->process_count; p++)
        for (uint32_t l = 0; l < network->processes[p].location_count; l++)
            atoms_of_guard(&network->processes[p].locations[l].invariant, visitor);
}
