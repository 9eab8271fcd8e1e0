/* Queries on nets: in dowser's own syntax, and from the files of LoLA and of the contest. */
#include "models/net/read/name.h"
#include "tests/models/ask.h"

#include <string.h>

static const char net[] = "PLACE a, b, X, x-y; MARKING a:2;"
                          "TRANSITION t CONSUME a; PRODUCE b; TRANSITION u CONSUME b:2; PRODUCE X;";

Test(net_query, terms_have_the_usual_precedence)
{
    expect_reachable(net, "a + 2 * b == 4 and not a >= 1");
    expect_reachable(net, "X && deadlock && \"x-y\" = 0");
    expect_unreachable(net, "fireable(t) && fireable(u)");
    expect_unreachable(net, "!(fireable(t, u) || X)");
    expect_unreachable(net, "!(b == 2 -> a == 0 imply X == 0)");
}

Test(net_query, a_wrong_name_gets_the_way_out)
{
    expect_query_refusal(net, "E<> aa > 0", "q:1:5: error: unknown place 'aa'; did you mean 'a'?");
    expect_query_refusal(net, "E<> x-y > 0", "did you mean \"x-y\", in double quotes?");
    expect_query_refusal(net, "E<> t", "'t' is a transition, not a place; 'fireable");
    expect_query_refusal(net, "E<> fireable(a)", "'a' is a place, not a transition");
    expect_query_refusal(
        "<pnml><net><place id='p' name='in'/><place id='q' name='in'/></net></pnml>", "E<> in",
        "several places are named 'in'; use an id, such as 'p' or 'q'");
}

Test(net_query, any_name_can_be_quoted)
{
    static const char *const names[] = {"a  b", "p-->q", "say \"//\"", "back\\",
                                        "and",  "tab\t", "AG"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *escaped = g_markup_escape_text(names[i], -1);
        g_autoptr(GString) text = g_string_new(escaped);
        g_string_replace(text, "\t", "&#9;", 0);
        g_string_prepend(text, "<pnml><net><place id='");
        g_autoptr(Model) model = ask_model(g_string_append(text, "'/></net></pnml>")->str);
        net_name_append(g_string_assign(text, "E<> "), names[i]);
        const Query *query = ask_query(model, text->str);
        cr_expect_eq(query->kind, QUERY_POSSIBLY, "%s", text->str);
        cr_expect_str_eq(query->text, text->str);
    }
}

Test(net_query, a_sum_that_would_wrap_is_unsupported)
{
    static const char *const queries[] = {"E<> a + b + c < 0", "E<> a < 2000000000 + 2000000000",
                                          "E<> a < 65536 * 65536", "E<> a < 4294967296",
                                          "sup: 3 * a"};
    g_autoptr(Model) model =
        ask_model("PLACE a, b, c; MARKING a:1000000000, b:1000000000, c:1000000000;");
    for (size_t i = 0; i < G_N_ELEMENTS(queries); i++)
        cr_expect_eq(ask_query(model, queries[i])->kind, QUERY_UNSUPPORTED, "%s", queries[i]);
}

static GPtrArray *read_file(Model *model, const char *text, uint32_t only, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return query_file_read(model, "f", bytes, only, error);
}

static void expect_query(const char *file, const char *text, QueryKind kind)
{
    g_autoptr(Model) model = ask_model(net);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) formulas = read_file(model, file, 0, &error);
    const Query *query = formulas ? query_read(model, formulas->pdata[0], &error) : NULL;
    cr_assert(query, "%s: %s", file, error ? error->message : "");
    cr_expect_str_eq(query->text, text, "got: %s", query->text);
    cr_expect_eq(query->kind, kind, "%s", text);
}

static void expect_file_refusal(const char *file, const char *part)
{
    g_autoptr(Model) model = ask_model(net);
    g_autoptr(GError) error = NULL;
    cr_expect_null(read_file(model, file, 0, &error));
    expect_diagnostic(error, part);
}

Test(net_query, lola_formulas_become_queries)
{
    expect_query("FORMULA EXPATH EVENTUALLY (a = 1 AND (b # 0 OR DEADLOCK));",
                 "E<> a == 1 && (b != 0 || deadlock)", QUERY_POSSIBLY);
    expect_query("IMPOSSIBLE X > 0 AND FIREABLE(t)", "A[] !(\"X\" > 0 && fireable(t))",
                 QUERY_INVARIANTLY);
    expect_query("AG a - (b - 1) + 2 * (a + x-y) >= -1",
                 "A[] a - (b - 1) + 2 * (a + \"x-y\") >= -1", QUERY_INVARIANTLY);
    expect_query("EF (a = 0 -> b = 0 -> FALSE)", "E<> (a == 0 imply b == 0) imply false",
                 QUERY_POSSIBLY);
    expect_query("EF (a = 0 XOR b = 0)", "CTL: EF (a == 0 <-> !(b == 0))", QUERY_POSSIBLY);
    expect_query("NOT EF a = 3", "CTL: !EF (a == 3)", QUERY_INVARIANTLY);
    expect_query("G a < 3", "LTL: G (a < 3)", QUERY_INVARIANTLY);
    expect_query("MAX(a + b)", "sup: a + b", QUERY_SUPREMUM);
    expect_query("EF INITIAL", "E<> (a == 2 && b == 0 && \"X\" == 0 && \"x-y\" == 0)",
                 QUERY_POSSIBLY);
    expect_query("AGEF a = 0", "CTL: AGEF (a == 0)", QUERY_UNSUPPORTED);
    expect_query("EF a = 0 AND b = 0", "CTL: EF (a == 0) && b == 0", QUERY_UNSUPPORTED);
    expect_query("A(a > 0 U X X > 0)", "LTL: A ((a > 0) U X (\"X\" > 0))", QUERY_UNSUPPORTED);
    expect_query("EGF a = 0", "CTL*: EGF (a == 0)", QUERY_UNSUPPORTED);
    expect_query("EF a = oo", "unsupported: 'oo' in a formula", QUERY_UNSUPPORTED);
    expect_query("// dowser's own\nE<> a", "E<> a", QUERY_POSSIBLY);
    expect_query("{ a --> b } EF a = 0", "E<> a == 0", QUERY_POSSIBLY);
    expect_query("a --> b", "a --> b", QUERY_UNSUPPORTED);
    expect_file_refusal("EF\n bb > 0", "f:2:2: error: unknown place 'bb'");
    expect_file_refusal("EF a", "unexpected end of text");
}

#define TAG(name, body) "<" name ">" body "</" name ">"
#define PROPERTY(id, body) TAG("property", TAG("id", id) TAG("formula", body))
#define SET(body) TAG("property-set", PROPERTY("one", body))
#define PLACES TAG("place", "a") TAG("place", " b ")
#define FEW TAG("integer-le", TAG("tokens-count", PLACES) TAG("integer-constant", "1"))
#define READY TAG("is-fireable", TAG("transition", "t") TAG("transition", "u"))

Test(net_query, contest_properties_become_queries)
{
    expect_query(SET(TAG("exists-path", TAG("finally", TAG("conjunction", FEW READY)))),
                 "E<> a + b <= 1 && (fireable(t) || fireable(u))", QUERY_POSSIBLY);
    expect_query(SET(TAG("all-paths", TAG("globally", TAG("negation", "<deadlock/>")))),
                 "A[] !deadlock", QUERY_INVARIANTLY);
    expect_query(SET(TAG("place-bound", PLACES)), "sup: a + b", QUERY_SUPREMUM);
    expect_query(SET(TAG("exists-path", TAG("until", TAG("before", FEW) TAG("reach", "<true/>")))),
                 "CTL: E ((a + b <= 1) U true)", QUERY_UNSUPPORTED);
    expect_query(SET(TAG("all-paths", TAG("finally", TAG("globally", FEW)))),
                 "LTL: AF G (a + b <= 1)", QUERY_UNSUPPORTED);
    expect_query(
        TAG("property-set", PROPERTY("n-LTLCardinality-00", TAG("all-paths", TAG("next", FEW)))),
        "LTL: AX (a + b <= 1)", QUERY_UNSUPPORTED);
    expect_query(SET("<liveness/>"), "unsupported: <liveness> in a property", QUERY_UNSUPPORTED);
    expect_file_refusal(SET(TAG("place-bound", "\n" TAG("place", "c"))), "f:2:8: error: unknown");
    expect_file_refusal(SET(TAG("negation", FEW FEW)), "<negation> must have one operand");
    expect_file_refusal(SET(TAG("integer-le", TAG("integer-constant", "a") "<place>a</place>")),
                        "must hold a whole number");
    expect_file_refusal(SET(TAG("place-bound", TAG("transition", "t"))),
                        "<transition> does not belong here");
    expect_file_refusal("<pnml/>", "<property-set>");
}

#define ONE TAG("integer-constant", "1")

Test(net_query, an_operand_of_the_wrong_sort_is_a_mistake)
{
    expect_file_refusal(SET(TAG("integer-le", TAG("negation", FEW) ONE)),
                        "<negation> does not belong");
    expect_file_refusal(SET(TAG("integer-le", TAG("reach", FEW) ONE)), "<reach> does not belong");
    expect_file_refusal(SET(TAG("possibility", ONE)), "<integer-constant> does not belong");
    expect_file_refusal(SET(TAG("until", TAG("reach", FEW) TAG("reach", FEW))), "a <before> and");
    expect_file_refusal(SET(TAG("deadlock", READY)), "<deadlock> takes no operand");
    expect_file_refusal(SET(TAG("place-bound", PLACES "X")), "text beside its operands");
}

Test(net_query, a_difference_of_one_operand_is_its_negative)
{
    expect_query(SET(TAG("possibility", TAG("integer-le", TAG("integer-difference",
                                                              TAG("tokens-count", PLACES)) ONE))),
                 "E<> 0 - (a + b) <= 1", QUERY_POSSIBLY);
}

Test(net_query, a_property_names_a_place_with_hidden_characters)
{
    g_autoptr(Model) model = ask_model("<pnml><net><place id='a&#10;b&#x202e;'/></net></pnml>");
    g_autoptr(GPtrArray) formulas =
        read_file(model, SET(TAG("place-bound", TAG("place", "a&#10;b&#x202e;"))), 0, NULL);
    cr_assert(formulas);
    cr_expect_str_eq(query_read(model, formulas->pdata[0], NULL)->text,
                     "sup: \"a\\012b\\342\\200\\256\"");
}

Test(net_query, each_atom_and_term_keeps_its_place)
{
    expect_query_refusal(net, "CTL: EF a &&\n EF b && EF (b + c)", "q:2:18: error: unknown place");
    expect_query_refusal(net, "sup: a,\n b, c", "q:2:5: error: unknown place");
}

Test(net_query, the_limit_on_expansion_holds_for_a_whole_file)
{
    g_autofree char *long_name = text_nested("PLACE ", "pppppppp", "", "", "; MARKING;", 1 << 17);
    g_autofree char *file = text_nested("", "INITIAL:", "TRUE", "", "", 70);
    g_autoptr(Model) model = ask_model(long_name);
    g_autoptr(GError) error = NULL;
    cr_expect_null(read_file(model, file, 0, &error));
    expect_diagnostic(error, "the limit of 64 MiB");
}

static void expect_second_property(const char *file)
{
    g_autoptr(Model) model = ask_model(net);
    g_autoptr(GPtrArray) formulas = read_file(model, file, 2, NULL);
    cr_assert(formulas, "%s", file);
    cr_expect_str_eq(query_read(model, formulas->pdata[1], NULL)->name, "two");
    cr_expect_eq(((const Source *)formulas->pdata[1])->line, 3);
    g_autoptr(GPtrArray) too_few = read_file(model, file, 9, NULL);
    cr_expect_eq(too_few->len, 3);
}

#define AFTER(first)                                                                               \
    TAG("property-set",                                                                            \
        first "\n" PROPERTY("two", TAG("place-bound", PLACES)) PROPERTY("three", ""))

Test(net_query, an_index_reads_only_its_property)
{
    expect_second_property(AFTER(PROPERTY("one", "<negation/>\n")));
    expect_second_property(AFTER(PROPERTY("one", "<!-- </property><property> -->\n")));
    expect_second_property(AFTER("<!-- <property></property> -->" PROPERTY("one", "\n")));
    expect_second_property(AFTER("<m:property xmlns:m='u'>\n</m:property>"));
    expect_second_property(AFTER("<property id='one'>\n</property>"));
}
