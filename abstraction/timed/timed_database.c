#include "abstraction/timed/timed_database.h"

#include "abstraction/timed/projection.h"
#include "models/zones/timed_rules.h"

enum {
    WORK_A_STATE = 50000, /* of the bound */
    /* A pattern of all processes saves no search, so it is made only where it is tiny. */
    WORK_OF_WHOLE = 500000,
    PROJECTING_WORK = 150, /* for each edge and cell of the network */
    COMPILING_WORK = 2000, /* for each edge and process of the projection */
};

static bool can_project(const Network *network, const Expr *goal)
{
    return network_is_timed(network) && !network->has_priorities &&
           !(goal->flags & EXPR_TESTS_DEADLOCK) && !timed_rules_refusal(network, goal);
}

static bool is_allowed(const Pattern *pattern, const Network *network, const bool *cells)
{
    for (uint32_t c = 0; cells && c < network->cell_count; c++)
        if (pattern->cells[c] && !cells[c])
            return false;
    return true;
}

static ZoneGraph *explore(const Network *network, const Layout *layout, const Expr *goal,
                          const Pattern *pattern, Budget *parent)
{
    bool is_whole = pattern->process_count == network->process_count;
    g_autoptr(Budget) budget = budget_fork(parent, is_whole ? WORK_OF_WHOLE : UNLIMITED_WORK, 0);
    if (!budget_count(budget,
                      (uint64_t)PROJECTING_WORK * (network->edge_count + network->cell_count), 0))
        return NULL;
    g_autoptr(Relaxation) projection = projection_new(network, goal, pattern);
    uint64_t size = projection->network->edge_count + network->process_count;
    return budget_count(budget, COMPILING_WORK * size, 0)
               ? zone_graph_new(projection, layout, pattern->cells, budget)
               : NULL;
}

TimedDatabase timed_database_build(const Network *network, const Layout *layout, const Expr *goal,
                                   const AbstractionOptions *options, Budget *budget)
{
    TimedDatabase database = {0};
    if (!can_project(network, goal))
        return database;
    g_autoptr(Budget) effort =
        budget_fork(budget, (uint64_t)WORK_A_STATE * options_bound(options), 0);
    g_auto(Pattern) pattern = pattern_of_goal(network, goal);
    while (pattern_close(&pattern, network, effort) &&
           is_allowed(&pattern, network, options->pattern)) {
        ZoneGraph *graph = explore(network, layout, goal, &pattern, effort);
        if (!graph)
            break;
        timed_database_clear(&database);
        database = (TimedDatabase){
            graph, g_memdup2(pattern.processes, network->process_count * sizeof(bool)), false};
        if (graph->suspect == NO_PROCESS)
            return database;
        pattern_keep(&pattern, network, (uint32_t)graph->suspect);
    }
    database.is_cramped = budget_spent(effort) && pattern.process_count < network->process_count;
    return database;
}

void timed_database_clear(TimedDatabase *database)
{
    g_clear_pointer(&database->graph, zone_graph_free);
    g_clear_pointer(&database->processes, g_free);
}
