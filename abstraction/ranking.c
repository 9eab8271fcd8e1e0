#include "abstraction/ranking.h"

#include "base/heap.h"
int knob(const char *name, int otherwise);

enum {
    /* Only this many of a label's newest holders are considered, which keeps the cost linear. */
    MAX_HOLDERS = 64,
    END = -1,
};

/* A root that mentions a label, in that label's list. */
typedef struct {
    uint32_t tree, rank;
    int32_t next;
} Holder;

/* What one root shares with the one that is looking for a partner. */
typedef struct {
    uint32_t rank;
    uint32_t shared; /* labels; 0 at rest */
    double weight;
} Bond;

struct Ranking {
    const Forest *forest;
    uint32_t known; /* the trees that have been entered */
    GArray *holders;
    int32_t *first_holder; /* by label */
    Bond *bonds;           /* by tree */
    uint32_t *label_counts;
    bool *touches_error;
    Heap pairs;
};

Ranking *ranking_new(const Forest *forest)
{
    Ranking *ranking = g_new0(Ranking, 1);
    ranking->forest = forest;
    ranking->holders = g_array_new(FALSE, FALSE, sizeof(Holder));
    ranking->first_holder = g_new(int32_t, forest->labels->all->len);
    for (uint32_t l = 0; l < forest->labels->all->len; l++)
        ranking->first_holder[l] = END;
    ranking->bonds = g_new0(Bond, 2 * (size_t)forest->trees->len);
    ranking->label_counts = g_new0(uint32_t, 2 * (size_t)forest->trees->len);
    ranking->touches_error = g_new0(bool, 2 * (size_t)forest->trees->len);
    return ranking;
}

void ranking_free(Ranking *ranking)
{
    g_array_unref(ranking->holders);
    g_free(ranking->first_holder);
    g_free(ranking->bonds);
    g_free(ranking->label_counts);
    g_free(ranking->touches_error);
    heap_clear(&ranking->pairs);
    g_free(ranking);
}

static uint32_t *group_ranks(const Factor *factor, double *weights)
{
    uint32_t *ranks = g_new(uint32_t, factor->group_count);
    for (uint32_t g = 0; g < factor->group_count; g++)
        ranks[g] = UNREACHABLE;
    for (uint32_t s = 0; s < factor->state_count; s++) {
        uint32_t ways = 0;
        FOR_EACH_ARC (arc, factor, s) {
            ranks[arc->group] = MIN(ranks[arc->group], factor->distances[arc->target]);
            ways += factor->distances[arc->target] < factor->distances[s];
        }
        FOR_EACH_ARC (arc, factor, s)
            if (weights && factor->distances[arc->target] < factor->distances[s])
                weights[arc->group] += 1.0 / ways / factor->state_count;
    }
    return ranks;
}

static bool is_root(const Ranking *ranking, uint32_t tree)
{
    return forest_tree(ranking->forest, tree)->factor != NULL;
}

static void enter(Ranking *ranking, uint32_t tree)
{
    const Factor *factor = forest_tree(ranking->forest, tree)->factor;
    g_autofree uint32_t *ranks = group_ranks(factor, NULL);
    for (uint32_t g = 0; g < factor->group_count; g++) {
        const Group *group = &factor->groups[g];
        ranking->touches_error[tree] |= group->kind != LABEL_STEP;
        for (uint32_t i = 0; group->kind != LABEL_GOAL && i < group->label_count; i++) {
            int32_t *first = &ranking->first_holder[group_labels(factor, group)[i]];
            Holder holder = {tree, ranks[g], *first};
            *first = (int32_t)ranking->holders->len;
            g_array_append_val(ranking->holders, holder);
            ranking->label_counts[tree]++;
        }
    }
}

static void bond_holders(Ranking *ranking, uint32_t label, uint32_t rank, double weight,
                         GArray *partners)
{
    int32_t *link = &ranking->first_holder[label];
    for (int seen = 0; *link != END && seen < MAX_HOLDERS;) {
        Holder *holder = &g_array_index(ranking->holders, Holder, *link);
        if (!is_root(ranking, holder->tree)) {
            *link = holder->next;
            continue;
        }
        Bond *bond = &ranking->bonds[holder->tree];
        if (bond->shared++ == 0) {
            bond->rank = UNREACHABLE;
            bond->weight = 0;
            g_array_append_val(partners, holder->tree);
        }
        bond->rank = MIN(bond->rank, MAX(rank, holder->rank));
        bond->weight += weight;
        link = &holder->next;
        seen++;
    }
}

static HeapEntry pair_entry(const Ranking *ranking, uint32_t tree, uint32_t partner)
{
    Bond bond = ranking->bonds[partner];
    uint64_t item = (uint64_t)tree << 32 | partner;
    uint64_t size = (uint64_t)forest_tree(ranking->forest, tree)->state_count *
                    forest_tree(ranking->forest, partner)->state_count;
    uint64_t rank = bond.rank;
    uint64_t tie = size;
    double own =
        (double)bond.shared / MIN(ranking->label_counts[tree], ranking->label_counts[partner]);
    double part = (double)bond.shared / ranking->label_counts[partner];
    double jac = (double)bond.shared /
                 (ranking->label_counts[tree] + ranking->label_counts[partner] - bond.shared);
    switch (ranking->forest->options.composition == COMPOSE_RANK ? 0 : knob("MODE", 1)) {
    case 0:
        break;
    case 1:
        rank = (uint64_t)(1e6 * (2 - bond.weight));
        break;
    case 2:
        rank = (uint64_t)(1e6 * (2 - own));
        break;
    case 3:
        rank = (uint64_t)(1e6 * (2 - jac));
        break;
    case 4:
        rank = (uint64_t)(1e6 * (2 - bond.weight * part));
        tie = (uint64_t)(1e6 * (2 - jac));
        break;
    case 5:
        rank = (uint64_t)(1e6 * (3 - bond.weight - part));
        break;
    case 6:
        rank = (uint64_t)(1e6 * (2 - part));
        break;
    }
    if (!knob("ANY", 0))
        rank += (uint64_t)!ranking->touches_error[tree] << 40;
    return (HeapEntry){rank, tie, item};
}

/* Queues the tree with its best partner. */
static void propose(Ranking *ranking, uint32_t tree)
{
    const Forest *forest = ranking->forest;
    const Factor *factor = forest_tree(forest, tree)->factor;
    g_autofree double *weights = g_new0(double, factor->group_count);
    g_autofree uint32_t *ranks = group_ranks(factor, weights);
    g_autoptr(GArray) partners = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t g = 0; g < factor->group_count; g++) {
        for (uint32_t i = 0; i < factor->groups[g].label_count; i++) {
            uint32_t label = group_labels(factor, &factor->groups[g])[i];
            if (!labels_at(forest->labels, label)->is_retired)
                bond_holders(ranking, label, ranks[g], weights[g] / factor->groups[g].label_count,
                             partners);
        }
    }
    HeapEntry best = {UINT64_MAX, 0, 0};
    for (uint32_t i = 0; i < partners->len; i++) {
        uint32_t partner = g_array_index(partners, uint32_t, i);
        HeapEntry entry = pair_entry(ranking, tree, partner);
        if (partner != tree && forest_can_merge(forest, tree, partner) &&
            (entry.rank < best.rank ||
             (entry.rank == best.rank && entry.tie_breaker <= best.tie_breaker)))
            best = entry;
        ranking->bonds[partner].shared = 0;
    }
    if (best.rank != UINT64_MAX)
        heap_push(&ranking->pairs, best);
}

bool ranking_choose(Ranking *ranking, uint32_t *left, uint32_t *right)
{
    uint32_t count = ranking->forest->trees->len;
    for (uint32_t tree = ranking->known; tree < count; tree++)
        enter(ranking, tree);
    for (; ranking->known < count; ranking->known++)
        if (ranking->touches_error[ranking->known] || knob("ANY", 0))
            propose(ranking, ranking->known);
    while (ranking->pairs.count > 0) {
        uint64_t pair = heap_pop(&ranking->pairs).item;
        *left = (uint32_t)(pair >> 32);
        *right = (uint32_t)pair;
        if (is_root(ranking, *left) && is_root(ranking, *right))
            return true;
        if (is_root(ranking, *left))
            propose(ranking, *left);
    }
    return false;
}
