#include "tests/models/uppaal/support.h"

#include "models/evaluate.h"

static Model *read_text(const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return model_read("m", bytes, text[0] == '<' ? "uppaal" : "xta", NULL, error);
}

Model *uppaal_model(const char *text)
{
    g_autoptr(GError) error = NULL;
    Model *model = read_text(text, &error);
    cr_assert_not_null(model, "%s", error ? error->message : "");
    return model;
}

void uppaal_expect_refusal(const char *text, DowserError code, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Model) model = read_text(text, &error);
    cr_assert_null(model, "accepted: %.300s", text);
    cr_expect(strstr(error->message, expected), "wanted '%s' in: %s", expected, error->message);
    cr_expect_eq(error->code, (int)code, "%s", error->message);
}

char *uppaal_outcome(Model *model, const Expr *update, const char *term)
{
    const Network *network = model->network;
    g_autoptr(GError) error = NULL;
    Term read = {0};
    if (!model->reader->read_term(model, source_new(network->pool->arena, "q", term), &read,
                                  &error))
        return g_strdup(error->message);
    g_autofree int32_t *cells = g_new(int32_t, network->cell_count);
    g_autofree int32_t *temps = g_new(int32_t, network->pool->temp_count + 1);
    g_autofree int64_t *clocks = g_new0(int64_t, network->clock_count);
    /* A temp that is read before it is written should show. */
    memset(temps, 0x55, network->pool->temp_count * sizeof *temps);
    network_first_initial(network, cells);
    Valuation valuation = {network->pool, cells, temps, clocks, .ticks = 1};
    if (update)
        evaluate(update, &valuation);
    int32_t value = valuation.fault.check ? 0 : evaluate(read.expr, &valuation);
    return valuation.fault.check ? fault_describe(valuation.fault) : g_strdup_printf("%d", value);
}

void uppaal_expect_value(Model *model, const char *term, const char *expected)
{
    g_autofree char *outcome = uppaal_outcome(model, NULL, term);
    cr_expect(g_pattern_match_simple(expected, outcome), "%s is %s, not %s", term, outcome,
              expected);
}
