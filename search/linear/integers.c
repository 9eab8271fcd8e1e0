#include "search/linear/integers.h"

#include <math.h>

enum {
    VARIABLE_WORK = 3,
    CUT_PERIOD = 4,
    LARGEST_DENOMINATOR = 1 << 16,
};

static bool is_fraction(double value)
{
    return fabs(value - nearbyint(value)) > SIMPLEX_TOLERANCE * (10 + fabs(value) * 1e-6);
}

static void split_at_value(Encoding *encoding, uint32_t variable)
{
    double value = encoding->simplex->variables[variable].value;
    if (!is_fraction(value))
        return;
    Literal above =
        literals_at_least(&encoding->cases->literals, (Multiple){variable, 1}, round_up(value));
    cases_demand(encoding->cases, (Literal[]){above, literal_not(above)}, 2);
}

/* The one with the narrowest bounds, for splitting that must come to an end. */
static uint32_t choose_fraction(const Simplex *simplex, uint32_t count, uint64_t round)
{
    uint32_t best = NO_VARIABLE;
    int64_t narrowest = INT64_MAX;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t v = (uint32_t)((i + round * 7919) % count);
        const SimplexVariable *variable = &simplex->variables[v];
        int64_t width = MIN(variable->upper - variable->lower, SIMPLEX_NO_BOUND / 2);
        if (simplex->basis->is_basic[v] && width < narrowest && is_fraction(variable->value)) {
            best = v;
            narrowest = width;
        }
    }
    return best;
}

/* Gomory's cut: the relation of a basic column, divided by its own entry and rounded, is a sum with
 * integer factors that the bounds keep on one side of its fractional value. So one case fails at
 * once, and the other is the cut. Since it is only split on, the cut needs no proof of its own.
 * This finds what divisibility forbids, where splitting single counts would never end. */
static void split_on_cut(Encoding *encoding, uint32_t column)
{
    Simplex *simplex = encoding->simplex;
    Basis *basis = simplex->basis;
    g_auto(Sparse) relation = {0};
    int64_t denominator = basis_denominator(basis, column);
    if (denominator > LARGEST_DENOMINATOR || !basis_relation(basis, column, &relation))
        return;
    FOR_EACH_ENTRY (entry, &relation) {
        const SimplexVariable *variable = &simplex->variables[entry->index];
        int sign = variable->value == (double)variable->upper ? -1 : 1;
        int64_t factor = sign * integer_floor(sign * entry->value, denominator);
        if (entry->index < basis->column_count)
            accumulator_add(&encoding->sum, entry->index, factor, 1);
        else
            accumulator_add_all(&encoding->sum, &basis->lines[entry->index], factor);
    }
    if (accumulator_take_sorted(&encoding->sum, &encoding->scratch) && encoding->scratch.count > 0)
        split_at_value(encoding, simplex_define(simplex, &encoding->scratch).variable);
}

bool integers_branch(Encoding *encoding)
{
    uint64_t round = encoding->branchings++;
    const Simplex *simplex = encoding->simplex;
    quota_count(encoding->quota, 2 * VARIABLE_WORK * (uint64_t)encoding->variable_count);
    uint32_t column = choose_fraction(simplex, simplex->basis->column_count, round);
    if (column == NO_VARIABLE)
        return false;
    if (round % CUT_PERIOD == CUT_PERIOD - 1)
        split_on_cut(encoding, column);
    split_at_value(encoding, choose_fraction(simplex, encoding->variable_count, round));
    return true;
}
