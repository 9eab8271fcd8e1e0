#include "search/reduce/reduction.h"
#include "search/solve.h"
#include "tests/models/ask.h"

static const Method DEFAULT = {.threads = 1};
static const Method GREEDY = {
    .search = SEARCH_GREEDY, .threads = 1, .reductions = REDUCE_STRUCTURE};

static Solution *solve_text(const char *text, const char *formula, const Method *method)
{
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(Budget) budget = budget_new(0, 0);
    return solve(model->network, ask_query(model, formula), method, budget);
}

static void expect_run(const char *text, const char *formula, const Method *method, uint32_t length)
{
    g_autoptr(Solution) solution = solve_text(text, formula, method);
    cr_assert_not_null(solution->finding.path);
    cr_expect_eq(path_length(solution->finding.path), length);
    cr_expect_not(solution->finding.has_overflowed);
}

/* Every run ends, so the whole net goes. The token on `p` is either dropped, or starts a flood. */
static char *flood_or_rest(uint32_t bystanders, const char *flood)
{
    g_autoptr(GString) places = g_string_new("p");
    g_autoptr(GString) transitions = g_string_new(NULL);
    for (uint32_t i = 0; i < bystanders; i++) {
        g_string_append_printf(places, ", a%u", i);
        g_string_append_printf(transitions, "TRANSITION u%u CONSUME a%u; PRODUCE ;\n", i, i);
    }
    return g_strdup_printf("PLACE q, r, %s; MARKING %s;\n"
                           "TRANSITION first CONSUME p; PRODUCE q:900000000;\n"
                           "TRANSITION drop CONSUME p; PRODUCE ;\n"
                           "TRANSITION last CONSUME p; PRODUCE q:900000000;\n"
                           "TRANSITION flood CONSUME q; PRODUCE %s;\n%s",
                           places->str, places->str, flood, transitions->str);
}

Test(structural, returns_to_the_original_if_the_lifted_run_is_endless)
{
    g_autofree char *text = flood_or_rest(0, "");
    expect_run(text, "E<> deadlock", &GREEDY, 1);
}

Test(structural, the_default_search_returns_to_the_original_too)
{
    g_autofree char *text = flood_or_rest(300, "r:900000000");
    expect_run(text, "E<> deadlock", &DEFAULT, 301);
}

Test(structural, returns_to_the_original_if_fused_transitions_overflow)
{
    expect_run("PLACE c, p, q; MARKING ;"
               "TRANSITION give CONSUME ; PRODUCE c, p:16384;"
               "TRANSITION pass CONSUME p; PRODUCE q:16384;",
               "E<> c >= 5 && q >= 1", &GREEDY, 6);
}

Test(structural, lifts_no_run_that_overflows_a_place_that_is_gone)
{
    g_autoptr(Model) model =
        ask_model("PLACE c, sink; MARKING ; TRANSITION t CONSUME ; PRODUCE c, sink:300000000;");
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(Reduction) reduction =
        reduction_new(model->network, ask_query(model, "E<> c >= 4")->goal, 0, budget);
    static const uint32_t run[4] = {0};
    g_autoptr(GArray) countable = net_reduction_lift(reduction->net, run, 3, budget);
    cr_expect_eq(countable->len, 3);
    cr_expect_null(net_reduction_lift(reduction->net, run, 4, budget));
}
