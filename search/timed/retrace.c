#include "search/timed/retrace.h"

#include "search/timed/explorer.h"

#include <string.h>

/* The nodes that the path reaches after each step are consecutive, and end at `count`. */
typedef struct {
    Explorer explorer;
    ZoneStore *store;
    uint32_t count;
} Retrace;

static void keep_outcomes(Retrace *retrace, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        Visit visit = explorer_visit(&retrace->explorer, i);
        retrace->count += zone_store_add(retrace->store, &visit).node != NO_NODE;
    }
}

static void take_step(Retrace *retrace, const Move *moves, uint32_t count)
{
    Explorer *explorer = &retrace->explorer;
    for (uint32_t s = 0; s < explorer->stepper->step_count; s++) {
        const Step *step = &explorer->stepper->steps[s];
        if (step->move_count == count && memcmp(step->moves, moves, count * sizeof(Move)) == 0 &&
            explorer_fire(explorer, s))
            keep_outcomes(retrace, explorer_complete(explorer));
    }
}

bool retrace_meets_goal(const TimedRules *rules, const Path *path, Budget *budget)
{
    Retrace retrace = {explorer_make(rules, NULL, NULL, budget),
                       zone_store_new(rules, budget, 1, COVER_FREELY), 0};
    Explorer *explorer = &retrace.explorer;
    g_autofree Word *initial = g_new0(Word, rules->layout->word_count);
    layout_pack(rules->layout, path->initial, initial);
    keep_outcomes(&retrace, explorer_start(explorer, initial));
    bool meets = false;
    Meter meter = {.budget = budget};
    for (uint32_t depth = 0, node = 0; depth <= path_length(path); depth++)
        for (uint32_t end = retrace.count; node < end && !budget_spent(budget); node++) {
            uint64_t before = zone_stepper_work(explorer->stepper);
            if (!explorer_enter(explorer, retrace.store, node, node, depth))
                continue;
            if (depth == path_length(path)) {
                meets |= inspector_test(&explorer->inspector) == ZONE_MEETS;
            } else {
                uint32_t count = 0;
                const Move *moves = path_step(path, depth, &count);
                take_step(&retrace, moves, count);
            }
            meter_count(&meter, zone_stepper_work(explorer->stepper) - before, 1);
        }
    zone_store_free(retrace.store);
    explorer_release(explorer);
    return meets;
}
