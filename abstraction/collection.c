#include "abstraction/collection.h"

#include "abstraction/composition.h"

enum {
    MAX_FOCI = 6,
};

static GPtrArray *collection_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)database_free);
}

static GArray *goal_cells(const Translation *translation)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (int32_t cell = 0; cell < (int32_t)translation->cell_count; cell++) {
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

static bool add_database(GPtrArray *databases, Forest *forest)
{
    g_autoptr(Forest) own = forest;
    if (!own || !forest_compose(own))
        return false;
    g_ptr_array_add(databases, database_new(g_steal_pointer(&own)));
    return true;
}

GPtrArray *collection_build(const Network *network, const Expr *goal,
                            const AbstractionOptions *options, Budget *budget)
{
    g_autoptr(Translation) translation = translation_new(network, goal, options->pattern, budget);
    g_autoptr(GPtrArray) databases = collection_new();
    if (!translation ||
        !add_database(databases, forest_new(network, translation, NO_FOCUS, options, budget)))
        return NULL;
    g_autoptr(GArray) foci = goal_cells(translation);
    if (options->composition != COMPOSE_AUTO || foci->len < 2 || foci->len > MAX_FOCI ||
        is_exact(databases->pdata[0]))
        return g_steal_pointer(&databases);
    for (uint32_t i = 0; i < foci->len; i++)
        if (!add_database(databases, forest_new(network, translation,
                                                g_array_index(foci, int32_t, i), options, budget)))
            return NULL;
    return g_steal_pointer(&databases);
}

GPtrArray *collection_of_leaves(const Network *network, const Expr *goal, const bool *cells,
                                Budget *budget)
{
    g_autoptr(Translation) translation = translation_new(network, goal, cells, budget);
    AbstractionOptions options = {.bound = UINT32_MAX};
    Forest *forest =
        translation ? forest_new(network, translation, NO_FOCUS, &options, budget) : NULL;
    if (!forest)
        return NULL;
    GPtrArray *databases = collection_new();
    g_ptr_array_add(databases, database_new(forest));
    return databases;
}

uint32_t collection_lower_bound(const GPtrArray *databases)
{
    uint32_t greatest = 0;
    for (uint32_t i = 0; i < databases->len; i++) {
        uint32_t bound = database_lower_bound(databases->pdata[i]);
        greatest = MAX(greatest, bound);
    }
    return greatest;
}
