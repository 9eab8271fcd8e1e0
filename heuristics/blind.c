/* The heuristic that knows nothing. */
#include "heuristics/heuristic.h"

static Estimate estimate(G_GNUC_UNUSED Estimator *estimator, G_GNUC_UNUSED const Word *state)
{
    return (Estimate){0, 0};
}

static void free_estimator(Estimator *estimator)
{
    g_free(estimator);
}

static Estimator *start(G_GNUC_UNUSED const Heuristic *heuristic)
{
    return g_memdup2(&(Estimator){estimate, free_estimator, 0}, sizeof(Estimator));
}

static void free_heuristic(Heuristic *heuristic)
{
    g_free(heuristic);
}

Heuristic *blind_heuristic_new(void)
{
    Heuristic *blind = g_new(Heuristic, 1);
    *blind = (Heuristic){blind, true, 0, start, free_heuristic};
    return blind;
}
