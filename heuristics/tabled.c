#include "heuristics/tabled.h"

typedef struct {
    Heuristic base;
    GPtrArray *databases;
    const Layout *layout;
    uint32_t cap;
} Tabled;

typedef struct {
    Estimator base;
    GPtrArray *lookups;
    bool is_admissible;
} TabledEstimator;

static Estimate estimate(Estimator *estimator, const Word *state)
{
    const TabledEstimator *own = (TabledEstimator *)estimator;
    uint64_t distance = 0;
    uint64_t detail = 0;
    for (uint32_t i = 0; i < own->lookups->len; i++) {
        Estimate part = lookup_estimate(own->lookups->pdata[i], state);
        if (part.distance == UNREACHABLE)
            return part;
        distance = own->is_admissible ? MAX(distance, part.distance) : distance + part.distance;
        detail += part.detail;
    }
    return (Estimate){(uint32_t)MIN(distance, UNREACHABLE - 1), (uint32_t)MIN(detail, UINT32_MAX)};
}

static void free_estimator(Estimator *estimator)
{
    g_ptr_array_unref(((TabledEstimator *)estimator)->lookups);
    g_free(estimator);
}

static Estimator *start(const Heuristic *heuristic)
{
    const Tabled *tabled = (const Tabled *)heuristic;
    Costs costs = heuristic->is_admissible ? COSTS_PARTITIONED : COSTS_FULL;
    TabledEstimator *estimator = g_new(TabledEstimator, 1);
    *estimator = (TabledEstimator){{estimate, free_estimator},
                                   g_ptr_array_new_with_free_func((GDestroyNotify)lookup_free),
                                   heuristic->is_admissible};
    for (uint32_t i = 0; i < tabled->databases->len; i++)
        g_ptr_array_add(estimator->lookups, lookup_new(tabled->databases->pdata[i], tabled->layout,
                                                       costs, tabled->cap));
    return &estimator->base;
}

static void free_heuristic(Heuristic *heuristic)
{
    g_ptr_array_unref(((Tabled *)heuristic)->databases);
    g_free(heuristic);
}

Heuristic *tabled_heuristic_new(const HeuristicRequest *request, GPtrArray *databases, uint32_t cap)
{
    if (!databases)
        return NULL;
    Tabled *tabled = g_new(Tabled, 1);
    *tabled = (Tabled){
        {request->must_be_admissible, collection_lower_bound(databases), start, free_heuristic},
        databases,
        request->layout,
        cap};
    return &tabled->base;
}
