#include "search/timed/ending.h"

#include "search/blind/initial.h"

void ending_at_node(Ending *ending, uint32_t name, PathEnd end)
{
    if (!ending->is_reached)
        *ending = (Ending){.is_reached = true, .end = end, .name = name};
}

void ending_at_step(Ending *ending, uint32_t name, const Step *step)
{
    if (ending->is_reached)
        return;
    ending_at_node(ending, name, PATH_TO_STEP_FAULT);
    ending->moves = g_memdup2(step->moves, step->move_count * sizeof(Move));
    ending->move_count = step->move_count;
}

void ending_at_start(Ending *ending, const Layout *layout, const Word *state)
{
    if (ending->is_reached)
        return;
    ending_at_node(ending, NO_NODE, PATH_TO_STATE_FAULT);
    ending->initial = g_memdup2(state, layout->word_count * sizeof(Word));
}

Path *ending_path(const Ending *ending, const TimedRules *rules, ZoneStore *const *stores)
{
    if (!ending->is_reached)
        return NULL;
    Path *path = ending->initial
                     ? path_from_state(rules->network, rules->layout, ending->initial)
                     : zone_stores_path(stores, ending->name, ending->moves, ending->move_count);
    path->end = ending->end;
    return path;
}

void ending_release(Ending *ending)
{
    g_free(ending->initial);
    g_free(ending->moves);
}
