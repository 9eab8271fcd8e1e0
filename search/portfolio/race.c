#include "search/portfolio/race.h"

#include "search/symmetry/symmetry.h"

enum {
    CORES_FOR_A_SPARE = 5,
};

struct Race {
    const Search *search;
    Solution *solution;
    Rota *rota;
    Weights weights;
    ExprPool *pool;
    Paddock paddock;
    Runner runners[ROLE_COUNT];
    Task *tasks[ROLE_COUNT]; /* NULL for a role that is not in the race */
};

Race *race_new(const Search *search, const Method *method, Passengers passengers,
               Solution *solution)
{
    Race *race = g_new(Race, 1);
    *race =
        (Race){search, solution, rota_new(search->budget, search->threads), .pool = expr_pool_new(),
               .paddock = {method, passengers, .guide = guide_new(method)}};
    return race;
}

void race_free(Race *race)
{
    for (Role role = 0; role < ROLE_COUNT; role++)
        race_retire(race, role);
    guide_free(race->paddock.guide);
    g_clear_pointer(&race->paddock.reduction, reduction_free);
    g_clear_pointer(&race->paddock.symmetry, symmetry_free);
    rota_free(race->rota);
    expr_pool_free(race->pool);
    g_free(race);
}

void race_weigh(Race *race, Weights weights)
{
    race->weights = weights;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (weights.of[role] == 0)
            race_retire(race, role);
        else if (race_has(race, role))
            rota_renew(race->tasks[role], weights.of[role]);
    }
}

void race_enter(Race *race, Role role)
{
    const Search *search = race->search;
    const Finding *best = &race->solution->finding;
    Runner *runner = &race->runners[role];
    if (race->weights.of[role] == 0)
        return;
    *runner = (Runner){role, &race->paddock, *search, .solution.initial_estimate = NO_ESTIMATE};
    runner->search.threads = 1;
    if (role >= FIRST_IMPROVING_ROLE)
        runner->solution.finding =
            (Finding){path_copy(search->network, best->path), .lower_bound = best->lower_bound};
    if (role == ROLE_REDUCTION && !search->network->net) /* a net shrinks far more for one goal */
        runner->search.goal =
            passengers_concern(race->paddock.passengers, search->goal, race->pool);
    TaskPlan plan = {runner_run, runner, race->weights.of[role],
                     .memory = role_is_bulky(role) ? search->budget->memory_limit / 2 : 0};
    if (role == ROLE_EXHAUSTIVE) {
        /* On many cores the others keep a few, or it would wait while they fill only those. */
        plan.width = runner->search.threads = search->threads - search->threads / CORES_FOR_A_SPARE;
        plan.forecast = &race->paddock.forecast;
        runner->search.symmetry = race->paddock.symmetry;
    }
    race->tasks[role] = rota_add(race->rota, plan);
}

void race_retire(Race *race, Role role)
{
    Runner *runner = &race->runners[role];
    if (!race_has(race, role))
        return;
    rota_dismiss(g_steal_pointer(&race->tasks[role]));
    Solution *solution = race->solution;
    if (!solution->method && finding_is_decisive(&runner->solution.finding))
        solution->method = g_steal_pointer(&runner->solution.method);
    g_free(runner->solution.method);
    finding_absorb(&solution->finding, runner->solution.finding);
    solution->initial_estimate = MAX(solution->initial_estimate, runner->solution.initial_estimate);
}

bool race_has(const Race *race, Role role)
{
    return race->tasks[role] != NULL;
}

const Reduction *race_reduction(const Race *race)
{
    return race_has(race, ROLE_REDUCTION) ? NULL : race->paddock.reduction;
}

Role race_run(Race *race, uint64_t work)
{
    const Runner *ended = rota_run(race->rota, work);
    if (!ended)
        return ROLE_COUNT;
    race_retire(race, ended->role);
    if (ended->role == ROLE_GROUNDWORK && guide_groundwork(race->paddock.guide)) {
        race_enter(race, ROLE_CONFINED);
        race_enter(race, ROLE_GREEDY);
    }
    if (ended->role == ROLE_SYMMETRY && race->paddock.symmetry) {
        race_retire(race, ROLE_EXHAUSTIVE);
        race->paddock.forecast = 0;
        race_enter(race, ROLE_EXHAUSTIVE);
    }
    return ended->role;
}
