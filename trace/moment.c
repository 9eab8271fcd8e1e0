#include "trace/moment.h"

#include "trace/urgency.h"

enum {
    FEW_CASES = 1 << 10,
    MAX_CASES = 1 << 20,
};

Moment *moment_new(const Network *network, const int32_t *cells, const Schedule *past)
{
    Moment *moment = g_new(Moment, 1);
    *moment = (Moment){.arena = arena_new(),
                       .past = past,
                       .scene = scene_new(network),
                       .state = concrete_state_new(network, cells, 1),
                       .demand = demand_new(),
                       .refusal = g_string_new(NULL)};
    moment->scene->cells = moment->state->cells;
    return moment;
}

void moment_free(Moment *moment)
{
    arena_free(moment->arena);
    scene_free(moment->scene);
    concrete_state_free(moment->state);
    demand_free(moment->demand);
    g_string_free(moment->refusal, TRUE);
    g_free(moment);
}

void moment_wait(Moment *moment, uint32_t stamp)
{
    moment->state->clocks[ZERO_CLOCK] = mark_new(stamp);
}

void moment_fire(Moment *moment, const Move *moves, uint32_t count)
{
    scene_run(moment->scene, moves, count, moment->state);
}

/* The later a clock's stamp, the smaller the clock, so the two sides change places. */
Difference moment_stamped(const Moment *moment, Difference bound)
{
    Difference origins = difference_of_origins(bound, moment->state->clocks);
    return (Difference){origins.right, origins.left, origins.limit, origins.is_strict};
}

static uint32_t present_stamp(const Moment *moment)
{
    return (uint32_t)(moment->state->clocks[ZERO_CLOCK] >> MARK_SHIFT);
}

static Difference demanded(const Moment *moment, uint32_t index)
{
    return moment_stamped(moment, g_array_index(moment->demand->bounds, Difference, index));
}

static const Condition *demand_met_now(const Moment *moment)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_autoptr(GPtrArray) bounds = g_ptr_array_new();
    for (uint32_t group = 0, i = 0; group < moment->demand->ends->len; group++) {
        g_ptr_array_set_size(bounds, 0);
        for (; i < demand_end(moment->demand, group); i++) {
            Difference bound =
                group ? difference_negated(demanded(moment, i)) : demanded(moment, i);
            g_ptr_array_add(bounds, (void *)condition_bound(moment->arena, bound));
        }
        ConditionKind kind = group ? CONDITION_ANY : CONDITION_ALL;
        g_ptr_array_add(groups, (void *)condition_join(moment->arena, kind, bounds));
    }
    return condition_join(moment->arena, CONDITION_ALL, groups);
}

/* Gathers the ways in which something can be so. */
typedef struct {
    Moment *moment;
    GPtrArray *cases;
    size_t limit;
    GArray
        *premises; /* of Difference: what holds of the present stamp, if any value of it will do */
} Cases;

/* Returns whether further cases are of no use. */
static bool add_case(Cases *cases, const Condition *condition)
{
    g_ptr_array_add(cases->cases, (void *)condition);
    return cases->cases->len >= cases->limit || condition_is(condition, true);
}

/* Elimination needs a conjunction, so there is a case for each choice of a bound that fails. */
static bool add_later_cases(Cases *cases, uint32_t group)
{
    Moment *moment = cases->moment;
    if (group == moment->demand->ends->len)
        return add_case(cases,
                        condition_exists(moment->arena, present_stamp(moment), cases->premises));
    uint32_t count = cases->premises->len;
    for (uint32_t i = demand_end(moment->demand, group - 1); i < demand_end(moment->demand, group);
         i++) {
        Difference failure = difference_negated(demanded(moment, i));
        g_array_append_val(g_array_set_size(cases->premises, count), failure);
        if (add_later_cases(cases, group + 1))
            return true;
    }
    return false;
}

static bool add_possible_cases(void *data, const Candidate *candidate)
{
    Cases *cases = data;
    Moment *moment = cases->moment;
    if (!demand_read(moment->demand, moment->scene, candidate))
        return add_case(cases, condition_constant(false));
    if (!cases->premises)
        return add_case(cases, demand_met_now(moment));
    uint32_t count = cases->premises->len;
    for (uint32_t i = 0; i < demand_end(moment->demand, 0); i++) {
        Difference bound = demanded(moment, i);
        g_array_append_val(cases->premises, bound);
    }
    bool is_done = add_later_cases(cases, 1);
    g_array_set_size(cases->premises, count);
    return is_done;
}

/* NULL if there are as many cases as `limit`. */
static const Condition *some_step_is_possible(Moment *moment, int64_t floor, GArray *premises,
                                              size_t limit)
{
    g_autoptr(GPtrArray) possible = g_ptr_array_new();
    candidates_visit(moment->scene, floor, add_possible_cases,
                     &(Cases){moment, possible, limit, premises});
    return possible->len < limit ? condition_join(moment->arena, CONDITION_ANY, possible) : NULL;
}

typedef struct {
    const Moment *moment;
    Timeline *sketch;
} Hindsight;

static Truth hindsight_truth(const void *data, const GArray *bounds)
{
    const Hindsight *hindsight = data;
    Timeline *sketch = hindsight->sketch;
    TimelineMark start = timeline_mark(sketch);
    Truth truth = TRUTH_ALWAYS;
    for (uint32_t i = 0; i < bounds->len && truth != TRUTH_NEVER; i++) {
        Difference bound = moment_stamped(hindsight->moment, g_array_index(bounds, Difference, i));
        TimelineMark mark = timeline_mark(sketch);
        if (timeline_add(sketch, difference_negated(bound), 0, NULL))
            truth = TRUTH_SOMETIMES;
        timeline_restore(sketch, mark);
        if (!timeline_add(sketch, bound, 0, NULL))
            truth = TRUTH_NEVER;
    }
    timeline_restore(sketch, start);
    return truth;
}

/* Each receiver with a clock guard doubles the cases of a broadcast. The path so far usually
 * settles most such guards, but asking it takes a pass over the path, so that is the second resort.
 */
static const Condition *no_step_is_possible(Moment *moment, int64_t floor, GArray *premises)
{
    const Condition *possible = some_step_is_possible(moment, floor, premises, FEW_CASES);
    g_autoptr(Timeline) sketch =
        possible || moment->has_given_up ? NULL : schedule_sketch(moment->past);
    if (sketch && (!premises || timeline_add_all(sketch, premises))) {
        Hindsight hindsight = {moment, sketch};
        moment->scene->oracle = hindsight_truth;
        moment->scene->oracle_data = &hindsight;
        possible = some_step_is_possible(moment, floor, premises, MAX_CASES);
        moment->scene->oracle = NULL;
        moment->has_given_up = !possible;
    }
    return possible ? condition_not(moment->arena, possible) : condition_constant(false);
}

static bool add_unblocked_case(void *data, const Candidate *candidate)
{
    Cases *cases = data;
    Moment *moment = cases->moment;
    demand_read_guards(moment->demand, moment->scene, candidate);
    const Condition *allowed = demand_met_now(moment);
    if (moment->scene->network->has_priorities)
        allowed = condition_and(moment->arena, allowed,
                                no_step_is_possible(moment, candidate->priority, NULL));
    return add_case(cases, allowed);
}

const Condition *moment_allows(Moment *moment, const Move *moves, uint32_t count)
{
    g_autoptr(GPtrArray) readings = g_ptr_array_new();
    candidates_match(moment->scene, moves, count, add_unblocked_case,
                     &(Cases){moment, readings, SIZE_MAX, NULL}, moment->refusal);
    return condition_join(moment->arena, CONDITION_ANY, readings);
}

const Condition *moment_is_deadlock(Moment *moment)
{
    if (!urgency_allows_delay(moment->scene, moment->refusal))
        return no_step_is_possible(moment, ANY_PRIORITY, NULL);
    uint32_t now = present_stamp(moment);
    moment_wait(moment, now + 1);
    g_autoptr(GArray) premises = differences_new();
    Fault fault;
    scene_read_invariants(moment->scene, moment->state->cells, premises, &fault);
    for (uint32_t i = 0; i < premises->len; i++) {
        Difference *bound = &g_array_index(premises, Difference, i);
        *bound = moment_stamped(moment, *bound);
    }
    Difference onwards = {now, now + 1, 0, false};
    const Condition *stuck =
        no_step_is_possible(moment, ANY_PRIORITY, g_array_append_val(premises, onwards));
    moment_wait(moment, now);
    return stuck;
}
