#include "tests/models/ask.h"

static const char uppaal[] = "int[0,3] X, U, F[2]; clock c;"
                             "process A(const int[0,1] i) { state on, off; init on;"
                             "trans on -> off { assign X = 1, U = 1, F[i] = 1; }; } system A;";

static void append_shape(GString *out, const Temporal *formula)
{
    g_string_append_c(out, "p!&|=AEXFGUR"[formula->kind]);
    if (formula->left)
        append_shape(out, formula->left);
    if (formula->right)
        append_shape(out, formula->right);
}

/* A shape is the tree in prefix form, with p for each atom. */
static void expect_shape(const char *model_text, const char *formula, const char *expected)
{
    g_autoptr(Model) model = ask_model(model_text);
    g_autoptr(GString) shape = g_string_new(NULL);
    append_shape(shape, ask_query(model, formula)->temporal);
    cr_expect_str_eq(shape->str, expected, "%s has the shape %s", formula, shape->str);
}

Test(temporal, operators_bind_as_documented)
{
    expect_shape(uppaal, "CTL: AG (X == 1 -> AF c > 2)", "AG|pAFp");
    expect_shape(uppaal, "CTL: X > 0 && U > 0 && EF X > 1 || not EX true", "|&pEFp!EXp");
    expect_shape(uppaal, "CTL: A[ X > 0 && U > 0 U EG deadlock ]", "AUpEGp");
    expect_shape(uppaal, "LTL: X > 0 && U > 0 U X > 1", "A&pUpp");
    expect_shape(uppaal, "LTL: []<> X > 0 <-> (true R X > 1)", "A=GFpRpp");
    expect_shape(uppaal, "CTL: A[] E<> (X == 0 <-> U == 0)", "AGEFp");
    expect_shape(uppaal, "CTL*: E GF X > 0", "EGFp");
}

Test(temporal, a_name_may_be_spelt_as_an_operator)
{
    expect_shape(uppaal, "LTL: X X", "AXp");
    expect_shape(uppaal, "LTL: X U U", "AUpp");
    expect_shape(uppaal, "LTL: F F[X % 2] != 1", "AFp");
    expect_shape(uppaal, "CTL: AF A(1).off", "AFp");
    expect_shape(uppaal, "CTL: AF forall (i : int[0,1]) A(i).on imply X == 0", "AFp");
    expect_shape("PLACE exists; MARKING;", "CTL: exists && EF !exists", "&pEFp");
    expect_shape("process P { byte n; state a; init a; } system async;",
                 "LTL: G (P->n == 0 -> F P.a)", "AG|pFp");
}

Test(temporal, reachability_becomes_an_ordinary_query)
{
    const char *const pairs[][2] = {
        {"CTL: EF X == 1", "E<> X == 1"},   {"CTL: AG X == 1", "A[] X == 1"},
        {"CTL: !EF X == 1", "A[] X != 1"},  {"CTL: not AG X == 1", "E<> X != 1"},
        {"LTL: G X == 1", "A[] X == 1"},    {"LTL: !F X == 1", "A[] X != 1"},
        {"CTL*: E !G X == 1", "E<> X != 1"}};
    g_autoptr(Model) model = ask_model(uppaal);
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        const Query *temporal = ask_query(model, pairs[i][0]);
        const Query *plain = ask_query(model, pairs[i][1]);
        cr_assert_eq(temporal->kind, plain->kind, "%s", pairs[i][0]);
        cr_expect_eq(temporal->goal->op, plain->goal->op, "%s", pairs[i][0]);
    }
    const char *const others[] = {"LTL: F X == 1", "LTL: !G X == 1", "CTL: EG X == 1",
                                  "CTL: EF X == 1 && U == 1", "CTL: X == 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        cr_expect_eq(ask_query(model, others[i])->kind, QUERY_UNSUPPORTED, "%s", others[i]);
}

Test(temporal, a_malformed_formula_gets_its_place_and_cause)
{
    expect_query_refusal(uppaal, "CTL: AF Y > 0", "q:1:9: error:");
    expect_query_refusal(uppaal, "CTL: AG (EF X", "q:1:9: error: this bracket has no partner");
    expect_query_refusal(uppaal, "CTL: AFG X > 0", "come in pairs");
    expect_query_refusal(uppaal, "LTL: G EF X > 0", "LTL has no path quantifier");
    expect_query_refusal(uppaal, "CTL: (EF X > 0) + 1", "cannot stand inside a condition");
    expect_query_refusal(uppaal, "CTL: EF X > 0 &&", "an expression is missing");
    expect_query_refusal(uppaal, "CTL: forall (i : int[0,1]) EF A(i).off", "cannot reach over");
    g_autofree char *deep = text_nested("LTL: ", "G", " true", "", "", 5000);
    expect_query_refusal(uppaal, deep, "limit of 4000 operators");
}
