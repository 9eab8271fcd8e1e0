#include "search/blind/sweep/ancestry.h"

#include "search/blind/initial.h"

/* The choices that lead to a state, last first. */
static GArray *choices_to(const Crew *crew, uint64_t serial)
{
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    while (serial != NO_PARENT) {
        Birth birth = lineage_get(&crew->workers[serial >> SERIAL_BITS].lineage,
                                  serial & ((UINT64_C(1) << SERIAL_BITS) - 1));
        g_array_append_val(choices, birth.choice);
        serial = birth.parent;
    }
    return choices;
}

/* Appends the step that gives `wanted` after `skipped` others have. */
static void follow(const Worker *worker, const Word *state, Firing wanted, uint64_t skipped,
                   Word *next, Path *path)
{
    Stepper *stepper = worker->stepper;
    uint32_t count = 0;
    const Step *step = stepper_list(stepper, state, NULL, &count);
    while (stepper_fire(stepper, state, step, next) != wanted || skipped-- > 0)
        step++;
    renamer_append(worker->renamer, path, step->moves, step->move_count);
    if (worker->renamer && wanted == FIRING_DONE && renamer_rename(worker->renamer, next, NULL))
        renamer_drift(worker->renamer);
}

Path *ancestry_path(const Crew *crew, uint64_t serial, PathEnd end)
{
    const Search *search = crew->search;
    const Worker *worker = &crew->workers[0];
    stepper_watch(worker->stepper, NULL);
    size_t state_size = search->layout->word_count * sizeof(Word);
    g_autoptr(GArray) choices = choices_to(crew, serial);
    g_autoptr(InitialStates) initial = initial_states_new(search->network, search->layout);
    for (uint64_t i = g_array_index(choices, uint64_t, choices->len - 1); i > 0; i--)
        initial_states_next(initial);
    g_autofree Word *state = g_memdup2(initial_states_next(initial), state_size);
    g_autofree Word *next = g_malloc(state_size);
    Path *path = path_from_state(search->network, search->layout, state);
    path->end = end;
    for (uint32_t i = choices->len - 1; i-- > 0;) {
        follow(worker, state, FIRING_DONE, g_array_index(choices, uint64_t, i), next, path);
        memcpy(state, next, state_size);
    }
    if (end == PATH_TO_STEP_FAULT)
        follow(worker, state, FIRING_FAULT, 0, next, path);
    stepper_watch(worker->stepper, search->budget);
    return path;
}
