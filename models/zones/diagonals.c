#include "models/zones/diagonals.h"

#include "models/zones/atoms.h"
#include "models/zones/kernels.h"

#include <stdlib.h>

enum {
    MAX_CUTS = 1 << 18,
    MAX_DERIVED_CUTS = 1 << 12,
    MAX_CUT_BOUNDS = 1 << 17,
};

typedef struct {
    GTree *known;    /* of Cut, owned */
    GPtrArray *cuts; /* the same, in the order of their discovery */
    const char *refusal;
} Collection;

static int compare_cuts(const void *left, const void *right, G_GNUC_UNUSED void *data)
{
    const Cut *a = left;
    const Cut *b = right;
    if (a->left != b->left)
        return a->left < b->left ? -1 : 1;
    if (a->right != b->right)
        return a->right < b->right ? -1 : 1;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return (a->count > b->count) - (a->count < b->count);
}

static void add_cut(Collection *collection, uint32_t left, uint32_t right, Bound first, Bound last)
{
    if (left == right || left == ZERO_CLOCK || right == ZERO_CLOCK)
        return;
    if ((last - first) / 2 >= MAX_CUT_BOUNDS) {
        collection->refusal = "a difference of clocks compared with over 131072 possible values";
        return;
    }
    Cut cut = {MIN(left, right), MAX(left, right), left < right ? first : bound_negated(last),
               (uint32_t)((last - first) / 2 + 1)};
    if (g_tree_lookup(collection->known, &cut))
        return;
    Cut *kept = g_memdup2(&cut, sizeof cut);
    g_tree_insert(collection->known, kept, kept);
    g_ptr_array_add(collection->cuts, kept);
    if (collection->cuts->len > MAX_CUTS)
        collection->refusal = "over 262144 different comparisons between two clocks";
}

static void add_atom(void *data, Atom atom)
{
    Collection *collection = data;
    FOR_EACH_CLOCK (left, atom.left)
        FOR_EACH_CLOCK (right, atom.right) {
            if (collection->refusal)
                return;
            add_cut(collection, left, right, atom.least, atom.most);
        }
}

static Bound last_bound(Cut cut)
{
    return cut_difference(cut, cut.count - 1).bound;
}

/* What `cut` asks of the clocks before `copy`. */
static void add_preimages(Collection *collection, Cut cut, const Assignment *copy)
{
    Bound least = 2 * (Bound)copy->offset.min;
    Bound most = 2 * (Bound)copy->offset.max;
    FOR_EACH_CLOCK (source, copy->source) {
        if (interval_contains(copy->clock->range, (int32_t)cut.left))
            add_cut(collection, source, cut.right, cut.first - most, last_bound(cut) - least);
        if (interval_contains(copy->clock->range, (int32_t)cut.right))
            add_cut(collection, cut.left, source, cut.first + least, last_bound(cut) + most);
    }
}

static void close_under_copies(Collection *collection, const Assignments *assignments)
{
    uint32_t limit = collection->cuts->len + MAX_DERIVED_CUTS;
    for (uint32_t c = 0; c < collection->cuts->len && !collection->refusal; c++) {
        const Cut *cut = collection->cuts->pdata[c];
        for (uint32_t i = 0; i < assignments->count; i++)
            if (assignment_copies(&assignments->all[i]))
                add_preimages(collection, *cut, &assignments->all[i]);
        if (collection->cuts->len > limit)
            collection->refusal = "comparisons between two clocks together with assignments "
                                  "'x = y + c' that shift them without end";
    }
}

/* By clock, the greatest constant that it may be set to. */
static int64_t *greatest_assigned(const Network *network, const Assignments *assignments)
{
    int64_t *greatest = g_new0(int64_t, network->clock_count);
    for (uint32_t i = 0; i < assignments->count; i++)
        FOR_EACH_CLOCK (clock, assignments->all[i].clock)
            greatest[clock] = MAX(greatest[clock], assignments->all[i].offset.max);
    return greatest;
}

static void raise_to(int64_t *value, int64_t least)
{
    *value = MAX(*value, MAX(least, 0));
}

static void find_ceilings(Diagonals *diagonals, const Network *network,
                          const Assignments *assignments)
{
    diagonals->ceilings = g_new(int64_t, network->clock_count);
    for (uint32_t clock = 0; clock < network->clock_count; clock++)
        diagonals->ceilings[clock] = NO_CEILING;
    if (diagonals->count == 0)
        return;
    g_autofree int64_t *assigned = greatest_assigned(network, assignments);
    for (uint32_t i = 0; i < diagonals->count; i++) {
        Cut cut = diagonals->cuts[i];
        int64_t least = bound_value(cut.first);
        int64_t most = bound_value(last_bound(cut));
        raise_to(&diagonals->ceilings[cut.left], most + assigned[cut.right]);
        raise_to(&diagonals->ceilings[cut.right], assigned[cut.left] - least);
        raise_to(&diagonals->largest, MAX(llabs(least), llabs(most)));
        raise_to(&diagonals->largest, MAX(assigned[cut.left], assigned[cut.right]));
    }
}

Diagonals *diagonals_new(const Network *network, const Assignments *assignments, const Expr *goal,
                         Lens *lens)
{
    g_autoptr(GTree) known = g_tree_new_full(compare_cuts, NULL, g_free, NULL);
    g_autoptr(GPtrArray) cuts = g_ptr_array_new();
    Collection collection = {known, cuts, NULL};
    AtomVisitor visitor = {add_atom, &collection, lens};
    atoms_of_network(network, &visitor);
    if (goal)
        atoms_of_formula(goal, &visitor);
    if (assignments->has_copies)
        close_under_copies(&collection, assignments);

    Diagonals *diagonals = g_new0(Diagonals, 1);
    diagonals->refusal = collection.refusal;
    diagonals->cuts = g_new(Cut, cuts->len);
    diagonals->first = g_new0(uint32_t, network->clock_count + 1);
    for (GTreeNode *node = g_tree_node_first(known); node; node = g_tree_node_next(node)) {
        const Cut *cut = g_tree_node_key(node);
        diagonals->cuts[diagonals->count++] = *cut;
        diagonals->first[cut->left + 1]++;
    }
    for (uint32_t clock = 0; clock < network->clock_count; clock++)
        diagonals->first[clock + 1] += diagonals->first[clock];
    find_ceilings(diagonals, network, assignments);
    return diagonals;
}

void diagonals_free(Diagonals *diagonals)
{
    g_free(diagonals->cuts);
    g_free(diagonals->first);
    g_free(diagonals->ceilings);
    g_free(diagonals);
}
