#include "tests/trace/story.h"
#include "trace/file.h"
#include "trace/semantics.h"
#include "trace/text.h"

#include <criterion/criterion.h>

#define FIXTURE(name) SOURCE_FOLDER "/tests/trace/fixtures/" name

/* Replaces the first `old`, which must be there. */
static GBytes *edited(const char *path, const char *old, const char *new)
{
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL));
    GString *result = g_string_new(text);
    if (old)
        cr_assert_eq(g_string_replace(result, old, new, 1), 1, "no '%s' in %s", old, path);
    return g_string_free_to_bytes(result);
}

typedef struct {
    const char *old, *new;
} Edit;

/* What replay says of the stored trace after these edits: "runs", or the failure. */
static char *replay_fixture(Edit of_model, Edit of_trace)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = edited(FIXTURE("kiln-v1.json"), of_trace.old, of_trace.new);
    g_autoptr(TraceFile) file = trace_file_read("trace", text, &error);
    if (!file)
        return g_strdup(error->message);
    g_autoptr(GBytes) source = edited(FIXTURE("kiln.xta"), of_model.old, of_model.new);
    g_autoptr(Model) model =
        model_read("kiln", source, NULL, (const char *const *)file->settings, &error);
    cr_assert_not_null(model, "%s", error ? error->message : "");
    const Query *query =
        query_read(model, source_new(model->network->pool->arena, "query", file->query), NULL);
    g_autoptr(BoundTrace) bound = trace_file_bind(file, model->network);
    if (bound->mismatch)
        return g_strdup(bound->mismatch);
    g_autoptr(Replay) replay = replay_new(model->network, bound->trace, query->goal, NULL);
    return g_strdup(replay->failure ? replay->failure : "runs");
}

static void expect(Edit of_model, Edit of_trace, const char *expected)
{
    g_autofree char *outcome = replay_fixture(of_model, of_trace);
    cr_expect(g_str_has_prefix(outcome, expected), "'%s', not '%s'", outcome, expected);
}

static void with_model(const char *old, const char *new, const char *expected)
{
    expect((Edit){old, new}, (Edit){0}, expected);
}

static void with_trace(const char *old, const char *new, const char *expected)
{
    expect((Edit){0}, (Edit){old, new}, expected);
}

Test(replay, a_trace_of_version_1_runs)
{
    with_trace(NULL, NULL, "runs");
    with_trace("\"version\": 1,", "\"version\": 1, \"remark\": [], \"loop\": null,", "runs");
    with_trace("\"7/2\"", "\"11/3\"", "runs");
}

Test(replay, damaged_delays_fail)
{
    with_trace("\"7/2\"", "\"3\"",
               "at step 3: the guard of Kiln: Firing -> Cooling #1 does not hold");
    with_trace("\"7/2\"", "\"4\"",
               "at step 3: the invariant of Kiln.Firing does not hold after the delay");
    with_trace("\"delay\": \"0\"", "\"delay\": \"1/2\"",
               "at step 2: time cannot pass while Kiln is in the committed location Loaded");
    with_trace("\"final_delay\": \"2\"", "\"final_delay\": \"1\"",
               "at the end: every step runs, but the query's goal is not reached");
    with_model("chan load;", "urgent chan load;",
               "at step 1: time cannot pass while the urgent channel load is enabled");
    with_model("init Idle;", "urgent Idle; init Idle;",
               "at step 1: time cannot pass while Potter is in the urgent location Idle");
}

Test(replay, damaged_synchronisation_fails)
{
    with_trace(", {\"process\": \"Lamp\", \"source\": \"Off\", \"target\": \"On\", \"ordinal\": 0}",
               "", "at step 2: Lamp: Off -> On must take part");
    with_trace(
        ", {\"process\": \"Kiln\", \"source\": \"Empty\", \"target\": \"Loaded\", \"ordinal\": 0}",
        "", "at step 1: these moves do not synchronise");
    with_model("sync load?", "sync heat?", "at step 1: these moves do not synchronise");
    with_model("sync heat?;", "", "at step 2: these moves do not synchronise");
}

Test(replay, a_step_that_the_model_forbids_fails)
{
    with_trace("\"source\": \"Firing\", \"target\": \"Cooling\", \"ordinal\": 1",
               "\"source\": \"Empty\", \"target\": \"Loaded\", \"ordinal\": 0",
               "at step 3: Kiln is in Firing, not in Empty");
    with_trace("\"count\": 3", "\"count\": 1", "at step 3: the guard of");
    with_model("Cooling;", "Cooling { x >= 1 };",
               "at step 3: the invariant of Kiln.Cooling does not hold after the step");
    with_model("Potter, Kiln, Lamp;", "Potter, Kiln < Lamp;",
               "at step 3: a step of higher priority is possible, with Lamp: On -> Off");
    with_model("int[0, 9] pots", "int[0, 2] pots",
               "at step 1: the model faults: 3 is outside the range");
    with_trace("\"goal\"", "\"step-fault\"",
               "at the end: every step runs, but the fault does not occur");
    with_trace("\"Lamp\": \"Off\"", "\"Lamp\": \"On\"",
               "at the start: Lamp does not start like this");
    with_model("state Off,", "state Off { x > 0 },", "at the start: the invariant of Lamp.Off");
}

Test(replay, a_name_that_the_model_lacks_fails)
{
    with_trace("\"process\": \"Lamp\"", "\"process\": \"Lump\"",
               "at step 2: the model has no process Lump; did you mean 'Lamp'?");
    with_trace("\"target\": \"On\"", "\"target\": \"Lit\"", "at step 2: Lamp has no location Lit");
    with_trace("\"ordinal\": 1", "\"ordinal\": 2",
               "at step 3: Kiln has no edge Firing -> Cooling with ordinal 2");
    with_trace("\"count\": 3", "\"amount\": 3", "at step 1: Potter has no edge");
    with_trace("\"SHELVES\": \"3\"", "\"SHELVES\": \"2\"", "at step 1: Potter has no edge");
}

Test(replay, a_malformed_file_is_bad_input)
{
    with_trace("\"steps\": [", "\"steps\": [,", "trace:9:");
    with_trace("dowser-trace", "other", "trace: error: this is not a trace");
    with_trace("\"version\": 1", "\"version\": 3", "trace: error: the trace has format version 3");
    with_trace("\"version\": 1,", "\"version\": 1, \"loop\": 1,",
               "trace: error: a trace with a loop");
    with_trace("\"goal\"", "\"done\"", "trace: error: 'outcome' must be");
    with_trace("\"query\"", "\"question\"", "trace: error: 'query' must be a string");
    with_trace("\"ordinal\": 1", "\"ordinal\": \"1\"",
               "trace: error: step 3: 'ordinal' must be an integer");
    with_trace("\"moves\"", "\"edges\"", "trace: error: step 1: 'moves' must be");
    const char *delays[] = {
        "3.5", "\"-1\"", "\"1/0\"", "\"\"", "\"1/\"", "\"1/2/3\"", "\"99999999999999999999\""};
    for (size_t i = 0; i < G_N_ELEMENTS(delays); i++)
        with_trace("\"7/2\"", delays[i], "trace: error: step 3: 'delay' must be");
    with_trace("\"7/2\"", "\"1/999999999\"",
               "trace: error: step 3: the delays' common denominator");
    with_trace("\"7/2\"", "\"9223372036854775807/2\"", "trace: error: the delays' sum");
}

Test(replay, a_committed_process_moves_first)
{
    g_autoptr(Model) model =
        model_from_text("process P() { state a, b; commit a; init a; trans a -> b {}; }"
                        "process Q() { state a, b; init a; trans a -> b {}; } system P, Q;");
    g_autoptr(Trace) trace = trace_new(path_new(model->network, (int32_t[]){0, 0}));
    path_append(trace->path, &(Move){1, 0}, 1);
    g_autoptr(Replay) replay = replay_new(model->network, trace, NULL, NULL);
    cr_assert_str_eq(replay->failure,
                     "at step 1: P is in a committed location, so it must move first");
}

Test(semantics, a_stopwatch_stands_still)
{
    g_autoptr(Model) model = model_from_text("clock x, y; process P() { state a { x' == 0 }; init "
                                             "a; trans a -> a { guard x >= 1; }; } system P;");
    g_autoptr(Semantics) semantics = semantics_new(model->network);
    g_autoptr(ConcreteState) state = concrete_state_new(model->network, (int32_t[]){0}, 1);
    cr_assert_eq(semantics_delay(semantics, state, 5), ATTEMPT_DONE);
    cr_assert_eq(state->clocks[1], 0);
    cr_assert_eq(state->clocks[2], 5);
    cr_assert(semantics_is_deadlock(semantics, state));
}

Test(trace_text, a_line_has_the_delay_the_channel_the_moves_and_the_changes)
{
    g_autofree char *model = NULL;
    cr_assert(g_file_get_contents(FIXTURE("kiln.xta"), &model, NULL, NULL));
    g_autoptr(Story) story = story_new(model, "E<> Kiln.Cooling && pots == 2 && x >= 2");
    g_autofree char *text = trace_to_text(story->model->network, story->trace);
    cr_assert_str_eq(
        text,
        "  1            [load] Potter: Idle -> Waiting (count=2), Kiln: Empty -> Loaded  {pots=2}\n"
        "  2            [heat] Kiln: Loaded -> Firing, Lamp: Off -> On  {is_hot=true}\n"
        "  3  wait 7/2  Kiln: Firing -> Cooling #1  {x=0}\n"
        "     wait 2\n",
        "%s", text);
}
