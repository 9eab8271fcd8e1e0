#include "models/zones/atoms.h"

void atoms_of_formula(const Expr *formula, AtomVisitor *visit, void *data)
{
    if (formula->kind == EXPR_CLOCK_BOUND)
        visit(data, formula);
    else if (formula->flags & EXPR_TESTS_CLOCK)
        for (unsigned i = 0; i < formula->operand_count; i++)
            atoms_of_formula(formula->operands[i], visit, data);
}

void atoms_of_guard(const Guard *guard, AtomVisitor *visit, void *data)
{
    for (uint32_t i = 0; i < guard->bound_count; i++)
        visit(data, guard->bounds[i].atom);
}

void atoms_of_network(const Network *network, AtomVisitor *visit, void *data)
{
    for (uint32_t e = 0; e < network->edge_count; e++)
        atoms_of_guard(&network->edges[e].guard, visit, data);
    for (uint32_t p = 0; p < network->process_count; p++)
        for (uint32_t l = 0; l < network->processes[p].location_count; l++)
            atoms_of_guard(&network->processes[p].locations[l].invariant, visit, data);
}
