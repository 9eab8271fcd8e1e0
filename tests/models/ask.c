#include "tests/models/ask.h"

#include "search/solve.h"

#include <string.h>

static const Method breadth_first = {.search = SEARCH_BFS, .threads = 1};

Model *ask_try_model(const char *text, const char *setting, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return model_read("m", bytes, NULL, (const char *[]){setting, NULL}, error);
}

const Query *ask_try_query(Model *model, const char *formula, GError **error)
{
    return query_read(model, source_new(model->network->pool->arena, "q", formula), error);
}

Model *ask_model(const char *text)
{
    g_autoptr(GError) error = NULL;
    Model *model = ask_try_model(text, NULL, &error);
    cr_assert(model, "%s", error ? error->message : "");
    return model;
}

const Query *ask_query(Model *model, const char *formula)
{
    g_autoptr(GError) error = NULL;
    const Query *query = ask_try_query(model, formula, &error);
    cr_assert(query, "%s", error ? error->message : "");
    return query;
}

Answer ask_of(Model *model, const char *condition)
{
    g_autofree char *formula = g_strconcat("E<> ", condition, NULL);
    const Query *query = ask_query(model, formula);
    cr_assert_eq(query->kind, QUERY_POSSIBLY);
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(Solution) solution = solve(model->network, query, &breadth_first, budget);
    const Path *path = solution->finding.path;
    cr_assert(path || solution->finding.is_complete);
    if (!path)
        return ANSWER_UNREACHABLE;
    return path->end == PATH_TO_GOAL ? ANSWER_REACHABLE : ANSWER_FAULT;
}

Answer ask(const char *text, const char *condition)
{
    g_autoptr(Model) model = ask_model(text);
    return ask_of(model, condition);
}

void expect_census(const char *text, uint64_t states, uint64_t transitions)
{
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(Budget) budget = budget_new(0, 0);
    const char *refusal = NULL;
    Census census = solve_census(model->network, &breadth_first, budget, &refusal);
    cr_assert(census.finding.is_complete);
    cr_expect(census.states == states && census.transitions == transitions,
              "%" G_GUINT64_FORMAT " states and %" G_GUINT64_FORMAT " transitions in:\n%s",
              census.states, census.transitions, text);
}

void expect_diagnostic(const GError *error, const char *part)
{
    const char *message = error ? error->message : "no error";
    cr_expect(strstr(message, part), "expected \"%s\" in: %s", part, message);
}

void expect_refusal(const char *text, const char *part)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Model) model = ask_try_model(text, NULL, &error);
    cr_expect_null(model);
    expect_diagnostic(error, part);
}

void expect_query_refusal(const char *text, const char *formula, const char *part)
{
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(GError) error = NULL;
    cr_expect_null(ask_try_query(model, formula, &error));
    expect_diagnostic(error, part);
}

char *text_nested(const char *before, const char *open, const char *middle, const char *close,
                  const char *after, unsigned count)
{
    GString *text = g_string_new(before);
    for (unsigned i = 0; i < count; i++)
        g_string_append(text, open);
    g_string_append(text, middle);
    for (unsigned i = 0; i < count; i++)
        g_string_append(text, close);
    return g_string_free(g_string_append(text, after), FALSE);
}
