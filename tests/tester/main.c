/* The random tester. A seed fixes a model and all that is run on it; docs/reliability.md has more.
 */
#include "tests/support/sample_reducible.h"
#include "tests/support/sample_symmetric.h"
#include "tests/support/sample_workflow.h"
#include "tests/tester/shrink.h"

#include <inttypes.h>
#include <stdio.h>

/* The seeds take turns among these. The counts here and below have no common factor, so that every
 * kind of model is also drawn large, and is also compiled. */
static const struct {
    Sample *(*draw)(uint32_t seed, uint32_t allowed);
    uint32_t allowed;
} kinds[] = {
    {sample_new, FEATURES_UNTIMED},
    {sample_new, FEATURES_CLOSED},
    {sample_new, FEATURES_ALL},
    {sample_new, FEATURES_UNTIMED | FEATURE_WIDE_STATES},
    {sample_new, FEATURES_ALL | FEATURE_WIDE_STATES},
    {sample_new, FEATURES_ALL | FEATURE_STOPWATCHES},
    {sample_new, FEATURES_AUTOMATA | FEATURE_VARIABLES},
    {sample_new, FEATURES_AUTOMATA | FEATURE_VARIABLES | FEATURE_BROADCAST | FEATURE_RACES},
    {sample_new, FEATURE_CLOCKS | FEATURE_CLOCK_VALUES | FEATURE_DIAGONALS},
    {sample_new, FEATURES_AUTOMATA | FEATURE_CLOCKS | FEATURE_CLOCK_VALUES},
    {sample_new, FEATURES_CLOSED & ~(Features)(FEATURE_FAULTS | FEATURE_DIAGONALS)},
    {sample_net_new, NET_DEADLOCK_GOALS},
    {sample_net_new, NET_TRAITS_BOUNDED},
    {sample_net_new, NET_TRAITS_ALL},
    {sample_net_new, NET_TRAITS_ALL & ~(NetTraits)NET_INHIBITORS},
    {sample_reducible_new, NET_TRAITS_ALL},
    {sample_replicas_new, NET_TRAITS_ALL},
    {sample_instances_new, FEATURES_UNTIMED},
    {sample_instances_new, FEATURES_ALL},
    {sample_new, FEATURES_CLOSED | FEATURE_TWINS},
    {sample_workflow_new, 0},
    {sample_workflow_new, NET_TRAITS_ALL},
};

typedef struct {
    int first_seed, models, seconds;
    int large_period, native_period;
    gboolean keeps_going, keeps_whole;
} Plan;

typedef struct {
    uint32_t models, timed, nets, large, compiled, skipped, failures;
    uint32_t reachable, unreachable, faulty;
    uint64_t runs, traces, most_states;
} Tally;

static bool is_turn(uint32_t seed, int period)
{
    return period > 0 && seed % (uint32_t)period == 0;
}

static void examine(Trial *trial, const Sample *sample, void *data)
{
    const Plan *plan = data;
    trial_run(trial, sample, is_turn(sample->seed, plan->native_period));
}

static void tally_add(Tally *tally, const Sample *sample, const Trial *trial)
{
    tally->skipped += trial->is_skipped;
    if (trial->is_skipped)
        return;
    tally->models++;
    tally->timed += network_is_timed(sample->network);
    tally->nets += sample->network->net != NULL;
    tally->large += (sample->features & FEATURE_LARGE) != 0;
    tally->compiled += trial->has_compiled;
    tally->failures += *trial->objection != '\0';
    tally->reachable += trial->is_reachable;
    tally->unreachable += trial->is_unreachable;
    tally->faulty += trial->is_faulty;
    tally->runs += trial->runs;
    tally->traces += trial->traces;
    tally->most_states = MAX(tally->most_states, trial->states);
}

static void tally_print(const Tally *tally, double seconds)
{
    printf(
        "%u models in %.1f s: %u timed, %u nets, %u large, %u compiled; %u more were too large\n",
        tally->models, seconds, tally->timed, tally->nets, tally->large, tally->compiled,
        tally->skipped);
    printf("the goal is reachable in %u and unreachable in %u, and %u fault\n", tally->reachable,
           tally->unreachable, tally->faulty);
    printf("%" PRIu64 " searches, %" PRIu64 " traces replayed, at most %" PRIu64
           " states, %u failures\n",
           tally->runs, tally->traces, tally->most_states, tally->failures);
}

static void report_failure(Plan *plan, Sample *sample, Trial *trial)
{
    printf("seed %u fails under %s: %s\n", sample->seed, trial->method, trial->objection);
    (void)fflush(stdout);
    if (!plan->keeps_whole) {
        shrink(sample, trial, examine, plan);
        printf("\nshrunk, it fails under %s: %s\n", trial->method, trial->objection);
    }
    g_autofree char *text = sample_describe(sample);
    printf("%s\n\n", text);
    (void)fflush(stdout);
}

static void try_seed(Plan *plan, uint32_t seed, Tally *tally)
{
    uint32_t kind = seed % G_N_ELEMENTS(kinds);
    bool is_large = kinds[kind].draw == sample_new && is_turn(seed, plan->large_period);
    g_autoptr(Sample) sample =
        kinds[kind].draw(seed, kinds[kind].allowed | (is_large ? FEATURE_LARGE : 0));
    Trial trial = examine_apart(sample, examine, plan);
    tally_add(tally, sample, &trial);
    if (*trial.objection)
        report_failure(plan, sample, &trial);
}

static bool read_plan(Plan *plan, int count, char **words)
{
    const GOptionEntry entries[] = {
        {"seed", 0, 0, G_OPTION_ARG_INT, &plan->first_seed, "The first seed (1)", "N"},
        {"models", 0, 0, G_OPTION_ARG_INT, &plan->models, "Stop after N models (1000)", "N"},
        {"seconds", 0, 0, G_OPTION_ARG_INT, &plan->seconds, "Stop after S seconds too", "S"},
        {"large", 0, 0, G_OPTION_ARG_INT, &plan->large_period,
         "Make every Nth model large, or none for 0 (61)", "N"},
        {"native", 0, 0, G_OPTION_ARG_INT, &plan->native_period,
         "Compile every Nth model, or none for 0 (37)", "N"},
        {"keep-going", 0, 0, G_OPTION_ARG_NONE, &plan->keeps_going, "Go on after a failure", NULL},
        {"keep-whole", 0, 0, G_OPTION_ARG_NONE, &plan->keeps_whole, "Do not shrink", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context =
        g_option_context_new("- test every method on random models");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    if (g_option_context_parse(context, &count, &words, &error) && count == 1)
        return true;
    (void)fprintf(stderr, "error: %s\n", error ? error->message : "it takes only options");
    return false;
}

int main(int count, char **words)
{
    Plan plan = {.first_seed = 1, .models = 1000, .large_period = 61, .native_period = 37};
    if (!read_plan(&plan, count, words))
        return 2;
    g_autoptr(GTimer) timer = g_timer_new();
    Tally tally = {0};
    for (uint32_t seed = (uint32_t)plan.first_seed;
         (int)tally.models < plan.models && (plan.keeps_going || tally.failures == 0) &&
         (plan.seconds == 0 || g_timer_elapsed(timer, NULL) < plan.seconds);
         seed++)
        try_seed(&plan, seed, &tally);
    tally_print(&tally, g_timer_elapsed(timer, NULL));
    return tally.failures > 0;
}
