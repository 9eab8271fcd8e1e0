#include "models/net/invariants.h"

#include "models/net/matrix.h"

enum {
    LEAST_EFFORT = 1000000,
    EFFORT_PER_ARC = 400,
    PARTNERS_TRIED = 6,
    BOUNDING_ROUNDS = 4,
};

#define NO_PIVOT UINT32_MAX

uint64_t invariants_usual_effort(const Net *net)
{
    uint64_t size = net->place_count;
    for (uint32_t t = 0; t < net->transition_count; t++)
        size += 1 + net->transitions[t].inputs.count + net->transitions[t].outputs.count;
    return LEAST_EFFORT + EFFORT_PER_ARC * size;
}

/* Appends the invariant with these weights, unless its numbers are too large. */
static bool keep(GArray *invariants, const Net *net, const Sparse *weights, uint32_t place,
                 Arena *arena)
{
    NetArc *arcs = ARENA_NEW(arena, NetArc, weights->count);
    Invariant invariant = {{arcs, weights->count}, .place = place};
    FOR_EACH_ENTRY (entry, weights) {
        if (ABS(entry->value) > MAX_TOKENS ||
            !integer_add_product(&invariant.tokens, entry->value,
                                 net->places[entry->index].initial))
            return false;
        *arcs++ = (NetArc){entry->index, (int32_t)entry->value};
    }
    g_array_append_val(invariants, invariant);
    return true;
}

static void load_row(Matrix *matrix, uint32_t row, NetArcs arcs)
{
    matrix->scratch.count = 0;
    FOR_EACH_NET_ARC (arc, arcs)
        sparse_append(&matrix->scratch, arc->node, arc->weight);
    matrix_set_row(matrix, row, &matrix->scratch);
}

/* Gauss-Jordan elimination. Each transition is an equation in the weights of the places. */
typedef struct {
    Matrix *matrix;
    uint32_t *pivots; /* by row: the place that is in no other row, or NO_PIVOT */
    Sparse column;
} Elimination;

/* A unit keeps the numbers small, and a rare place keeps the rows short. */
static SparseEntry choose_pivot(const Matrix *matrix, const Sparse *row)
{
    SparseEntry best = row->entries[0];
    FOR_EACH_ENTRY (entry, row) {
        if (ABS(entry->value) != ABS(best.value)
                ? ABS(entry->value) < ABS(best.value)
                : matrix_column_size(matrix, entry->index) < matrix_column_size(matrix, best.index))
            best = *entry;
    }
    return best;
}

static bool eliminate(Elimination *elimination, uint32_t row, uint64_t effort)
{
    Matrix *matrix = elimination->matrix;
    SparseEntry pivot = choose_pivot(matrix, &matrix->rows[row]);
    matrix_column(matrix, pivot.index, &elimination->column);
    FOR_EACH_ENTRY (other, &elimination->column) {
        if (matrix->work > effort ||
            (other->index != row &&
             !matrix_cancel(matrix, other->index, other->value, &matrix->rows[row], pivot.value)))
            return false;
    }
    elimination->pivots[row] = pivot.index;
    return true;
}

/* Short rows go first, for they cause the least fill. */
static bool eliminate_all(Elimination *elimination, uint64_t effort)
{
    const Matrix *matrix = elimination->matrix;
    bool has_more = true;
    for (uint32_t length = 1; has_more; length += 1 + length / 4) {
        has_more = false;
        for (uint32_t row = 0; row < matrix->row_count; row++) {
            if (elimination->pivots[row] != NO_PIVOT || matrix->rows[row].count == 0)
                continue;
            if (matrix->rows[row].count > length)
                has_more = true;
            else if (!eliminate(elimination, row, effort))
                return false;
        }
    }
    return true;
}

/* By place, whether it has no flow of its own: it is a pivot, or in an equation that was not
 * reached. The caller frees the array. */
static bool *find_tied_places(const Elimination *elimination, uint32_t place_count)
{
    const Matrix *matrix = elimination->matrix;
    bool *is_tied = g_new0(bool, place_count);
    for (uint32_t row = 0; row < matrix->row_count; row++) {
        if (elimination->pivots[row] != NO_PIVOT) {
            is_tied[elimination->pivots[row]] = true;
            continue;
        }
        FOR_EACH_ENTRY (entry, &matrix->rows[row])
            is_tied[entry->index] = true;
    }
    return is_tied;
}

/* The flow of a place that is not tied, which weighs no other such place. False on overflow. */
static bool read_flow(Elimination *elimination, uint32_t place, Sparse *flow)
{
    Matrix *matrix = elimination->matrix;
    matrix_column(matrix, place, &elimination->column);
    int64_t scale = 1;
    FOR_EACH_ENTRY (entry, &elimination->column) {
        uint32_t pivot = elimination->pivots[entry->index];
        if (!integer_widen_multiple(&scale, sparse_at(&matrix->rows[entry->index], pivot)))
            return false;
    }
    flow->count = 0;
    sparse_append(flow, place, scale);
    FOR_EACH_ENTRY (entry, &elimination->column) {
        uint32_t pivot = elimination->pivots[entry->index];
        int64_t weight = 0;
        if (!integer_add_product(&weight, -entry->value,
                                 scale / sparse_at(&matrix->rows[entry->index], pivot)))
            return false;
        sparse_append(flow, pivot, weight);
    }
    sparse_sort(flow);
    sparse_reduce(flow);
    return true;
}

Invariants invariants_find_flows(const Net *net, uint64_t effort, Arena *arena)
{
    g_autoptr(Matrix) matrix = matrix_new(net->transition_count, net->place_count);
    g_autofree uint32_t *pivots = g_new(uint32_t, net->transition_count);
    for (uint32_t t = 0; t < net->transition_count; t++) {
        load_row(matrix, t, net->transitions[t].effects);
        pivots[t] = NO_PIVOT;
    }
    Elimination elimination = {matrix, .pivots = pivots};
    bool is_complete = eliminate_all(&elimination, effort);

    g_autofree bool *is_tied = find_tied_places(&elimination, net->place_count);
    g_autoptr(GArray) flows = g_array_new(FALSE, FALSE, sizeof(Invariant));
    g_auto(Sparse) flow = {0};
    for (uint32_t p = 0; p < net->place_count; p++)
        if (!is_tied[p])
            is_complete &= read_flow(&elimination, p, &flow) && keep(flows, net, &flow, p, arena);
    sparse_clear(&elimination.column);
    return (Invariants){arena_copy(arena, flows->data, flows->len * sizeof(Invariant)), flows->len,
                        .is_complete = is_complete};
}

static uint32_t count_negatives(const Sparse *row)
{
    uint32_t count = 0;
    FOR_EACH_ENTRY (entry, row)
        count += entry->value < 0;
    return count;
}

/* How far the sum of two rows is from a short semiflow, if their weights are alike in size. */
static uint64_t mismatch(const Sparse *row, const Sparse *partner)
{
    int64_t negatives = row->count, length = row->count;
    FOR_EACH_ENTRY (entry, partner) {
        int64_t own = sparse_at(row, entry->index), sum = SIGN(own) + SIGN(entry->value);
        negatives += (sum < 0) - (own < 0);
        length += (sum != 0) - (own != 0);
    }
    return (uint64_t)negatives << 32 | (uint64_t)length;
}

/* Cancels the row's negative weight on a place by one of the `partners`, or drops the row. */
static void cancel_negative(Matrix *matrix, SparseEntry negative, const Sparse *partners)
{
    const SparseEntry *best = NULL;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < MIN(partners->count, PARTNERS_TRIED); i++) {
        const SparseEntry *partner = &partners->entries[(negative.index + i) % partners->count];
        uint64_t distance = mismatch(&matrix->rows[negative.index], &matrix->rows[partner->index]);
        matrix->work += 10 * (uint64_t)matrix->rows[partner->index].count;
        if (distance < least) {
            least = distance;
            best = partner;
        }
    }
    if (!best || !matrix_cancel(matrix, negative.index, negative.value, &matrix->rows[best->index],
                                best->value))
        matrix_set_row(matrix, negative.index, &(Sparse){0});
}

/* Farkas's algorithm on the flows, but a row that is negative on a place is combined with only one
 * that is positive there, so the rows never grow in number. */
static void find_semiflows(const Net *net, Invariants *invariants, uint64_t effort)
{
    g_autoptr(Matrix) matrix = matrix_new(invariants->flow_count, net->place_count);
    for (uint32_t row = 0; row < matrix->row_count; row++)
        load_row(matrix, row, invariants->flows[row].weights);
    g_auto(Sparse) column = {0}, partners = {0};
    for (uint32_t p = 0; p < net->place_count && matrix->work <= effort; p++) {
        matrix_column(matrix, p, &column);
        partners.count = 0;
        FOR_EACH_ENTRY (entry, &column)
            if (entry->value > 0)
                sparse_append(&partners, entry->index, entry->value);
        FOR_EACH_ENTRY (entry, &column)
            if (entry->value < 0 && matrix->work <= effort)
                cancel_negative(matrix, *entry, &partners);
    }
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Invariant));
    for (uint32_t row = 0; row < matrix->row_count; row++)
        if (matrix->rows[row].count && count_negatives(&matrix->rows[row]) == 0)
            keep(found, net, &matrix->rows[row], invariants->flows[row].place, net->arena);
    invariants->semiflows = arena_copy(net->arena, found->data, found->len * sizeof(Invariant));
    invariants->semiflow_count = found->len;
}

/* The places whose weights have this `sign` hold at most what the others can make up for. */
static bool bound_by(Net *net, const Invariant *invariant, int sign)
{
    int64_t most = sign * invariant->tokens;
    FOR_EACH_NET_ARC (arc, invariant->weights) {
        int32_t bound = net->places[arc->node].bound;
        if (sign * arc->weight < 0 &&
            (bound == MAX_TOKENS || !integer_add_product(&most, -sign * arc->weight, bound)))
            return false;
    }
    bool has_changed = false;
    FOR_EACH_NET_ARC (arc, invariant->weights) {
        NetPlace *place = &net->places[arc->node];
        if (sign * arc->weight > 0 && most < (int64_t)place->bound * ABS(arc->weight)) {
            place->bound = (int32_t)(most / ABS(arc->weight));
            has_changed = true;
        }
    }
    return has_changed;
}

void net_find_invariants(Net *net)
{
    uint64_t effort = invariants_usual_effort(net);
    Invariants invariants = invariants_find_flows(net, effort, net->arena);
    find_semiflows(net, &invariants, effort);
    net->invariants = arena_copy(net->arena, &invariants, sizeof invariants);

    for (uint32_t i = 0; i < invariants.semiflow_count; i++)
        bound_by(net, &invariants.semiflows[i], 1);
    bool has_changed = true;
    for (int round = 0; round < BOUNDING_ROUNDS && has_changed; round++) {
        has_changed = false;
        for (uint32_t i = 0; i < invariants.flow_count; i++)
            for (int sign = -1; sign <= 1; sign += 2)
                has_changed |= bound_by(net, &invariants.flows[i], sign);
    }
}
