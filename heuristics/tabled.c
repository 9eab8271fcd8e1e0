#include "heuristics/tabled.h"

typedef struct {
    Heuristic base;
    Database *database;
    const Layout *layout;
    uint32_t cap;
} Tabled;

typedef struct {
    Estimator base;
    Lookup *lookup;
} TabledEstimator;

static Estimate estimate(Estimator *estimator, const Word *state)
{
    return lookup_estimate(((TabledEstimator *)estimator)->lookup, state);
}

static void free_estimator(Estimator *estimator)
{
    lookup_free(((TabledEstimator *)estimator)->lookup);
    g_free(estimator);
}

static Estimator *start(const Heuristic *heuristic)
{
    const Tabled *tabled = (const Tabled *)heuristic;
    Costs costs = heuristic->is_admissible ? COSTS_PARTITIONED : COSTS_FULL;
    TabledEstimator *estimator = g_new(TabledEstimator, 1);
    *estimator =
        (TabledEstimator){{estimate, free_estimator},
                          lookup_new(tabled->database, tabled->layout, costs, tabled->cap)};
    return &estimator->base;
}

static void free_heuristic(Heuristic *heuristic)
{
    database_free(((Tabled *)heuristic)->database);
    g_free(heuristic);
}

Heuristic *tabled_heuristic_new(const HeuristicRequest *request, Database *database, uint32_t cap)
{
    if (!database)
        return NULL;
    Tabled *tabled = g_new(Tabled, 1);
    *tabled = (Tabled){
        {request->must_be_admissible, database_lower_bound(database), start, free_heuristic},
        database,
        request->layout,
        cap};
    return &tabled->base;
}

Database *unmerged_database_new(const HeuristicRequest *request, const bool *cells)
{
    AbstractionOptions options = {.bound = UINT32_MAX, .pattern = cells};
    Forest *forest = forest_new(request->network, request->goal, &options, request->budget);
    return forest ? database_of_forest(forest) : NULL;
}
