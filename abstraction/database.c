#include "abstraction/database.h"

#include "abstraction/distance.h"

/* A root that mentions a goal label. */
typedef struct {
    uint32_t label, root, group;
    uint32_t initial_distance, label_count;
    uint32_t *partitioned; /* its distances under the best order so far */
} Mention;

static int compare_labels(const void *left, const void *right)
{
    return ORDER(((const Mention *)left)->label, ((const Mention *)right)->label);
}

/* The orders in which roots may take the costs that they need. */
static int most_knowing_first(const void *left, const void *right)
{
    return ORDER(((const Mention *)right)->initial_distance,
                 ((const Mention *)left)->initial_distance);
}

/* A hub has a use for everybody's labels, but counts only a few of them on any one run. */
static int most_frugal_first(const void *left, const void *right)
{
    const Mention *a = left;
    const Mention *b = right;
    return ORDER((uint64_t)b->initial_distance * a->label_count,
                 (uint64_t)a->initial_distance * b->label_count);
}

static int compare_addends(const void *left, const void *right)
{
    return (int)((const Addend *)left)->root - (int)((const Addend *)right)->root;
}

static GArray *goal_mentions(const Forest *forest)
{
    GArray *mentions = g_array_new(FALSE, FALSE, sizeof(Mention));
    for (uint32_t t = 0; t < forest->trees->len; t++) {
        const Tree *tree = forest_tree(forest, t);
        for (uint32_t g = 0; tree->factor && g < tree->factor->group_count; g++) {
            const Group *group = &tree->factor->groups[g];
            for (uint32_t i = 0; group->kind == LABEL_GOAL && i < group->label_count; i++) {
                Mention mention = {group_labels(tree->factor, group)[i],
                                   t,
                                   g,
                                   tree->initial_distance,
                                   tree->factor->label_count,
                                   NULL};
                if (!labels_at(forest->labels, mention.label)->is_retired)
                    g_array_append_val(mentions, mention);
            }
        }
    }
    g_array_sort(mentions, compare_labels);
    return mentions;
}

/* Saturated cost partitioning for one disjunct: a label is spent once a root has counted it. */
typedef struct {
    Forest *forest;
    uint32_t *spent_on; /* by label: the last account */
    uint32_t account;   /* from 1: one for each partition */
} Ledger;

static GroupUse step_use(const Ledger *ledger, const Factor *factor, const Group *group,
                         Costs costs)
{
    GroupUse use = USE_NONE;
    for (uint32_t i = 0; label_kind_moves(group->kind) && i < group->label_count; i++) {
        uint32_t label = group_labels(factor, group)[i];
        if (labels_at(ledger->forest->labels, label)->is_retired)
            continue;
        if (group->kind == LABEL_FREE ||
            (costs == COSTS_PARTITIONED && ledger->spent_on[label] == ledger->account))
            return USE_FREE;
        use = USE_STEP;
    }
    return use;
}

static uint32_t *measure(const Ledger *ledger, const Mention *mention, Costs costs)
{
    const Factor *factor = forest_tree(ledger->forest, mention->root)->factor;
    g_autofree GroupUse *uses = g_new(GroupUse, factor->group_count);
    for (uint32_t g = 0; g < factor->group_count; g++)
        uses[g] =
            g == mention->group ? USE_GOAL : step_use(ledger, factor, &factor->groups[g], costs);
    uint32_t *distances = g_renew(uint32_t, factor_measure(factor, uses, &ledger->forest->meter),
                                  factor->state_count + 1);
    distances[factor->state_count] = UNREACHABLE;
    return distances;
}

static void spend(Ledger *ledger, const Factor *factor, const uint32_t *distances)
{
    g_autofree bool *is_needed = g_new0(bool, factor->group_count);
    for (uint32_t s = 0; s < factor->state_count; s++)
        FOR_EACH_ARC (arc, factor, s)
            is_needed[arc->group] |= distances[arc->target] < distances[s];
    for (uint32_t g = 0; g < factor->group_count; g++)
        for (uint32_t i = 0; is_needed[g] && i < factor->groups[g].label_count; i++)
            ledger->spent_on[group_labels(factor, &factor->groups[g])[i]] = ledger->account;
}

static void addend_clear(void *data)
{
    Addend *addend = data;
    g_free(addend->distances[COSTS_FULL]);
    g_free(addend->distances[COSTS_PARTITIONED]);
}

/* Partitions the costs of one disjunct among its mentions in this order. That replaces their
 * distances if it gives more than `best` at the initial state. */
static void try_order(Ledger *ledger, GArray *mentions, GCompareFunc order, int64_t *best)
{
    g_array_sort(mentions, order);
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func(g_free);
    int64_t sum = 0;
    ledger->account++;
    for (uint32_t i = 0; i < mentions->len; i++) {
        const Mention *mention = &g_array_index(mentions, Mention, i);
        const Factor *factor = forest_tree(ledger->forest, mention->root)->factor;
        g_ptr_array_add(tables, measure(ledger, mention, COSTS_PARTITIONED));
        spend(ledger, factor, tables->pdata[i]);
        sum += factor_initial_distance(factor, tables->pdata[i]);
    }
    for (uint32_t i = 0; sum > *best && i < mentions->len; i++) {
        Mention *mention = &g_array_index(mentions, Mention, i);
        g_free(mention->partitioned);
        mention->partitioned = g_steal_pointer(&tables->pdata[i]);
    }
    *best = MAX(*best, sum);
}

static void add_disjunct(Database *database, Ledger *ledger, GArray *mentions, uint32_t disjunct)
{
    int64_t best = -1;
    try_order(ledger, mentions, most_knowing_first, &best);
    if (mentions->len > 1)
        try_order(ledger, mentions, most_frugal_first, &best);
    for (uint32_t i = 0; i < mentions->len; i++) {
        const Mention *mention = &g_array_index(mentions, Mention, i);
        Addend addend = {
            mention->root, disjunct, {measure(ledger, mention, COSTS_FULL), mention->partitioned}};
        g_array_append_val(database->addends, addend);
    }
}

Database *database_new(Forest *forest)
{
    forest_trim(forest);
    Database *database = g_new(Database, 1);
    *database = (Database){forest, g_array_new(FALSE, FALSE, sizeof(Addend)),
                           forest->labels->goal_count, false};
    g_array_set_clear_func(database->addends, addend_clear);
    g_autoptr(GArray) mentions = goal_mentions(forest);
    g_autoptr(GArray) alike = g_array_new(FALSE, FALSE, sizeof(Mention));
    g_autofree uint32_t *spent_on = g_new0(uint32_t, forest->labels->all->len);
    Ledger ledger = {forest, spent_on, 0};
    for (uint32_t i = 0, disjunct = 0; i < mentions->len; i++) {
        const Mention *mention = &g_array_index(mentions, Mention, i);
        g_array_append_vals(alike, mention, 1);
        if (i + 1 == mentions->len || mention->label != mention[1].label) {
            add_disjunct(database, &ledger, alike, disjunct++);
            g_array_set_size(alike, 0);
        }
    }
    g_array_sort(database->addends, compare_addends);
    budget_count(forest->meter.budget, forest->meter.work, 0);
    return database;
}

void database_free(Database *database)
{
    forest_free(database->forest);
    g_array_unref(database->addends);
    g_free(database);
}

uint32_t database_lower_bound(const Database *database)
{
    g_autofree uint64_t *sums = g_new0(uint64_t, database->disjunct_count);
    for (uint32_t i = 0; i < database->addends->len; i++) {
        const Addend *addend = &g_array_index(database->addends, Addend, i);
        const Factor *factor = forest_tree(database->forest, addend->root)->factor;
        sums[addend->disjunct] +=
            factor_initial_distance(factor, addend->distances[COSTS_PARTITIONED]);
    }
    uint64_t least = UNREACHABLE;
    for (uint32_t d = 0; d < database->disjunct_count; d++)
        least = MIN(least, sums[d]);
    return (uint32_t)least;
}
