/* The distances in a pattern database that keeps clocks. */
#include "abstraction/timed/timed_database.h"
#include "heuristics/combination.h"

typedef struct {
    Heuristic base;
    ZoneGraph *graph;
} Timed;

typedef struct {
    Estimator base;
    const ZoneGraph *graph;
    Word scratch[];
} TimedEstimator;

static Estimate estimate(Estimator *estimator, const Word *state)
{
    TimedEstimator *own = (TimedEstimator *)estimator;
    return (Estimate){zone_graph_distance(own->graph, state, own->scratch), 0};
}

static void free_estimator(Estimator *estimator)
{
    g_free(estimator);
}

static Estimator *start(const Heuristic *heuristic)
{
    const ZoneGraph *graph = ((const Timed *)heuristic)->graph;
    TimedEstimator *estimator = g_malloc(sizeof *estimator + graph->word_count * sizeof(Word));
    *estimator = (TimedEstimator){{estimate, free_estimator, 0}, graph};
    return &estimator->base;
}

static void free_heuristic(Heuristic *heuristic)
{
    zone_graph_free(((Timed *)heuristic)->graph);
    g_free(heuristic);
}

Heuristic *heuristic_with_clocks(Heuristic *untimed, const HeuristicRequest *request,
                                 const AbstractionOptions *options)
{
    if (!untimed || untimed->lower_bound == UNREACHABLE || options->frozen)
        return untimed;
    g_auto(TimedDatabase) database = timed_database_build(request->network, request->layout,
                                                          request->goal, options, request->budget);
    Heuristic *heuristic = untimed;
    if (database.graph && database.graph->initial_distance > untimed->lower_bound) {
        Timed *timed = g_new(Timed, 1);
        *timed =
            (Timed){{&timed->base, true, database.graph->initial_distance, start, free_heuristic},
                    database.graph};
        database.graph = NULL;
        heuristic = combination_new(untimed, &timed->base);
    }
    heuristic->is_final &= !database.is_cramped;
    return heuristic;
}
