#include "models/uppaal/constant.h"

#include "models/evaluate.h"
#include "models/uppaal/expression.h"
#include "models/uppaal/value.h"

static bool needs_state(const Expr *expr)
{
    return expr->flags & (EXPR_READS_CELL | EXPR_CHANGES_STATE | EXPR_SYMBOLIC);
}

static Valuation valuation_new(const Lowering *lowering)
{
    return (Valuation){.pool = lowering->pool, .temps = g_new0(int32_t, lowering->next_temp + 1)};
}

static int32_t *run(Lowering *lowering, const Node *node, const Expr *expr, int32_t *value)
{
    lowering_limit(lowering, node, expr);
    if (needs_state(expr))
        lowering_fail(lowering, node, "this must be a constant, but it depends on a variable");
    if (lowering->error)
        return NULL;
    Valuation valuation = valuation_new(lowering);
    *value = evaluate(expr, &valuation);
    if (!valuation.fault.check)
        return valuation.temps;
    g_autofree char *cause = fault_describe(valuation.fault);
    lowering_fail(lowering, valuation.fault.check, "%s", cause);
    g_free(valuation.temps);
    return NULL;
}

int32_t *constant_run(Lowering *lowering, const Node *node, const Expr *expr)
{
    int32_t value = 0;
    return run(lowering, node, expr, &value);
}

int32_t constant_value(Lowering *lowering, const Node *node, const Expr *expr)
{
    int32_t value = 0;
    if (expr_is_constant(expr))
        return expr->range.min;
    g_free(run(lowering, node, expr, &value));
    return value;
}

int32_t lower_fixed_integer(Lowering *lowering, const Node *node)
{
    Scratch scratch = scratch_begin(lowering);
    bool was_checking = lowering->is_checking;
    lowering->is_checking = false;
    const Expr *expr = lowering_limit(lowering, node, lower_integer(lowering, node));
    if (temps_are_read(expr, (Interval){0, (int32_t)scratch.next_temp - 1}))
        lowering_fail(lowering, node, "this must be a constant, but it depends on a variable");
    int32_t value = constant_value(lowering, node, expr);
    lowering->is_checking = was_checking;
    scratch_end(lowering, scratch);
    return value;
}

const Expr *constant_fold(Lowering *lowering, const Expr *expr)
{
    if (expr_is_constant(expr) || needs_state(expr) || lowering->error)
        return expr;
    Valuation valuation = valuation_new(lowering);
    int32_t value = evaluate(expr, &valuation);
    g_free(valuation.temps);
    return valuation.fault.check ? expr : lowering_constant(lowering, value);
}
