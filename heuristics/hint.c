/* The user's own estimate. */
#include "heuristics/heuristic.h"
#include "models/steps/program.h"

typedef struct {
    Heuristic base;
    ExprPool *pool; /* or NULL */
    Program *program;
    Routine routine;
    int32_t origin; /* the value that counts as 0 */
} Hint;

typedef struct {
    Estimator base;
    const Hint *hint;
    Machine *machine;
} HintEstimator;

/* A hint only orders states, so one in which it faults merely goes last. */
static Estimate estimate(Estimator *estimator, const Word *state)
{
    const HintEstimator *own = (HintEstimator *)estimator;
    int64_t value = machine_read(own->machine, own->hint->routine, state);
    value = own->machine->fault.check ? UNREACHABLE : value - own->hint->origin;
    uint32_t distance = (uint32_t)CLAMP(value, 0, UNREACHABLE - 1);
    return (Estimate){distance, distance};
}

static void free_estimator(Estimator *estimator)
{
    machine_free(((HintEstimator *)estimator)->machine);
    g_free(estimator);
}

static Estimator *start(const Heuristic *heuristic)
{
    const Hint *hint = (const Hint *)heuristic;
    HintEstimator *estimator = g_new(HintEstimator, 1);
    *estimator = (HintEstimator){{estimate, free_estimator, 0}, hint, machine_new(hint->program)};
    return &estimator->base;
}

static void free_heuristic(Heuristic *heuristic)
{
    program_free(((Hint *)heuristic)->program);
    g_clear_pointer(&((Hint *)heuristic)->pool, expr_pool_free);
    g_free(heuristic);
}

Heuristic *hint_heuristic_new(const HeuristicRequest *request, const Expr *hint, ExprPool *pool)
{
    Hint *own = g_new(Hint, 1);
    *own = (Hint){{NULL, true, 0, start, free_heuristic},
                  pool,
                  program_new(request->network, request->layout),
                  .origin = CLAMP(hint->range.min, INT32_MIN / 2, 0)};
    own->routine = program_add(own->program, hint);
    return &own->base;
}
