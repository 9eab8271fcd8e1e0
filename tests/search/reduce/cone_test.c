/* In each model Q matters, though it writes nothing that P or the goal reads. N is there to be cut.
 */
#include "search/reduce/reduction.h"
#include "search/solve.h"
#include "tests/models/ask.h"

#define NOISE "process N() { state a, b; init a; trans a -> b {}, b -> a {}; }"
#define P(labels) "process P() { state a, b; init a; trans a -> b {" labels "}; }"
#define Q(body) "process Q() { " body " }" NOISE "system P, Q, N;"

/* Searches with the cone and without, and wants `answer` from both, by runs of one length. */
static void expect_answer(const char *text, const char *formula, Answer answer)
{
    g_autoptr(Model) model = ask_model(text);
    const Query *query = ask_query(model, formula);
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(Reduction) reduction = reduction_new(model->network, query->goal, 0, budget);
    cr_assert_not_null(reduction, "%s", text);
    Method method = {.search = SEARCH_BFS, .threads = 1};
    g_autoptr(Solution) whole = solve(model->network, query, &method, budget);
    method.reductions = REDUCE_STRUCTURE;
    g_autoptr(Solution) cut = solve(model->network, query, &method, budget);
    const Path *paths[] = {whole->finding.path, cut->finding.path};
    cr_assert(finding_is_decisive(&cut->finding), "%s", text);
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        Answer found = !paths[i]                       ? ANSWER_UNREACHABLE
                       : paths[i]->end == PATH_TO_GOAL ? ANSWER_REACHABLE
                                                       : ANSWER_FAULT;
        cr_assert_eq(found, answer, "%s", text);
    }
    cr_expect(!paths[0] || path_length(paths[0]) == path_length(paths[1]), "%s", text);
}

Test(cone, keeps_whatever_holds_up_time)
{
    static const char *const texts[] = {
        "clock x, y;" P("guard x >= 2;") Q("state s {y <= 1}; init s;"),
        "clock x;" P("guard x >= 2;") Q("state s; urgent s; init s;"),
        "clock x; urgent broadcast chan u;" P("guard x >= 2;")
            Q("state s; init s; trans s -> s { sync u!; };"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        expect_answer(texts[i], "E<> P.b", ANSWER_UNREACHABLE);
}

Test(cone, keeps_whatever_holds_up_a_step)
{
    static const char *const texts[] = {
        P("") Q("state s; commit s; init s;"),
        "int[0,1] g;" P("assign g = 1;") Q("state s {g == 0}; init s;"),
        "int[0,1] g; broadcast chan c;" P("sync c!;")
            Q("state s, t {g == 1}; init s; trans s -> t { sync c?; };"),
        "int[0,1] n;" P("") "process Q() { state s; init s; trans s -> s { assign n = 1; }; }"
                            "system P < Q;",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        expect_answer(texts[i], "E<> P.b", ANSWER_UNREACHABLE);
}

Test(cone, keeps_whatever_leads_to_a_fault)
{
    static const char *const texts[] = {
        P("guard false;") Q("int[0,2] n; state s; init s; trans s -> s { assign n++; };"),
        "int[0,2] i; chan c[2];" P("guard i == 0; assign i = 2;")
            Q("state s; init s; trans s -> s { sync c[i]!; };"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        expect_answer(texts[i], "E<> P.a && P.b", ANSWER_FAULT);
}

Test(cone, keeps_a_process_that_prevents_a_deadlock)
{
    expect_answer("int[0,1] n;" P("assign n = 1;") Q("state s; init s;"), "E<> deadlock",
                  ANSWER_UNREACHABLE);
}

#define VECTOR(participants)                                                                       \
    "system:s\nevent:e\nevent:f\n"                                                                 \
    "process:N\nlocation:N:a{}\nlocation:N:b{initial:}\nlocation:N:c{initial:}\nedge:N:b:a:f{}\n"  \
    "process:P\nlocation:P:a{initial:}\nlocation:P:b{labels:done}\nedge:P:a:b:e{}\n"               \
    "process:Q\nlocation:Q:s{initial:}\nlocation:Q:t{}\nlocation:Q:u{initial:}\n"                  \
    "edge:Q:u:t:f{}\nedge:Q:t:s:e{}\n"                                                             \
    "sync:" participants "\n"

Test(cone, keeps_the_partners_in_a_vector_and_their_initial_locations)
{
    expect_answer(VECTOR("Q@e:P@e"), "E<> done", ANSWER_REACHABLE);
    expect_answer(VECTOR("P@e:Q@e?"), "E<> done", ANSWER_REACHABLE);
}
