#include "search/blind/sweep/lookout.h"

#include "models/net/net.h"
#include "models/wrapping.h"
#include "search/blind/hazard.h"

static bool is_settled(const Lookout *lookout, const Network *network, uint32_t term)
{
    const Expr *expr = lookout->terms[term].expr;
    int64_t record = lookout->records[term];
    if (record < lookout->sign * (lookout->sign > 0 ? expr->range.max : expr->range.min))
        return false;
    OpenEnds open = network->net ? expr_open_ends(expr) : (OpenEnds){0};
    return record == ENDLESS_RECORD || !(lookout->sign > 0 ? open.above : open.below);
}

/* A pump says nothing about the states where a condition holds. */
bool lookout_seeks_pumps(const Search *search)
{
    const Expr *goal = search->goal;
    return search->network->net && (!goal || (expr_is_constant(goal) && goal->range.min)) &&
           net_may_pump(search->network->net);
}

static bool term_pumps(const Lookout *lookout, const Network *network, uint32_t term,
                       const Path *path, uint64_t work)
{
    g_autoptr(Arena) arena = arena_new();
    LinearSum sum;
    if (!linear_sum_read(arena, network, lookout->terms[term].expr, &sum))
        return false;
    sum = lookout->sign > 0 ? sum : linear_sum_negated(arena, sum);
    g_autoptr(Path) pumping = pump_find(network, path, &sum, work, &(Pump){0});
    return pumping;
}

void lookout_seek_pumps(Lookout *lookout, const Search *search, const Path *path, uint64_t work)
{
    if (lookout->term_count == 0 && !lookout->pumping)
        lookout->pumping = pump_find(search->network, path, NULL, work, &lookout->pump);
    for (uint32_t i = 0; i < lookout->term_count; i++)
        if (!is_settled(lookout, search->network, i) &&
            term_pumps(lookout, search->network, i, path, work / lookout->term_count))
            lookout->records[i] = ENDLESS_RECORD;
}

bool lookout_is_done(const Lookout *lookout, const Search *search)
{
    if (lookout->term_count == 0)
        return lookout->pumping;
    bool is_done = !search->network->may_fault && !(search->goal->flags & EXPR_MAY_FAULT);
    for (uint32_t i = 0; i < lookout->term_count; i++)
        is_done &= is_settled(lookout, search->network, i) &&
                   !(lookout->terms[i].expr->flags & EXPR_MAY_FAULT);
    return is_done;
}

struct Tally {
    Lookout *lookout;
    Program *program;
    Machine *machine;
    Routine *routines;
    Hazard hazard;
    uint64_t price;
};

Tally *tally_new(Lookout *lookout, const Search *search)
{
    Tally *tally = g_new(Tally, 1);
    *tally =
        (Tally){lookout, program_new(search->network, search->layout),
                .routines = g_new(Routine, lookout->term_count), .hazard.layout = search->layout};
    for (uint32_t i = 0; i < lookout->term_count; i++) {
        tally->routines[i] = program_add(tally->program, lookout->terms[i].expr);
        tally->price += lookout->terms[i].expr->size;
        hazard_add(&tally->hazard, search->network, lookout->terms[i].expr);
    }
    tally->machine = machine_new(tally->program);
    return tally;
}

void tally_free(Tally *tally)
{
    hazard_clear(&tally->hazard);
    machine_free(tally->machine);
    program_free(tally->program);
    g_free(tally->routines);
    g_free(tally);
}

bool tally_note(Tally *tally, const Word *state)
{
    Lookout *lookout = tally->lookout;
    if (hazard_strikes(&tally->hazard, state))
        return false;
    for (uint32_t i = 0; i < lookout->term_count; i++) {
        int64_t value = lookout->sign * machine_read(tally->machine, tally->routines[i], state);
        if (tally->machine->fault.check)
            return false;
        int64_t record = atomic_load_explicit(&lookout->records[i], memory_order_relaxed);
        while (value > record &&
               !atomic_compare_exchange_weak(&lookout->records[i], &record, value))
            continue;
    }
    return true;
}

uint64_t tally_price(const Tally *tally)
{
    return tally->price;
}
