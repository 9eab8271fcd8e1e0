#include "models/evaluate.h"
#include "models/query_text.h"
#include "tests/models/ask.h"

#include <string.h>

static const char lamp[] = "system:s\nint:1:0:9:4:n\nint:1:0:1:1:bit\nclock:1:x\nprocess:P\n"
                           "location:P:off{initial:}\nlocation:P:on{labels:a//b}";

static int32_t initial_value(const Model *model, const Expr *expr)
{
    g_autofree int32_t *cells = g_new(int32_t, model->network->cell_count);
    network_first_initial(model->network, cells);
    return evaluate(expr, &(Valuation){.pool = model->network->pool, .cells = cells});
}

Test(query, the_goal_of_an_invariant_is_its_negation)
{
    g_autoptr(Model) model = ask_model(lamp);
    const Query *possibly = ask_query(model, "E<>n");
    cr_expect_eq(possibly->kind, QUERY_POSSIBLY);
    cr_expect_eq(initial_value(model, possibly->goal), 1);
    const Query *always = ask_query(model, " A [ ] /* P.on */ P.off \\\n || \"a//b\" // why");
    cr_expect_eq(always->kind, QUERY_INVARIANTLY);
    cr_expect_eq(initial_value(model, always->goal), 0);
    cr_expect_str_eq(always->text, "A [ ] P.off || \"a//b\"");
}

Test(query, an_extremum_has_a_condition_and_terms)
{
    g_autoptr(Model) model = ask_model(lamp);
    const Query *sup = ask_query(model, "sup{ P.on } : n + 1, x");
    cr_assert(sup->kind == QUERY_SUPREMUM && sup->term_count == 2);
    cr_expect_eq(initial_value(model, sup->goal), 0);
    cr_expect_eq(initial_value(model, sup->terms[0].expr), 5);
    cr_expect(!sup->terms[0].is_clock && sup->terms[1].is_clock);
    cr_expect_str_eq(sup->term_texts[0], "n + 1");
    const Query *inf = ask_query(model, "inf: n");
    cr_expect(inf->kind == QUERY_INFIMUM && initial_value(model, inf->goal) == 1);
}

Test(query, other_kinds_are_refused_by_name)
{
    const char *const cases[][2] = {{"A<> P.on", "(A<>)"},
                                    {"E[] P.on", "(E[])"},
                                    {"P.off --> P.on", "(-->)"},
                                    {"E[]<> P.on", "(E[]<>)"},
                                    {"A[] (P.on imply A<> P.off)", "nested"},
                                    {"CTL: AF P.on", "CTL"},
                                    {"LTL: F P.on", "LTL"},
                                    {"Pr[<=9](<> P.on)", "(Pr)"},
                                    {"simulate [<=9] {n}", "(simulate)"},
                                    {"E[<=9; 5](max: n)", "expected-value"},
                                    {"control: A[] P.on", "games"},
                                    {"E<> control: A<> P.on", "games"},
                                    {"strategy S = control: A[] P.on", "strategies"},
                                    {"minE(n)[<=9] : <> P.on", "learning"},
                                    {"bounds: n", "(bounds)"},
                                    {"E<> P.on under Safe", "strategy"},
                                    {"A[ P.off U P.on ]", "until"}};
    g_autoptr(Model) model = ask_model(lamp);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Query *query = ask_query(model, cases[i][0]);
        cr_assert_eq(query->kind, QUERY_UNSUPPORTED, "%s", cases[i][0]);
        cr_expect(strstr(query->refusal, cases[i][1]), "%s", query->refusal);
    }
}

Test(query, a_malformed_one_gets_its_place_and_cause)
{
    expect_query_refusal(lamp, "P.on", "q:1:1: error: a query starts with 'E<>'");
    expect_query_refusal(lamp, "E<> ", "an expression is missing");
    expect_query_refusal(lamp, "E<> /* a\n */ n &&\n  m", "q:3:3: error: unknown");
    expect_query_refusal(lamp, "E<> x", "a clock is not a condition");
    expect_query_refusal(lamp, "E<> n /* ", "this comment does not end");
    expect_query_refusal(lamp, "sup{P.on: n", "lacks its '}'");
    expect_query_refusal(lamp, "sup{P.on} n", "':' is missing");
    expect_query_refusal(lamp, "sup: n,", "an expression is missing");
    expect_query_refusal(lamp, "inf: x < 1", "need an integer or a clock");
}

Test(query, a_file_has_a_formula_on_each_logical_line)
{
    static const char text[] = "\xef\xbb\xbf// head\r\n\r\n/*\r\nE<> no\r\n*/\r\nE<> n \\\r\n > 1 "
                               "// tail\r\n \t\r\nA[] typo";
    g_autoptr(Model) model = ask_model(lamp);
    Arena *arena = model->network->pool->arena;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(GPtrArray) formulas =
        query_text_split(arena, source_decode(arena, "f.q", bytes, NULL), NULL);
    cr_assert_eq(formulas->len, 2);
    cr_expect_str_eq(query_read(model, formulas->pdata[0], NULL)->text, "E<> n > 1");
    g_autoptr(GError) error = NULL;
    cr_expect_null(query_read(model, formulas->pdata[1], &error));
    expect_diagnostic(error, "f.q:9:5: error: unknown");
}

Test(query, a_hint_that_is_a_condition_is_lowest_where_it_holds)
{
    const struct {
        const char *text;
        int32_t value;
    } cases[] = {{"9 - n", 5}, {"bit", 1}, {"n == 4", 0}, {"P.on", 1}, {"P.off && n", 0}};
    g_autoptr(Model) model = ask_model(lamp);
    Arena *arena = model->network->pool->arena;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Expr *hint = query_read_hint(model, source_new(arena, "h", cases[i].text), NULL);
        cr_expect_eq(initial_value(model, hint), cases[i].value, "%s", cases[i].text);
    }
    g_autoptr(GError) error = NULL;
    cr_expect_null(query_read_hint(model, source_new(arena, "h", "x < 1"), &error));
    expect_diagnostic(error, "not clocks");
}
