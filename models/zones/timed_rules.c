#include "models/zones/timed_rules.h"

/* Time would have to stop in part of a zone. */
static bool has_timed_urgency(const Network *network)
{
    g_autofree uint32_t *urgent_before = g_new0(uint32_t, network->channel_count + 1);
    for (uint32_t c = 0; c < network->channel_count; c++)
        urgent_before[c + 1] = urgent_before[c] + network->channels[c].is_urgent;
    for (uint32_t e = 0; e < network->edge_count; e++) {
        const Edge *edge = &network->edges[e];
        if (edge->channel && edge->guard.bound_count > 0 &&
            urgent_before[edge->channel->range.max + 1] > urgent_before[edge->channel->range.min])
            return true;
    }
    return false;
}

const char *timed_rules_refusal(const Network *network, const Expr *goal)
{
    if (network->has_stopwatches)
        return "stopwatches";
    if (has_timed_urgency(network))
        return "a clock guard on an urgent channel";
    g_autoptr(Assignments) assignments = assignments_new(network);
    g_autoptr(Diagonals) diagonals = diagonals_new(network, assignments, goal);
    return diagonals->refusal;
}

static Clause compile_guard(TimedRules *rules, const Guard *guard)
{
    return clause_compile(guard->bounds, guard->bound_count, rules->program, rules->arena);
}

/* Returns the most ceilings at one of its points. */
static uint32_t compile_process(TimedRules *rules, uint32_t index)
{
    const Process *process = &rules->network->processes[index];
    const Control *control = &rules->ceilings->controls[index];
    TimedProcess *timed = &rules->processes[index];
    timed->location = rules->layout->fields[process->cell];
    timed->value_count = control->value_count;
    if (control->value_count > 1)
        timed->variable = rules->layout->fields[control->cell];
    timed->profiles = ARENA_NEW(rules->arena, const Profile *, control->point_count);

    uint32_t most_ceilings = 0;
    uint32_t most_bounds = 0;
    for (uint32_t l = 0, point = 0; l < process->location_count; l++) {
        const Location *location = &process->locations[l];
        Profile profile = {.invariant = compile_guard(rules, &location->invariant),
                           .process = index};
        most_bounds = MAX(most_bounds, clause_size(&profile.invariant));
        for (uint32_t value = 0; value < control->value_count; value++, point++) {
            profile.ceilings = rules->ceilings->by_point[index][point];
            most_ceilings = MAX(most_ceilings, profile.ceilings.count);
            if (profile.ceilings.count > 0 || clause_size(&profile.invariant) > 0)
                timed->profiles[point] = arena_copy(rules->arena, &profile, sizeof profile);
        }
        for (uint32_t e = location->first_edge; e < location->first_edge + location->edge_count;
             e++) {
            rules->guards[e] = compile_guard(rules, &rules->network->edges[e].guard);
            most_bounds = MAX(most_bounds, clause_size(&rules->guards[e]));
        }
    }
    rules->most_bounds += most_bounds;
    return most_ceilings;
}

/* Above all ceilings, only diagonals tell values apart. With those and copies, offsets add up. */
static void choose_widths(TimedRules *rules, uint32_t most_clocks)
{
    const Ceilings *ceilings = rules->ceilings;
    bool adds_offsets = ceilings->diagonals->count > 0 && ceilings->assignments->has_copies;
    rules->largest_offset = adds_offsets ? INT32_MAX : ceilings->largest + 1;
    int64_t constant = MAX(ceilings->largest, rules->largest_offset);
    rules->matrix_kernels = kernels_for(dbm_magnitude(most_clocks + 1, constant));
    rules->key_kernels = kernels_for(2 * ceilings->largest + 2);
}

TimedRules *timed_rules_new(const Network *network, const Layout *layout,
                            const Observation *observation)
{
    TimedRules *rules = g_new0(TimedRules, 1);
    rules->network = network;
    rules->layout = layout;
    rules->arena = arena_new();
    rules->rules = rules_new(network, layout);
    rules->program = program_new(network, layout);
    rules->ceilings = ceilings_new(network, observation);
    rules->processes = ARENA_NEW(rules->arena, TimedProcess, network->process_count);
    rules->guards = ARENA_NEW(rules->arena, Clause, network->edge_count);
    uint64_t most_clocks = rules->ceilings->everywhere.count;
    for (uint32_t p = 0; p < network->process_count; p++)
        most_clocks += compile_process(rules, p);
    choose_widths(rules, (uint32_t)MIN(most_clocks, network->clock_count));
    if (observation->goal) {
        rules->goal = formula_compile(observation->goal, rules->program, rules->arena);
        rules->goal_is_symbolic = observation->goal->flags & EXPR_SYMBOLIC;
    }
    return rules;
}

void timed_rules_free(TimedRules *rules)
{
    rules_free(rules->rules);
    program_free(rules->program);
    ceilings_free(rules->ceilings);
    arena_free(rules->arena);
    g_free(rules);
}
