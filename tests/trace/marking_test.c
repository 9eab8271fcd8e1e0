/* Traces of nets: how they read, and what becomes of a saved one when the net is edited. */
#include "tests/trace/story.h"
#include "trace/explanation.h"
#include "trace/file.h"
#include "trace/text.h"

#include <criterion/criterion.h>

static char *read_fixture(const char *name)
{
    g_autofree char *path = g_build_filename(SOURCE_FOLDER, "tests/trace/fixtures", name, NULL);
    char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static void expect_story(const char *query, const char *expected)
{
    g_autofree char *net = read_fixture("pantry.pnml");
    g_autoptr(Story) story = story_new(net, query);
    const Network *network = story->model->network;
    g_autofree char *steps = trace_to_text(network, story->trace);
    g_autoptr(GString) text = g_string_new(steps);
    g_autoptr(Replay) replay = replay_new(network, story->trace, NULL, NULL);
    g_autoptr(Explanation) ending = explanation_of_goal(network, replay->state, story->query->goal);
    explanation_append(text, ending);
    cr_expect_str_eq(text->str, expected, "got:\n%s", text->str);
}

Test(marking, a_deadlock_says_what_the_transitions_lack)
{
    expect_story("A[] not deadlock", "     start with jars=3, spoon=1\n"
                                     "  1  open  {jars=2, open jars=1}\n"
                                     "  2  open  {jars=1, open jars=2}\n"
                                     "  3  eat  {open jars=0}\n"
                                     "  4  open  {jars=0, open jars=1}\n"
                                     "the last marking is a deadlock:\n"
                                     "  eat needs 2 tokens on open jars, which has 1\n"
                                     "  no other transition has a token on any of its inputs\n"
                                     "  marking: open jars=1, spoon=1\n");
}

Test(marking, a_goal_speaks_of_transitions)
{
    expect_story(
        "A[] fireable(open) || !fireable(t2) || p1 > 1",
        "     start with jars=3, spoon=1\n"
        "  1  open  {jars=2, open jars=1}\n"
        "  2  open  {jars=1, open jars=2}\n"
        "in the last marking:\n"
        "  not fireable(open), as open needs fewer than 2 tokens on open jars, which has 2\n"
        "  fireable(eat)\n"
        "  jars <= 1, as jars = 1\n"
        "  marking: jars=1, open jars=2, spoon=1\n");
}

Test(marking, a_trace_is_saved_as_version_2)
{
    g_autofree char *net = read_fixture("pantry.pnml");
    g_autofree char *expected = read_fixture("pantry-v2.json");
    g_autoptr(Story) story = story_new(net, "A[] not deadlock");
    g_autofree char *saved = trace_to_json(story->model->network, story->trace,
                                           &(TraceOrigin){"pantry.pnml", story->query->text, NULL});
    cr_expect_str_eq(saved, expected);
}

/* `expected` is "runs" or the failure, and then the notes. */
static void expect_replay(const char *trace, const char *old, const char *new, const char *expected)
{
    g_autofree char *original = read_fixture("pantry.pnml");
    g_autoptr(GString) net = g_string_new(original);
    cr_assert_gt(g_string_replace(net, old, new, 0), 0);
    g_autoptr(Model) model = model_from_text(net->str);
    char *text = read_fixture(trace);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    g_autoptr(TraceFile) file = trace_file_read("trace", bytes, NULL);
    g_autoptr(BoundTrace) bound = trace_file_bind(file, model->network);
    const Expr *goal = bound->mismatch ? NULL : expr_deadlock(model->network->pool);
    g_autoptr(Replay) replay = replay_new(model->network, bound->trace, goal, NULL);
    g_autoptr(GString) outcome = g_string_new(replay->failure   ? replay->failure
                                              : bound->mismatch ? bound->mismatch
                                                                : "runs");
    for (guint i = 0; i < bound->edits->len; i++)
        g_string_append_printf(outcome, "\n%s", (const char *)bound->edits->pdata[i]);
    cr_expect_str_eq(outcome->str, expected, "got: %s", outcome->str);
}

Test(marking, a_saved_trace_survives_edits)
{
    const char *trace = "pantry-v2.json";
    expect_replay(trace, "<page id=\"page\">",
                  "<page id='page'><place id='p0'/><transition id='t0'/>"
                  "<arc source='p0' target='t0'/>",
                  "runs");
    expect_replay(trace, "\"t2\"", "\"t9\"",
                  "runs\nat step 3, the id of eat was 't2' and is now 't9'");
    expect_replay(trace, ">eat<", ">dine<", "runs\nat step 3, dine was named 'eat'");
}

Test(marking, replay_says_why_a_step_fails)
{
    const char *trace = "pantry-v2.json";
    expect_replay(trace, "<text>1</text>", "<text>0</text>",
                  "at step 3: eat is not enabled: it needs a token on spoon\n"
                  "the initial marking of spoon was 1 and is now 0");
    expect_replay(trace, "source=\"t1\" target=\"p2\"", "source='t1' target='p2' weight='2'",
                  "at step 2: open is not enabled: it needs fewer than 2 tokens on open jars, "
                  "which has 2\nat step 1, the effect of open was {\"p1\": -1, \"p2\": 1} and is "
                  "now {\"p1\": -1, \"p2\": 2}");
    expect_replay("kiln-v1.json", "eat", "eat",
                  "at step 1: the model is a Petri net, but the trace is not of one");
}
