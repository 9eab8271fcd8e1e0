#include "abstraction/collection.h"

#include "abstraction/composition.h"
#include "abstraction/outskirts.h"
#include "abstraction/shares.h"
#include "base/team.h"

enum {
    MAX_FOCI = 6,
    MAX_SHARES = 16,
    SHARE_THRIFT = 4, /* a share has so many times fewer states than the bound */
    LEAST_SHARE_BOUND = 30,
};

static GPtrArray *collection_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)database_free);
}

static GArray *goal_cells(const Translation *translation)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (int32_t cell = 0; cell < (int32_t)translation->network->cell_count; cell++) {
        const GArray *touches = translation->touches[cell];
        /* Goal labels are made first. */
        if (touches &&
            labels_at(translation->labels, g_array_index(touches, Touch, 0).label)->kind ==
                LABEL_GOAL)
            g_array_append_val(cells, cell);
    }
    return cells;
}

static bool is_exact(const Database *database)
{
    for (uint32_t t = 0; t < database->forest->trees->len; t++)
        if (!forest_tree(database->forest, t)->is_exact)
            return false;
    return true;
}

/* The databases to build. Threads take them in order; the first is for the whole goal. */
typedef struct {
    const Forest *leaves;
    int32_t foci[MAX_FOCI + 1];
    Database *databases[MAX_FOCI + 1];
    uint32_t count;
    atomic_uint next;
    atomic_bool first_suffices;
} Workshop;

static void build_databases(void *data, G_GNUC_UNUSED uint32_t thread)
{
    Workshop *shop = data;
    for (uint32_t i = shop->next++; i < shop->count && !shop->first_suffices; i = shop->next++) {
        g_autoptr(Forest) forest = forest_copy(shop->leaves, shop->foci[i]);
        if (!forest_compose(forest))
            break;
        shop->databases[i] = database_new(g_steal_pointer(&forest));
        if (i == 0)
            shop->first_suffices = is_exact(shop->databases[0]);
    }
}

/* Shrinking can cost a sum over many processes more than merging has gained. */
static void add_unmerged_if_better(GPtrArray *databases, const Forest *leaves)
{
    g_autoptr(Database) unmerged = database_new(forest_copy(leaves, NO_FOCUS));
    if (database_lower_bound(unmerged) > collection_lower_bound(databases))
        g_ptr_array_add(databases, g_steal_pointer(&unmerged));
}

/* Shares count only some steps, so they need fewer states. Each slows every look-up, and they
 * seldom help where they fall short at the initial state. */
static void add_shares_if_as_good(GPtrArray *databases, const Translation *translation,
                                  const GArray *cells, const Forest *leaves)
{
    AbstractionOptions options = leaves->options;
    options.bound =
        CLAMP(options.bound / SHARE_THRIFT, MIN(options.bound, LEAST_SHARE_BOUND), options.bound);
    g_autoptr(GPtrArray) shares = shares_build(translation, cells, &options, leaves->meter.budget);
    g_ptr_array_set_free_func(shares, (GDestroyNotify)database_free);
    if (collection_lower_bound(shares) >= collection_lower_bound(databases))
        g_ptr_array_extend_and_steal(databases, g_steal_pointer(&shares));
}

GPtrArray *collection_build(const Translation *translation, const AbstractionOptions *options,
                            Budget *budget)
{
    g_autoptr(Forest) leaves = forest_new(translation, options, budget);
    if (!leaves || (options->composition == COMPOSE_AUTO && !forest_summarise_outskirts(leaves)))
        return NULL;
    Workshop shop = {leaves, {NO_FOCUS}, .count = 1};
    g_autoptr(GArray) cells = goal_cells(translation);
    bool has_foci =
        options->composition == COMPOSE_AUTO && cells->len >= 2 && cells->len <= MAX_FOCI;
    for (uint32_t i = 0; has_foci && i < cells->len; i++)
        shop.foci[shop.count++] = g_array_index(cells, int32_t, i);
    team_run("databases", CLAMP(shop.leaves->options.threads, 1, shop.count), build_databases,
             &shop);
    g_autoptr(GPtrArray) databases = collection_new();
    for (uint32_t i = 0; i < shop.count; i++)
        if (shop.databases[i])
            g_ptr_array_add(databases, shop.databases[i]);
    if (shop.first_suffices)
        g_ptr_array_set_size(databases, 1);
    if (shop.first_suffices || options->composition != COMPOSE_AUTO || budget_spent(budget))
        return budget_spent(budget) ? NULL : g_steal_pointer(&databases);
    if (cells->len > MAX_FOCI)
        add_unmerged_if_better(databases, leaves);
    if (!options->omits_shares && cells->len >= 2 && cells->len <= MAX_SHARES &&
        collection_lower_bound(databases) != UNREACHABLE)
        add_shares_if_as_good(databases, translation, cells, leaves);
    return budget_spent(budget) ? NULL : g_steal_pointer(&databases);
}

GPtrArray *collection_of_leaves(const Network *network, const Expr *goal, const bool *cells,
                                Budget *budget)
{
    g_autoptr(Translation) translation =
        translation_new(network, goal, cells, DEFAULT_BOUND, budget);
    AbstractionOptions options = {.bound = UINT32_MAX};
    Forest *forest = translation ? forest_new(translation, &options, budget) : NULL;
    if (!forest)
        return NULL;
    g_autoptr(GPtrArray) databases = collection_new();
    g_ptr_array_add(databases, database_new(forest));
    return budget_spent(budget) ? NULL : g_steal_pointer(&databases);
}

bool collection_is_final(const GPtrArray *databases)
{
    const Database *whole = databases->pdata[0];
    return !whole->forest->is_cramped;
}

uint32_t collection_lower_bound(const GPtrArray *databases)
{
    Tally tally = {0};
    for (uint32_t i = 0; i < databases->len; i++)
        tally_add(&tally, databases->pdata[i], database_lower_bound(databases->pdata[i]));
    return tally_bound(tally);
}
