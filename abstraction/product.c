#include "abstraction/product.h"

enum {
    MAX_STATES = 1 << 24,
    MAX_ARCS = 1 << 27,
    SETUP_ARCS = 500, /* what any product costs, in arcs */
    LABEL_ARCS = 16,  /* and each of its labels */
    ARC_WORK = 10,
    LARGE_PRODUCT_ARCS = 1 << 18,
    BYTES_AN_ARC = 3 * sizeof(Arc), /* the product, its reverse and its quotient */
};

typedef struct {
    const Factor *left, *right;
    const Reduction *reduction;
    int32_t *table;
    uint32_t *pairs; /* by product state: its place in `table` */
    Factor *product;
    size_t arc_count, arc_capacity;

    /* In both indices NO_GROUP has place 0, where each state leads to itself. */
    uint32_t *first_pairing; /* by left group */
    uint32_t *first_target;  /* by right state, then group */
    uint32_t *targets;
} Builder;

uint64_t factor_product_size(const Factor *left, const Factor *right)
{
    return (uint64_t)factor_arc_count(left) * right->state_count +
           (uint64_t)factor_arc_count(right) * left->state_count;
}

uint64_t factor_product_cost(const Factor *left, const Factor *right)
{
    return SETUP_ARCS + factor_product_size(left, right) +
           (uint64_t)LABEL_ARCS * (left->label_count + right->label_count);
}

bool factor_product_fits(const Factor *left, const Factor *right)
{
    return (uint64_t)left->state_count * right->state_count <= MAX_STATES &&
           factor_product_size(left, right) <= MAX_ARCS;
}

static void index_pairings(Builder *builder)
{
    const GArray *pairings = builder->reduction->pairings;
    builder->first_pairing = g_new0(uint32_t, builder->left->group_count + 2);
    for (uint32_t i = 0; i < pairings->len; i++)
        builder->first_pairing[g_array_index(pairings, Pairing, i).left + 2]++;
    for (uint32_t g = 0; g <= builder->left->group_count; g++)
        builder->first_pairing[g + 1] += builder->first_pairing[g];
}

static void index_targets(Builder *builder)
{
    const Factor *right = builder->right;
    size_t width = right->group_count + 1;
    uint32_t *first = builder->first_target = g_new0(uint32_t, right->state_count * width + 1);
    builder->targets = g_new(uint32_t, factor_arc_count(right) + right->state_count);
    for (uint32_t s = 0; s < right->state_count; s++) {
        first[s * width]++;
        FOR_EACH_ARC (arc, right, s)
            first[s * width + arc->group + 1]++;
    }
    for (size_t i = 0; i < right->state_count * width; i++)
        first[i + 1] += first[i];
    for (uint32_t s = 0; s < right->state_count; s++) {
        builder->targets[--first[s * width]] = s;
        FOR_EACH_ARC (arc, right, s)
            builder->targets[--first[s * width + arc->group + 1]] = arc->target;
    }
}

static inline uint32_t state_for(Builder *builder, uint32_t left, uint32_t right)
{
    uint32_t pair = left * builder->right->state_count + right;
    if (builder->table[pair] == NO_STATE) {
        builder->pairs[builder->product->state_count] = pair;
        builder->table[pair] = (int32_t)builder->product->state_count++;
    }
    return (uint32_t)builder->table[pair];
}

/* Adds the arcs of `state` that go with one arc of the left part. */
static inline void join_arc(Builder *builder, uint32_t state, int32_t group, uint32_t target,
                            const uint32_t *first_target)
{
    const Pairing *pairings = (const void *)builder->reduction->pairings->data;
    const Pairing *end = pairings + builder->first_pairing[group + 2];
    const uint32_t *targets = builder->targets;
    for (const Pairing *pairing = pairings + builder->first_pairing[group + 1]; pairing < end;
         pairing++) {
        for (uint32_t t = first_target[pairing->right + 1], last = first_target[pairing->right + 2];
             t < last; t++) {
            Arc arc = {pairing->group, state_for(builder, target, targets[t])};
            if (G_UNLIKELY(builder->arc_count == builder->arc_capacity)) {
                builder->arc_capacity *= 2;
                builder->product->arcs =
                    g_renew(Arc, builder->product->arcs, builder->arc_capacity);
            }
            builder->product->arcs[builder->arc_count] = arc;
            /* A private step that goes nowhere can never matter. */
            builder->arc_count +=
                arc.target != state || (int32_t)arc.group != builder->reduction->private_step;
        }
    }
}

/* A state under a sure blocker is no error, and where there is no error, blockers do not matter. */
static void apply_blockers(Builder *builder, size_t first)
{
    const Group *groups = (const void *)builder->reduction->groups->data;
    Arc *arcs = builder->product->arcs;
    bool may_be_error = !builder->reduction->sees_whole_goal;
    bool is_blocked = false;
    for (size_t a = first; a < builder->arc_count; a++) {
        may_be_error |= groups[arcs[a].group].kind == LABEL_GOAL;
        is_blocked |= (int32_t)arcs[a].group == builder->reduction->sure_blocker;
    }
    if (may_be_error && !is_blocked)
        return;
    size_t kept = first;
    for (size_t a = first; a < builder->arc_count; a++)
        if (label_kind_moves(groups[arcs[a].group].kind))
            arcs[kept++] = arcs[a];
    builder->arc_count = kept;
}

static void expand(Builder *builder, uint32_t state, bool has_blockers)
{
    const Factor *right = builder->right;
    uint32_t left_state = builder->pairs[state] / right->state_count;
    size_t right_state = builder->pairs[state] % right->state_count;
    const uint32_t *first_target = builder->first_target + right_state * (right->group_count + 1);
    join_arc(builder, state, NO_GROUP, left_state, first_target);
    FOR_EACH_ARC (arc, builder->left, left_state)
        join_arc(builder, state, (int32_t)arc->group, arc->target, first_target);
    if (has_blockers)
        apply_blockers(builder, builder->product->first_arc[state]);
    builder->product->first_arc[state + 1] = (uint32_t)builder->arc_count;
}

/* False if it stops part way. */
static bool explore(Builder *builder, uint64_t max_arcs, Meter *meter)
{
    const GArray *groups = builder->reduction->groups;
    Factor *product = builder->product;
    bool has_blockers = false;
    for (uint32_t g = 0; g < groups->len; g++)
        has_blockers |= g_array_index(groups, Group, g).kind == LABEL_BLOCKER;
    product->state_count = 0;
    for (uint32_t l = 0; l < builder->left->state_count; l++)
        for (uint32_t r = 0; builder->left->is_initial[l] && r < builder->right->state_count; r++)
            if (builder->right->is_initial[r])
                product->is_initial[state_for(builder, l, r)] = true;
    size_t allowed = LARGE_PRODUCT_ARCS;
    for (uint32_t state = 0; state < product->state_count; state++) {
        expand(builder, state, has_blockers);
        if (!meter_count(meter, (uint64_t)ARC_WORK * factor_degree(product, state), 0) ||
            builder->arc_count > MIN(max_arcs, MAX_ARCS))
            return false;
        if (builder->arc_count > allowed) {
            allowed = 2 * builder->arc_count;
            budget_allows(meter->budget, allowed * BYTES_AN_ARC);
        }
    }
    return !budget_spent(meter->budget);
}

Factor *factor_product(const Factor *left, const Factor *right, Reduction *reduction,
                       int32_t *table, uint64_t max_arcs, Meter *meter)
{
    uint32_t pair_count = left->state_count * right->state_count;
    size_t capacity = (size_t)factor_arc_count(left) * MIN(right->state_count, 8) + 64;
    g_autoptr(Factor) product = factor_new(pair_count, capacity);
    g_autofree uint32_t *pairs = g_new(uint32_t, pair_count);
    for (uint32_t pair = 0; pair < pair_count; pair++)
        table[pair] = NO_STATE;
    Builder builder = {left, right, reduction, table, pairs, product, .arc_capacity = capacity};
    meter_count(meter,
                (uint64_t)ARC_WORK *
                    (SETUP_ARCS + LABEL_ARCS * ((uint64_t)left->label_count + right->label_count)),
                0);
    index_pairings(&builder);
    index_targets(&builder);
    bool is_whole = explore(&builder, max_arcs, meter);
    g_free(builder.first_pairing);
    g_free(builder.first_target);
    g_free(builder.targets);

    product->sees_whole_goal = reduction->sees_whole_goal;
    product->group_count = reduction->groups->len;
    product->groups = g_array_steal(reduction->groups, NULL);
    product->label_count = reduction->labels->len;
    product->labels = g_array_steal(reduction->labels, NULL);
    return is_whole ? g_steal_pointer(&product) : NULL;
}
