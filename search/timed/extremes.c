/* Integer terms are read off the goal states. A clock is given a ceiling, up to which zones keep
 * its values; while its extreme lies beyond, the ceiling doubles and the sweep runs again. */
#include "search/blind/sweep/sweep.h"
#include "search/timed/growth.h"
#include "search/timed/sweep.h"
#include "search/timed/timed.h"

#include <pthread.h>

enum {
    FIRST_GROWTH_NODES = 1 << 10,
};

#define NO_VALUE INT64_MIN
#define MAX_CEILING (INT64_C(1) << 42) /* the widest entries hold it in the largest matrix */

typedef struct {
    Term term;
    Routine routine;
    Bound best;      /* the greatest bound so far on the term, or for an infimum on its negation */
    bool is_settled; /* `best` is final */
    bool is_unbounded; /* proved */
} Tally;

typedef struct {
    const Search *search;
    bool is_supremum;
    Tally *tallies;
    uint32_t count;
    int64_t ceiling;
    pthread_mutex_t lock; /* of the tallies */
} Survey;

static bool is_endless(const Dbm *zone)
{
    for (uint32_t place = 1; place < zone->size; place++)
        if (dbm_at(zone, place, 0) != BOUND_NONE)
            return false;
    return true;
}

static void tally_clock(const Survey *survey, Tally *tally, Inspector *inspector, uint32_t clock)
{
    uint32_t place = inspector->stepper->frame->places[clock];
    for (uint32_t i = 0; i < inspector->goal_zones.count; i++) {
        const Dbm *zone = &inspector->goal_zones.zones[i];
        Bound bound = survey->is_supremum ? dbm_at(zone, place, 0) : dbm_at(zone, 0, place);
        tally->best = MAX(tally->best, bound);
        if (bound == BOUND_NONE && is_endless(zone) && inspector_can_idle(inspector))
            tally->is_unbounded = true;
    }
}

static Sight look(void *data, Inspector *inspector)
{
    Survey *survey = data;
    ZoneStepper *stepper = inspector->stepper;
    ZoneTest test = inspector_test(inspector);
    if (test != ZONE_MEETS)
        return test == ZONE_FAULTS ? SIGHT_FAULT : SIGHT_NOTHING;
    Sight sight = SIGHT_NOTHING;
    pthread_mutex_lock(&survey->lock);
    for (Tally *tally = survey->tallies; tally < survey->tallies + survey->count; tally++) {
        if (tally->is_settled)
            continue;
        int64_t value = machine_read(stepper->machine, tally->routine, stepper->state);
        if (stepper->machine->fault.check)
            sight = SIGHT_FAULT;
        else if (tally->term.is_clock)
            tally_clock(survey, tally, inspector, (uint32_t)value);
        else
            tally->best = MAX(tally->best, bound_make(survey->is_supremum ? value : -value, false));
    }
    pthread_mutex_unlock(&survey->lock);
    return sight;
}

/* A greater value simulates a lesser one only up to a lower ceiling, and conversely. */
static TimedRules *survey_rules(Survey *survey)
{
    const Search *search = survey->search;
    g_autoptr(GArray) ceilings = g_array_new(FALSE, FALSE, sizeof(Ceiling));
    for (const Tally *tally = survey->tallies; tally < survey->tallies + survey->count; tally++) {
        if (tally->is_settled || !tally->term.is_clock)
            continue;
        FOR_EACH_CLOCK (clock, tally->term.expr) {
            Ceiling ceiling = {clock, NO_CEILING, NO_CEILING};
            *(survey->is_supremum ? &ceiling.lower : &ceiling.upper) = survey->ceiling;
            g_array_append_val(ceilings, ceiling);
        }
    }
    Observation observation = observation_of_goal(search->goal);
    observation.ceilings = (const Ceiling *)ceilings->data;
    observation.ceiling_count = ceilings->len;
    return timed_rules_new(search->rules, &observation);
}

static void sweep(Survey *survey, Finding *finding)
{
    g_autoptr(TimedRules) rules = survey_rules(survey);
    for (Tally *tally = survey->tallies; tally < survey->tallies + survey->count; tally++)
        if (!tally->is_settled) {
            tally->routine = program_add(rules->program, tally->term.expr);
            tally->best = NO_VALUE;
        }
    uint64_t explored = finding->explored;
    *finding = sweep_zones(survey->search, &(SweepPlan){rules, .observer = {look, survey}}).finding;
    finding->explored += explored;
}

static bool is_exact(const Survey *survey, const Tally *tally)
{
    if (!tally->term.is_clock || tally->best == NO_VALUE || tally->is_unbounded)
        return true;
    return survey->is_supremum ? tally->best <= bound_make(survey->ceiling, false)
                               : tally->best > bound_make(-survey->ceiling, true);
}

/* Says whether every term is settled. */
static bool settle(Survey *survey, int64_t period, uint64_t growth_nodes, uint64_t *explored)
{
    bool are_settled = true;
    for (Tally *tally = survey->tallies; tally < survey->tallies + survey->count; tally++) {
        if (tally->is_settled)
            continue;
        if (survey->is_supremum && !is_exact(survey, tally))
            tally->is_unbounded = growth_is_unbounded(survey->search, tally->term.expr, period,
                                                      growth_nodes, explored);
        tally->is_settled = is_exact(survey, tally);
        are_settled &= tally->is_settled;
    }
    return are_settled;
}

static Extreme extreme_of(const Survey *survey, const Tally *tally)
{
    if (tally->is_unbounded)
        return (Extreme){.kind = EXTREME_UNBOUNDED};
    if (tally->best == NO_VALUE)
        return (Extreme){.kind = EXTREME_NONE};
    int64_t value = bound_value(tally->best);
    return (Extreme){bound_is_strict(tally->best) ? EXTREME_APPROACHED : EXTREME_ATTAINED,
                     survey->is_supremum ? value : -value};
}

static int64_t largest_constant(const Search *search)
{
    g_autoptr(Ceilings) ceilings =
        ceilings_new(search->network, &(Observation){.goal = search->goal});
    return MAX(ceilings->largest, 1);
}

Finding search_extremes(const Search *search, bool is_supremum, const Term *terms, uint32_t count,
                        Extreme *extremes)
{
    if (!network_is_timed(search->network))
        return sweep_extremes(search, is_supremum, terms, count, extremes);
    g_autofree Tally *tallies = g_new0(Tally, count);
    for (uint32_t i = 0; i < count; i++)
        tallies[i].term = terms[i];
    int64_t period = largest_constant(search);
    Survey survey = {search, is_supremum, tallies, count, period, PTHREAD_MUTEX_INITIALIZER};
    Finding finding = {0};
    for (uint64_t nodes = FIRST_GROWTH_NODES;; nodes *= 2, survey.ceiling *= 2) {
        sweep(&survey, &finding);
        nodes = MAX(nodes, finding.stored);
        if (!finding.is_complete || settle(&survey, period, nodes, &finding.explored))
            break;
        if (survey.ceiling > MAX_CEILING / 2)
            budget_stop(search->budget, STOP_MEMORY);
    }
    for (uint32_t i = 0; i < count; i++)
        extremes[i] = extreme_of(&survey, &tallies[i]);
    return finding;
}
