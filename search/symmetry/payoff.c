/* A short random run, which ignores the clocks, samples the states. Each shows how many it would
 * share its representative with, and what finding that costs. */
#include "search/symmetry/payoff.h"

#include "models/steps/words.h"
#include "search/blind/initial.h"
#include "search/symmetry/renamer.h"
#include "search/symmetry/symmetry.h"

#include <math.h>

#define MARGIN 1.5 /* for the estimates are rough, and the sweep must start again */

enum {
    SAMPLES = 48,
    STEPS_PER_SAMPLE = 16,

    /* What a successor costs without symmetry, and what a zone adds to renaming it. */
    PRICE_OF_STATE = 50,
    PRICE_OF_WORDS = 100, /* more, if there are several */
    PRICE_OF_WORD = 15,
    PRICE_OF_ZONE = 500,
    PRICE_OF_RENAMING_ZONE = 250,
};

typedef struct {
    const Search *search;
    Stepper *stepper;
    GRand *random;
    const Word *initial;
    Word *state, *next;
} Ramble;

/* It starts again wherever it cannot go on. */
static void take_step(Ramble *ramble)
{
    uint32_t count = 0;
    const Step *steps = stepper_list(ramble->stepper, ramble->state, NULL, &count);
    bool goes_on =
        count > 0 && stepper_fire(ramble->stepper, ramble->state,
                                  &steps[g_rand_int_range(ramble->random, 0, (int32_t)count)],
                                  ramble->next) == FIRING_DONE;
    state_copy(ramble->state, goes_on ? ramble->next : ramble->initial,
               ramble->search->layout->word_count);
}

/* The geometric mean of the sizes of the orbits that it meets. */
static double sample_orbits(Ramble *ramble, Renamer *renamer)
{
    const Search *search = ramble->search;
    g_autofree int32_t *ages = g_new0(int32_t, search->network->clock_count);
    Meter meter = {.budget = search->budget};
    uint64_t counted = 0;
    double logarithms = 0;
    for (uint32_t i = 1; i <= SAMPLES * STEPS_PER_SAMPLE; i++) {
        take_step(ramble);
        if (i % STEPS_PER_SAMPLE == 0) {
            state_copy(ramble->next, ramble->state, search->layout->word_count);
            renamer_rename(renamer, ramble->next, ages);
            logarithms += renamer_log_orbit_size(renamer);
        }
        uint64_t work = stepper_work(ramble->stepper) + 2 * renamer_work(renamer);
        if (!meter_count(&meter, work - counted, 0))
            return 1;
        counted = work;
    }
    return exp(logarithms / SAMPLES);
}

static double slowdown(const Search *search, const Renamer *renamer)
{
    bool is_timed = network_is_timed(search->network);
    double words = search->layout->word_count;
    double plain = PRICE_OF_STATE + (words > 1 ? PRICE_OF_WORDS + PRICE_OF_WORD * words : 0) +
                   (is_timed ? PRICE_OF_ZONE : 0);
    double renaming =
        (double)renamer_work(renamer) / SAMPLES + (is_timed ? PRICE_OF_RENAMING_ZONE : 0);
    return 1 + renaming / plain;
}

static bool pays(const Search *search, const Symmetry *symmetry)
{
    size_t size = search->layout->word_count * sizeof(Word);
    g_autoptr(Renamer) renamer =
        renamer_new(symmetry, search->network, search->layout, search->goal);
    g_autoptr(InitialStates) initial = initial_states_new(search->network, search->layout);
    g_autoptr(GRand) random = g_rand_new_with_seed(search->seed);
    const Word *first = initial_states_next(initial);
    g_autofree Word *state = g_memdup2(first, size);
    g_autofree Word *next = g_malloc(size);
    Ramble ramble = {search, stepper_new(search->rules), random, first, state, next};
    stepper_watch(ramble.stepper, search->budget);
    bool is_admitted = stepper_admit(ramble.stepper, first) == FIRING_DONE;
    double gain = is_admitted ? sample_orbits(&ramble, renamer) : 1;
    stepper_free(ramble.stepper);
    return gain > MARGIN * slowdown(search, renamer);
}

Symmetry *symmetry_find_worthwhile(const Search *search)
{
    g_autoptr(Symmetry) symmetry = symmetry_find(search);
    return symmetry && pays(search, symmetry) ? g_steal_pointer(&symmetry) : NULL;
}
