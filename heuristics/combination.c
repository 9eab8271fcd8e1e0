#include "heuristics/combination.h"

typedef struct {
    Heuristic base;
    const Heuristic *parts[2];
} Form;

typedef struct {
    Form sum, greater;
    Heuristic *parts[2];
} Combination;

typedef struct {
    Estimator base;
    Estimator *parts[2];
    bool adds;
} PairEstimator;

static Estimate estimate(Estimator *estimator, const Word *state)
{
    const PairEstimator *pair = (PairEstimator *)estimator;
    Estimate first = pair->parts[0]->estimate(pair->parts[0], state);
    estimator->work += estimator_take_work(pair->parts[0]);
    if (first.distance == UNREACHABLE)
        return first;
    Estimate second = pair->parts[1]->estimate(pair->parts[1], state);
    estimator->work += estimator_take_work(pair->parts[1]);
    uint64_t sum = (uint64_t)first.distance + second.distance;
    return (Estimate){pair->adds && second.distance != UNREACHABLE
                          ? (uint32_t)MIN(sum, UNREACHABLE - 1)
                          : MAX(first.distance, second.distance),
                      (uint32_t)MIN((uint64_t)first.detail + second.distance, UINT32_MAX)};
}

static void free_estimator(Estimator *estimator)
{
    estimator_free(((PairEstimator *)estimator)->parts[0]);
    estimator_free(((PairEstimator *)estimator)->parts[1]);
    g_free(estimator);
}

static Estimator *start(const Heuristic *heuristic)
{
    const Heuristic *const *parts = ((const Form *)heuristic)->parts;
    PairEstimator estimator = {{estimate, free_estimator, 0},
                               {parts[0]->start(parts[0]), parts[1]->start(parts[1])},
                               !heuristic_is_admissible(heuristic)};
    return g_memdup2(&estimator, sizeof estimator);
}

static void free_heuristic(Heuristic *heuristic)
{
    Combination *combination = (Combination *)heuristic;
    heuristic_free(combination->parts[0]);
    heuristic_free(combination->parts[1]);
    g_free(combination);
}

Heuristic *combination_new(Heuristic *first, Heuristic *second)
{
    Combination *combination = g_new(Combination, 1);
    Heuristic base = {second->admissible ? &combination->greater.base : first->admissible,
                      first->is_final, MAX(first->lower_bound, second->lower_bound), start,
                      free_heuristic};
    *combination = (Combination){
        {base, {first, second}}, {base, {first->admissible, second->admissible}}, {first, second}};
    return &combination->sum.base;
}
