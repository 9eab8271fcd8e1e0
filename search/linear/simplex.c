#include "search/linear/simplex.h"

#include "base/hash.h"

#include <math.h>

enum {
    PIVOT_WORK = 200,
    ENTRY_WORK = 4,
    FREE_SIZE = 1 << 20, /* entries of the inverse for which the budget is not asked */
};

/* Costs differ by up to this, for ties make the method stall. */
#define COST_SPREAD 1e-4

static double jitter(uint64_t key)
{
    return COST_SPREAD * (0.5 + (double)(hash_word(key + 1) >> 11) * 0x1p-54);
}

static void suspect(Simplex *simplex, uint32_t index)
{
    if (!simplex->variables[index].is_suspect)
        g_array_append_val(simplex->suspects, index);
    simplex->variables[index].is_suspect = true;
}

/* How far the variable must move to be within its bounds. */
static double shortfall(const SimplexVariable *variable)
{
    if (variable->value < (double)variable->lower - SIMPLEX_TOLERANCE)
        return variable->lower == -SIMPLEX_NO_BOUND ? 0 : (double)variable->lower - variable->value;
    if (variable->value > (double)variable->upper + SIMPLEX_TOLERANCE)
        return variable->upper == SIMPLEX_NO_BOUND ? 0 : (double)variable->upper - variable->value;
    return 0;
}

static void nudge(Simplex *simplex, uint32_t index, double change)
{
    SimplexVariable *variable = &simplex->variables[index];
    variable->value += change;
    if (!variable->is_suspect && shortfall(variable) != 0)
        suspect(simplex, index);
}

void simplex_reset(Simplex *simplex, uint32_t variable_count)
{
    basis_reset(simplex->basis, variable_count);
    g_array_set_size(simplex->suspects, 0);
    for (uint32_t v = 0; v < variable_count; v++) {
        SimplexVariable *variable = &simplex->variables[v];
        *variable = (SimplexVariable){variable->lower, variable->upper, .norm = 1,
                                      .cost = simplex->basis->is_basic[v] ? 0 : 1 + jitter(v)};
        nudge(simplex, v, 0);
    }
    simplex->basis->work += ENTRY_WORK * (uint64_t)variable_count;
}

Simplex *simplex_new(uint32_t column_count, Quota *quota)
{
    Simplex *simplex = g_new(Simplex, 1);
    *simplex = (Simplex){basis_new(column_count),
                         g_new(SimplexVariable, column_count),
                         column_count,
                         quota,
                         .suspects = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                         .moved = g_new(uint32_t, column_count),
                         .rows = g_hash_table_new(NULL, NULL),
                         .allowed_size = FREE_SIZE};
    for (uint32_t v = 0; v < column_count; v++)
        simplex->variables[v] = (SimplexVariable){.upper = SIMPLEX_NO_BOUND};
    simplex_reset(simplex, column_count);
    return simplex;
}

void simplex_free(Simplex *simplex)
{
    basis_free(simplex->basis);
    g_free(simplex->variables);
    g_free(simplex->moved);
    g_array_unref(simplex->suspects);
    g_hash_table_unref(simplex->rows);
    sparse_clear(&simplex->relation);
    sparse_clear(&simplex->influence);
    g_free(simplex);
}

static uint32_t add_row(Simplex *simplex, const Sparse *definition)
{
    uint32_t row = basis_add_row(simplex->basis, definition);
    if (row == simplex->capacity) {
        simplex->capacity = simplex->basis->capacity;
        simplex->variables = g_renew(SimplexVariable, simplex->variables, simplex->capacity);
        simplex->moved = g_renew(uint32_t, simplex->moved, simplex->capacity);
    }
    simplex->variables[row] = (SimplexVariable){-SIMPLEX_NO_BOUND, SIMPLEX_NO_BOUND, .norm = 1};
    FOR_EACH_ENTRY (entry, definition)
        simplex->variables[row].value +=
            (double)entry->value * simplex->variables[entry->index].value;
    return row;
}

Multiple simplex_define(Simplex *simplex, Sparse *combination)
{
    if (combination->count <= 1)
        return combination->count
                   ? (Multiple){combination->entries[0].index, combination->entries[0].value}
                   : (Multiple){0};
    int64_t factor = sparse_reduce(combination);
    if (combination->entries[0].value < 0) {
        sparse_negate(combination);
        factor = -factor;
    }
    uint64_t hash = 0;
    FOR_EACH_ENTRY (entry, combination)
        hash = hash_word(hash + entry->index + ((uint64_t)entry->value << 32));
    uint32_t row = GPOINTER_TO_UINT(g_hash_table_lookup(simplex->rows, GSIZE_TO_POINTER(hash)));
    if (!row || row >= simplex_variable_count(simplex) ||
        !sparse_equal(&simplex->basis->lines[row], combination)) {
        row = add_row(simplex, combination);
        g_hash_table_insert(simplex->rows, GSIZE_TO_POINTER(hash), GUINT_TO_POINTER(row));
    }
    quota_count(simplex->quota, basis_take_work(simplex->basis) + 30 * combination->count);
    return (Multiple){row, factor};
}

void simplex_set_bounds(Simplex *simplex, uint32_t index, int64_t lower, int64_t upper)
{
    SimplexVariable *variable = &simplex->variables[index];
    variable->lower = lower;
    variable->upper = upper;
    nudge(simplex, index, 0);
}

static void add_pending(Simplex *simplex, uint32_t index, double change)
{
    SimplexVariable *variable = &simplex->variables[index];
    if (!variable->is_moved)
        simplex->moved[simplex->moved_count++] = index;
    variable->is_moved = true;
    variable->pending += change;
}

static void move_column(Simplex *simplex, uint32_t column, double change)
{
    Basis *basis = simplex->basis;
    add_pending(simplex, column, change);
    FOR_EACH_ENTRY (entry, &basis->lines[column])
        add_pending(simplex, entry->index, (double)entry->value * change);
    basis->work += ENTRY_WORK * (4 + (uint64_t)basis->lines[column].count);
}

/* Moves a variable that is not basic, and the basic ones with it. In a pivot, each of those gets a
 * multiple of the relation that leaves, so its norm becomes at least `growth` times the square of
 * its change. That is Harris's Devex rule. */
static bool move(Simplex *simplex, uint32_t index, double change, double growth)
{
    Basis *basis = simplex->basis;
    if (!basis_influence(basis, index, &simplex->influence))
        return false;
    if (index < basis->column_count)
        move_column(simplex, index, change);
    FOR_EACH_ENTRY (entry, &simplex->influence)
        move_column(simplex, entry->index,
                    -change * (double)entry->value /
                        (double)basis_denominator(basis, entry->index));
    for (; simplex->moved_count > 0; simplex->moved_count--) {
        uint32_t moved = simplex->moved[simplex->moved_count - 1];
        SimplexVariable *variable = &simplex->variables[moved];
        if (basis->is_basic[moved]) {
            variable->norm = MAX(variable->norm, growth * variable->pending * variable->pending);
            nudge(simplex, moved, variable->pending);
        }
        variable->pending = 0;
        variable->is_moved = false;
    }
    simplex->variables[index].norm = MAX(1, growth * change * change);
    nudge(simplex, index, change);
    return true;
}

/* One that is out of bounds and not basic, or else the one that is furthest out for its norm. */
static uint32_t choose_leaving(Simplex *simplex)
{
    uint32_t *suspects = (uint32_t *)simplex->suspects->data, best = NO_VARIABLE;
    double furthest = 0;
    for (uint32_t i = simplex->suspects->len; i-- > 0;) {
        uint32_t index = suspects[i];
        double distance = fabs(shortfall(&simplex->variables[index]));
        simplex->basis->work += ENTRY_WORK;
        if (distance == 0) {
            simplex->variables[index].is_suspect = false;
            suspects[i] = suspects[--simplex->suspects->len];
        } else if (!simplex->basis->is_basic[index]) {
            return index;
        } else if (distance * distance > furthest * simplex->variables[index].norm) {
            furthest = distance * distance / simplex->variables[index].norm;
            best = index;
        }
    }
    return best;
}

static int64_t bound_towards(const SimplexVariable *variable, int64_t direction)
{
    return direction > 0 ? variable->upper : variable->lower;
}

static bool can_move(const SimplexVariable *variable, int64_t direction)
{
    int64_t bound = bound_towards(variable, direction);
    return ABS(bound) == SIMPLEX_NO_BOUND || variable->value != (double)bound;
}

/* The variable that raises the relation most cheaply, or NULL. A cost that is not positive in its
 * direction is left from a bound that has gone, and is made so. */
static const SparseEntry *choose_entering(Simplex *simplex, uint32_t leaving)
{
    const SparseEntry *best = NULL;
    double least = INFINITY;
    FOR_EACH_ENTRY (entry, &simplex->relation) {
        SimplexVariable *variable = &simplex->variables[entry->index];
        if (entry->index == leaving || !can_move(variable, entry->value))
            continue;
        if (variable->cost * (double)entry->value <= 0)
            variable->cost = SIGN(entry->value) * jitter(simplex->pivots << 32 | entry->index);
        double ratio = variable->cost / (double)entry->value;
        if (ratio < least) {
            least = ratio;
            best = entry;
        }
    }
    return best;
}

/* The one step on which a verdict rests. */
static bool refutes(const Simplex *simplex, const Sparse *relation)
{
    Product most = 0;
    FOR_EACH_ENTRY (entry, relation) {
        int64_t bound = bound_towards(&simplex->variables[entry->index], entry->value);
        if (ABS(bound) == SIMPLEX_NO_BOUND)
            return false;
        most += (Product)entry->value * bound;
    }
    return most < 0;
}

/* Turns the relation so that it is negative while `leaving` is at `bound`, and gives that value.
 * It is free of the rounding errors that the value of `leaving` has gathered, which it mends. */
static double orient(Simplex *simplex, uint32_t leaving, int64_t bound, int direction, int *sign)
{
    Product gap = 0;
    int64_t own = 0;
    FOR_EACH_ENTRY (entry, &simplex->relation) {
        bool is_own = entry->index == leaving;
        own = is_own ? entry->value : own;
        gap += (Product)entry->value *
               (is_own ? bound : (int64_t)simplex->variables[entry->index].value);
    }
    simplex->variables[leaving].value = (double)bound - (double)gap / (double)own;
    *sign = -direction * SIGN(own);
    if (*sign < 0)
        sparse_negate(&simplex->relation);
    return *sign * (double)gap;
}

/* Brings a basic variable to the bound that it breaks. FEASIBLE says only that it has done so. */
static Feasibility pivot(Simplex *simplex, uint32_t leaving)
{
    SimplexVariable *variables = simplex->variables;
    int direction = shortfall(&variables[leaving]) > 0 ? 1 : -1, sign;
    int64_t bound = bound_towards(&variables[leaving], -direction);
    if (!basis_relation(simplex->basis, leaving, &simplex->relation))
        return UNDECIDED;
    simplex->basis->work += PIVOT_WORK + 3 * ENTRY_WORK * (uint64_t)simplex->relation.count;
    double gap = orient(simplex, leaving, bound, direction, &sign);
    if (gap >= 0)
        return FEASIBLE;
    const SparseEntry *entering = choose_entering(simplex, leaving);
    if (!entering)
        return refutes(simplex, &simplex->relation) ? INFEASIBLE : UNDECIDED;

    double ratio = variables[entering->index].cost / (double)entering->value;
    FOR_EACH_ENTRY (entry, &simplex->relation)
        variables[entry->index].cost -= ratio * (double)entry->value;
    variables[entering->index].cost = 0;
    simplex->pivots++;
    double length = 0;
    FOR_EACH_ENTRY (weight, &simplex->basis->weights)
        length += (double)weight->value * (double)weight->value;
    if (!move(simplex, entering->index, -gap / (double)entering->value, length / (gap * gap)) ||
        !basis_exchange(simplex->basis, leaving,
                        (SparseEntry){entering->index, sign * entering->value},
                        &simplex->influence))
        return UNDECIDED;
    variables[leaving].value = (double)bound;
    return FEASIBLE;
}

static Feasibility move_into_bounds(Simplex *simplex, uint32_t index)
{
    return move(simplex, index, shortfall(&simplex->variables[index]), 0) ? FEASIBLE : UNDECIDED;
}

static bool may_go_on(Simplex *simplex)
{
    uint64_t size = simplex->basis->inverse->size;
    if (size > simplex->allowed_size) {
        simplex->allowed_size = size + size / 2;
        budget_allows(simplex->quota->meter.budget, size * sizeof(SparseEntry));
    }
    return quota_count(simplex->quota, basis_take_work(simplex->basis));
}

Feasibility simplex_solve(Simplex *simplex)
{
    bool has_overflowed = false;
    while (may_go_on(simplex)) {
        uint32_t leaving = choose_leaving(simplex);
        if (leaving == NO_VARIABLE)
            return FEASIBLE;
        Feasibility step = simplex->basis->is_basic[leaving] ? pivot(simplex, leaving)
                                                             : move_into_bounds(simplex, leaving);
        if (step == INFEASIBLE)
            return INFEASIBLE;
        if (step == UNDECIDED) { /* a fresh start has small numbers, and may keep them */
            simplex_reset(simplex, simplex_variable_count(simplex));
            if (has_overflowed)
                break;
            has_overflowed = true;
        }
    }
    return UNDECIDED;
}
