#include "abstraction/timed/pattern.h"

#include "models/access.h"

enum {
    EDGE_WORK = 30,
    NODE_WORK = 3,
};

static void note_read(Access access, void *data)
{
    Pattern *pattern = data;
    if (!access.is_write)
        FOR_EACH_CELL (cell, access)
            pattern->cells[cell] = true;
}

static void note_clocks(Pattern *pattern, const Expr *expr)
{
    if (!(expr->flags & (EXPR_TESTS_CLOCK | EXPR_SETS_CLOCK)))
        return;
    for (unsigned i = 0; i < expr->operand_count; i++) {
        note_clocks(pattern, expr->operands[i]);
        if (i < 2 && (expr->kind == EXPR_CLOCK_BOUND || expr->kind == EXPR_CLOCK_SET))
            FOR_EACH_NUMBER (clock, expr->operands[i])
                pattern->clocks[clock] = true;
    }
}

static void note_bounds(Pattern *pattern, const Guard *guard)
{
    for (uint32_t i = 0; i < guard->bound_count; i++)
        note_clocks(pattern, guard->bounds[i].atom);
}

Pattern pattern_of_goal(const Network *network, const Expr *goal)
{
    Pattern pattern = {g_new0(bool, network->process_count), g_new0(bool, network->cell_count),
                       g_new0(bool, network->clock_count), 0};
    expr_visit_accesses(goal, note_read, &pattern);
    note_clocks(&pattern, goal);
    return pattern;
}

void pattern_clear(Pattern *pattern)
{
    g_free(pattern->processes);
    g_free(pattern->cells);
    g_free(pattern->clocks);
}

void pattern_keep(Pattern *pattern, const Network *network, uint32_t process)
{
    if (pattern->processes[process])
        return;
    const Process *kept = &network->processes[process];
    pattern->processes[process] = pattern->cells[kept->cell] = true;
    pattern->process_count++;
    for (uint32_t l = 0; l < kept->location_count; l++) {
        const Location *location = &kept->locations[l];
        guard_visit_accesses(&location->invariant, note_read, pattern);
        note_bounds(pattern, &location->invariant);
        for (uint32_t i = 0; i < location->edge_count; i++) {
            const Edge *edge = &network->edges[location->first_edge + i];
            edge_visit_accesses(edge, note_read, pattern);
            note_bounds(pattern, &edge->guard);
            note_clocks(pattern, edge->update);
        }
    }
}

static bool sets_kept_clock(const Pattern *pattern, const Expr *expr)
{
    bool sets =
        expr->kind == EXPR_CLOCK_SET && expr_may_name(pattern->clocks, expr->operands[0], true);
    for (unsigned i = 0; !sets && expr->flags & EXPR_SETS_CLOCK && i < expr->operand_count; i++)
        sets = sets_kept_clock(pattern, expr->operands[i]);
    return sets;
}

typedef struct {
    const Pattern *pattern;
    bool writes_kept_cell;
} Survey;

static void note_write(Access access, void *data)
{
    Survey *survey = data;
    if (access.is_write)
        FOR_EACH_CELL (cell, access)
            survey->writes_kept_cell |= survey->pattern->cells[cell];
}

/* Any partner may read what `prepare` leaves. */
static bool interferes(const Pattern *pattern, const Edge *edge)
{
    Survey survey = {pattern, false};
    expr_visit_accesses(edge->update, note_write, &survey);
    return survey.writes_kept_cell || edge->prepare || sets_kept_clock(pattern, edge->update);
}

bool pattern_close(Pattern *pattern, const Network *network, Budget *budget)
{
    Meter meter = {.budget = budget};
    for (uint32_t before = UINT32_MAX; before != pattern->process_count;) {
        before = pattern->process_count;
        for (uint32_t p = 0; p < network->process_count; p++)
            if (pattern->cells[network->processes[p].cell])
                pattern_keep(pattern, network, p);
        for (uint32_t e = 0; e < network->edge_count; e++) {
            const Edge *edge = &network->edges[e];
            if (!meter_count(&meter, EDGE_WORK + (uint64_t)NODE_WORK * edge->update->size, 0))
                return false;
            if (!pattern->processes[edge->process] && interferes(pattern, edge))
                pattern_keep(pattern, network, edge->process);
        }
    }
    return budget_count(budget, meter.work, 0);
}
