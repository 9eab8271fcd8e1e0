#include "search/linear/basis.h"

enum {
    ENTRY_WORK = 4,
    LINE_WORK = 20,
};

Basis *basis_new(uint32_t column_count)
{
    Basis *basis = g_new(Basis, 1);
    *basis = (Basis){column_count,
                     column_count,
                     column_count,
                     g_new0(Sparse, column_count),
                     g_new0(bool, column_count),
                     .inverse = matrix_new(column_count, column_count)};
    return basis;
}

void basis_free(Basis *basis)
{
    for (uint32_t v = 0; v < basis->variable_count; v++)
        sparse_clear(&basis->lines[v]);
    g_free(basis->lines);
    g_free(basis->is_basic);
    matrix_free(basis->inverse);
    sparse_clear(&basis->weights);
    sparse_clear(&basis->scratch);
    accumulator_clear(&basis->sum);
    g_free(basis);
}

uint32_t basis_add_row(Basis *basis, const Sparse *definition)
{
    uint32_t row = basis->variable_count++;
    if (row == basis->capacity) {
        basis->capacity += basis->capacity / 2 + 16;
        basis->lines = g_renew(Sparse, basis->lines, basis->capacity);
        basis->is_basic = g_renew(bool, basis->is_basic, basis->capacity);
        accumulator_reserve(&basis->sum, basis->capacity);
    }
    basis->is_basic[row] = true;
    basis->lines[row] = (Sparse){0};
    sparse_assign(&basis->lines[row], definition);
    FOR_EACH_ENTRY (entry, definition)
        sparse_append(&basis->lines[entry->index], row, entry->value);
    basis->work += LINE_WORK * (4 + (uint64_t)definition->count);
    return row;
}

void basis_reset(Basis *basis, uint32_t variable_count)
{
    while (basis->variable_count > variable_count) {
        Sparse *definition = &basis->lines[--basis->variable_count];
        FOR_EACH_ENTRY (entry, definition)
            basis->lines[entry->index].count--;
        sparse_clear(definition);
    }
    for (uint32_t v = 0; v < variable_count; v++) {
        if (v < basis->column_count && basis->is_basic[v])
            matrix_set_row(basis->inverse, v, &(Sparse){0});
        basis->is_basic[v] = v >= basis->column_count;
    }
    basis->work += variable_count;
}

uint64_t basis_take_work(Basis *basis)
{
    uint64_t work = basis->work + basis->inverse->work;
    basis->work = basis->inverse->work = 0;
    return work;
}

static void add_multiple(Basis *basis, const Sparse *vector, int64_t factor)
{
    accumulator_add_all(&basis->sum, vector, factor);
    basis->work += LINE_WORK + ENTRY_WORK * (uint64_t)vector->count;
}

/* A basic column's relation without its own entry. */
static Sparse stored_weights(const Basis *basis, uint32_t column)
{
    const Sparse *stored = &basis->inverse->rows[column];
    return (Sparse){stored->entries + 1, .count = stored->count - 1};
}

/* Cancels each basic column in the row's definition by the column's own relation. */
static bool weigh_for_row(Basis *basis, uint32_t row)
{
    int64_t scale = 1;
    FOR_EACH_ENTRY (entry, &basis->lines[row])
        if (basis->is_basic[entry->index] &&
            !integer_widen_multiple(&scale, basis_denominator(basis, entry->index)))
            return false;
    bool fits = true;
    accumulator_add(&basis->sum, row, scale, 1);
    FOR_EACH_ENTRY (entry, &basis->lines[row]) {
        if (!basis->is_basic[entry->index])
            continue;
        int64_t factor = 0;
        fits &= integer_add_product(&factor, entry->value,
                                    scale / basis_denominator(basis, entry->index));
        Sparse weights = stored_weights(basis, entry->index);
        add_multiple(basis, &weights, factor);
    }
    fits &= accumulator_take_sorted(&basis->sum, &basis->weights);
    sparse_reduce(&basis->weights);
    basis->work += 2 * ENTRY_WORK * (uint64_t)basis->weights.count;
    return fits;
}

bool basis_relation(Basis *basis, uint32_t basic, Sparse *relation)
{
    if (basic < basis->column_count) {
        Sparse weights = stored_weights(basis, basic);
        sparse_assign(&basis->weights, &weights);
    } else if (!weigh_for_row(basis, basic)) {
        return false;
    }
    FOR_EACH_ENTRY (weight, &basis->weights) {
        accumulator_add(&basis->sum, weight->index, weight->value, 1);
        add_multiple(basis, &basis->lines[weight->index], -weight->value);
    }
    return accumulator_take(&basis->sum, relation);
}

bool basis_influence(Basis *basis, uint32_t variable, Sparse *influence)
{
    if (variable >= basis->column_count) {
        matrix_column(basis->inverse, variable, influence);
        return true;
    }
    FOR_EACH_ENTRY (entry, &basis->lines[variable]) {
        if (basis->is_basic[entry->index])
            continue;
        matrix_column(basis->inverse, entry->index, &basis->scratch);
        add_multiple(basis, &basis->scratch, -entry->value);
    }
    return accumulator_take(&basis->sum, influence);
}

bool basis_exchange(Basis *basis, uint32_t leaving, SparseEntry entering, const Sparse *influence)
{
    Matrix *inverse = basis->inverse;
    FOR_EACH_ENTRY (entry, influence)
        if (entry->index != leaving &&
            !matrix_cancel(inverse, entry->index, entry->value, &basis->weights, entering.value))
            return false;
    if (leaving < basis->column_count)
        matrix_set_row(inverse, leaving, &(Sparse){0});
    if (entering.index < basis->column_count) {
        Sparse *stored = &basis->scratch;
        stored->count = 0;
        sparse_append(stored, entering.index, entering.value);
        FOR_EACH_ENTRY (weight, &basis->weights)
            sparse_append(stored, weight->index, weight->value);
        if (entering.value < 0)
            sparse_negate(stored);
        matrix_set_row(inverse, entering.index, stored);
    }
    basis->is_basic[leaving] = false;
    basis->is_basic[entering.index] = true;
    return true;
}
