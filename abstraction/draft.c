#include "abstraction/draft.h"

#include "abstraction/distance.h"
#include "abstraction/product.h"

void draft_clear(Draft *draft)
{
    reduction_clear(&draft->reduction);
    g_clear_pointer(&draft->product, factor_free);
    g_free(draft->states);
    g_free(draft->classes);
}

Draft draft_begin(const Factor *left, const Factor *right, Labels *labels, uint64_t max_arcs,
                  Meter *meter)
{
    Draft draft = {left, right, labels, meter, .product = NULL};
    factor_withdraw(left, labels);
    factor_withdraw(right, labels);
    draft.reduction = reduce_labels(left, right, labels);
    draft.states = g_new(int32_t, (size_t)left->state_count * right->state_count + 1);
    draft.product = factor_product(left, right, &draft.reduction, draft.states, max_arcs, meter);
    if (draft.product) {
        draft.classes = g_new(int32_t, draft.product->state_count);
        factor_update_distances(draft.product, meter);
    }
    if (budget_spent(meter->budget))
        g_clear_pointer(&draft.product, factor_free);
    return draft;
}

uint32_t draft_state(const Draft *draft, size_t left, size_t right)
{
    if (left == draft->left->state_count || right == draft->right->state_count)
        return draft->class_count;
    int32_t state = draft->states[left * draft->right->state_count + right];
    return state == NO_STATE || draft->classes[state] == NO_STATE ? draft->class_count
                                                                  : (uint32_t)draft->classes[state];
}

void draft_commit(const Draft *draft)
{
    const GArray *replaced = draft->reduction.replaced;
    for (uint32_t i = 0; i < replaced->len; i++)
        labels_retire(draft->labels, g_array_index(replaced, uint32_t, i));
}

void draft_abandon(const Draft *draft)
{
    factor_enrol(draft->left, draft->labels);
    factor_enrol(draft->right, draft->labels);
}

void draft_shrink(Draft *draft, Shrinking shrinking)
{
    draft->class_count = shrink_to_bound(draft->product, shrinking, draft->classes, draft->meter);
}
