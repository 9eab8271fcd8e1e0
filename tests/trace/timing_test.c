#include "tests/trace/story.h"
#include "trace/timing.h"
#include "trace/wording.h"

#include <criterion/criterion.h>

#define CHAIN(a, b, c, edges)                                                                      \
    "clock x, y; int[0,1] n; int v[2];"                                                            \
    "process P() { state a" a ", b" b ", c" c "; init a; trans " edges "; } system P;"

/* `expected` ends with the final delay. */
static void expect_delays(const char *model, const char *query, const char *expected)
{
    g_autoptr(Story) story = story_new(model, query);
    g_autoptr(GString) delays = g_string_new(NULL);
    for (uint32_t i = 0; i <= path_length(story->trace->path); i++)
        wording_append_time(g_string_append(delays, i ? " " : ""), story->trace->delays[i],
                            story->trace->ticks);
    cr_assert_str_eq(delays->str, expected, "delays %s, not %s", delays->str, expected);
}

Test(timing, delays_are_the_earliest)
{
    expect_delays(CHAIN("", "", "", "a -> b { guard x >= 2; }, b -> c { guard x >= 5; }"),
                  "E<> P.c", "2 3 0");
}

Test(timing, a_strict_bound_takes_a_whole_unit_if_it_can)
{
    expect_delays(CHAIN("", "", "", "a -> b { guard x > 2; }"), "E<> P.b", "3 0");
}

Test(timing, only_the_delay_that_needs_a_fraction_has_one)
{
    expect_delays(CHAIN("", "", "",
                        "a -> b { guard x > 2; assign x = 0; }, b -> c { guard x > 0 && x < 1; }"),
                  "E<> P.c", "3 1/2 0");
}

Test(timing, crowded_steps_get_quarters)
{
    expect_delays(
        CHAIN("", "", "",
              "a -> b { guard y > 0; assign y = 0; }, b -> c { guard y > 0; assign y = 0; }"),
        "E<> P.c && y > 0 && x < 1", "1/4 1/4 1/4");
}

Test(timing, a_later_invariant_postpones_an_earlier_step)
{
    expect_delays(
        CHAIN("", " { y <= 1 }", "", "a -> b { assign y = 0; }, b -> c { guard x >= 7; }"),
        "E<> P.c", "6 1 0");
}

Test(timing, clock_values_and_diagonals_count)
{
    expect_delays(
        CHAIN("", "", "", "a -> b { assign y = 3; }, b -> c { guard x - y >= 1 && y >= 5; }"),
        "E<> P.c", "4 2 0");
}

Test(timing, no_time_passes_in_an_urgent_location)
{
    expect_delays("clock x; process P() { state a, b, c; urgent b; init a;"
                  "trans a -> b {}, b -> c { guard x >= 4; }; } system P;",
                  "E<> P.c", "4 0 0");
}

Test(timing, no_time_passes_while_an_urgent_channel_is_enabled)
{
    expect_delays("clock x; urgent chan go;"
                  "process P() { state a, b, c; init a; trans a -> b {}, b -> c { sync go!; }; }"
                  "process Q() { state a; init a; trans a -> a { sync go?; }; } system P, Q;",
                  "E<> P.b && x >= 3", "3 0");
}

Test(timing, the_goal_picks_the_alternative_that_fits)
{
    expect_delays(CHAIN("", " { x <= 6 }", "", "a -> b { guard x >= 2; }"),
                  "E<> P.b && (x < 1 || x > 9 || x == 5)", "2 3");
}

Test(timing, a_receiver_stays_out_only_while_its_guard_fails)
{
    expect_delays(
        "clock x; broadcast chan all;"
        "process P() { state a, b; init a; trans a -> b { guard x >= 1; sync all!; }; }"
        "process Q() { state a, b; init a; trans a -> b { guard x >= 1 && x <= 4; sync all?; }; }"
        "system P, Q;",
        "E<> P.b && Q.a", "5 0");
}

Test(timing, a_step_waits_until_nothing_outranks_it)
{
    expect_delays(
        "clock x;"
        "process P() { state a, b; init a; trans a -> b {}; }"
        "process Q() { state a, b; init a; trans a -> b { guard x < 3; }; } system P < Q;",
        "E<> P.b && Q.a", "3 0");
}

Test(timing, a_deadlock_may_begin_after_a_delay)
{
    expect_delays(CHAIN("", "", "", "a -> a { guard x <= 4; }"), "E<> deadlock", "5");
    expect_delays(CHAIN("", " { x < 3 }", "", "a -> b {}, b -> b {}"), "E<> P.a && deadlock", "3");
}

Test(timing, a_deadlock_may_depend_on_an_earlier_step)
{
    const char *model =
        CHAIN("", " { x <= 5 }", "", "a -> b { assign y = 0; }, b -> c { guard y >= 2; }");
    expect_delays(model, "E<> P.b && deadlock", "4 0");
    expect_delays(model, "E<> P.b && x >= 5 && y < 3 && not deadlock", "3 2");
}

Test(timing, the_path_settles_the_guards_of_many_receivers)
{
    expect_delays("clock x; broadcast chan all;"
                  "process P() { state a, b; init a;"
                  "trans a -> b { guard x >= 3; }, b -> b { guard x <= 6; sync all!; }; }"
                  "process Q(const int[1, 40] i) { state a; init a;"
                  "trans a -> a { guard x >= 2; sync all?; }; } system P, Q;",
                  "E<> deadlock", "3 4");
}

Test(timing, a_path_to_a_fault_has_delays)
{
    expect_delays(CHAIN("", "", "", "a -> a { guard x >= 2; assign n++, x = 0; }"), "E<> P.c",
                  "2 2 0");
    expect_delays(CHAIN("", "", "", "a -> b { assign n = 1; }"), "E<> x > 3 && v[2 * n] == 1",
                  "0 4");
}

Test(timing, a_path_that_is_no_run_gets_no_delays)
{
    g_autoptr(Model) model =
        model_from_text(CHAIN("", "", "", "a -> b { guard x > 2; }, b -> c { guard x <= 2; }"));
    int32_t cells[8];
    network_first_initial(model->network, cells);
    g_autoptr(Trace) trace = trace_new(path_new(model->network, cells));
    path_append(trace->path, &(Move){0, 0}, 1);
    path_append(trace->path, &(Move){1, 0}, 1);
    cr_assert_not(trace_find_delays(trace, model->network, NULL, NULL));
}
