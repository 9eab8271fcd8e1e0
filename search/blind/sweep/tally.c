#include "search/blind/sweep/tally.h"

#include "search/blind/hazard.h"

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
