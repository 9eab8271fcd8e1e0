#include "trace/grounds.h"

#include "trace/claim.h"
#include "trace/summary.h"
#include "trace/wording.h"

enum {
    MAX_CASES = 1 << 14, /* of quantifiers that hold in every case */
    MAX_WISHES = 6,
    MAX_VALUES = 8,
};

/* A walk evaluates each part once and in order, since inlined functions write temps. */
typedef struct {
    const Network *network;
    Valuation valuation;
    bool is_wish;
    GPtrArray *claims;
    uint32_t cases;
    GHashTable *guards; /* in a net: from the signature of each edge's guard to the edge; or NULL */
} Inquiry;

/* `fireable(t)` is the guard of t. Negating it makes new nodes, but keeps the first weight's. */
static const Expr *signature(const Expr *guard)
{
    while (guard->kind == EXPR_AND || guard->kind == EXPR_OR)
        guard = guard->operands[0];
    return guard->kind == EXPR_BINARY ? guard->operands[1] : guard;
}

static GHashTable *index_guards(const Network *network)
{
    GHashTable *guards = g_hash_table_new(NULL, NULL);
    for (Edge *edge = network->edges; edge < network->edges + network->edge_count; edge++)
        g_hash_table_insert(guards, (void *)signature(edge->guard.data), edge);
    return guards;
}

static Inquiry inquiry_start(const Network *network, const ConcreteState *state, bool is_wish)
{
    return (Inquiry){.network = network,
                     .valuation = {.pool = network->pool,
                                   .cells = state->cells,
                                   .temps = g_new0(int32_t, network->pool->temp_count),
                                   .clocks = state->clocks,
                                   .ticks = state->ticks},
                     .is_wish = is_wish,
                     .claims = g_ptr_array_new_with_free_func((GDestroyNotify)claim_free),
                     .guards = network->net ? index_guards(network) : NULL};
}

static void inquiry_clear(Inquiry *inquiry)
{
    g_free(inquiry->valuation.temps);
    g_ptr_array_unref(inquiry->claims);
    g_clear_pointer(&inquiry->guards, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inquiry, inquiry_clear)

static bool walk(Inquiry *inquiry, const Expr *condition);

static bool walk_junction(Inquiry *inquiry, const Expr *junction)
{
    bool decisive = junction->kind == EXPR_OR;
    guint start = inquiry->claims->len;
    if (walk(inquiry, junction->operands[0]) == decisive)
        return decisive;
    guint middle = inquiry->claims->len;
    if (walk(inquiry, junction->operands[1]) != decisive)
        return !decisive;
    g_ptr_array_remove_range(inquiry->claims, start, middle - start);
    return decisive;
}

/* A quantifier over a wide range is `(start, while (more && body) step), !more`. */
static bool is_quantifier(const Expr *expr)
{
    if (expr->kind != EXPR_SEQUENCE || expr->operands[0]->kind != EXPR_SEQUENCE)
        return false;
    const Expr *loop = expr->operands[0]->operands[1];
    if (loop->kind != EXPR_WHILE || loop->operands[0]->kind != EXPR_AND)
        return false;
    const Expr *more = loop->operands[0]->operands[0];
    const Expr *result = expr->operands[1];
    return more->kind == EXPR_BINARY && result->kind == EXPR_BINARY &&
           more->operands[0] == result->operands[0];
}

/* If the loop stops early, its counter is left at the case that decides. */
static bool walk_quantifier(Inquiry *inquiry, const Expr *quantifier)
{
    Valuation *valuation = &inquiry->valuation;
    const Expr *loop = quantifier->operands[0]->operands[1];
    const Expr *const *test = loop->operands[0]->operands;
    if (!evaluate(quantifier, valuation))
        return walk(inquiry, test[1]);
    evaluate(quantifier->operands[0]->operands[0], valuation);
    for (; evaluate(test[0], valuation); evaluate(loop->operands[1], valuation)) {
        if (++inquiry->cases > MAX_CASES)
            break;
        walk(inquiry, test[1]);
    }
    return true;
}

static bool is_condition(const Inquiry *inquiry, const Expr *expr)
{
    if (expr->kind == EXPR_LOAD && expr->storage == STORAGE_CELL)
        return inquiry->network->cells[expr->operands[0]->range.min].kind == CELL_BOOLEAN;
    return expr->kind == EXPR_AND || expr->kind == EXPR_OR ||
           (expr->kind != EXPR_LOAD && interval_includes(INTERVAL_BOOLEAN, expr->range) &&
            expr->flags & EXPR_JUMPS);
}

static bool is_negation(const Inquiry *inquiry, const Expr *expr)
{
    return expr->kind == EXPR_BINARY && expr->op == OP_EQUAL &&
           expr_is_constant(expr->operands[1]) && expr->operands[1]->range.min == 0 &&
           is_condition(inquiry, expr->operands[0]);
}

/* NULL unless `condition` says that a transition is enabled, or that it is not. */
static Claim *claim_if_fireable(Inquiry *inquiry, const Expr *condition)
{
    const Network *network = inquiry->network;
    const Edge *edge =
        inquiry->guards ? g_hash_table_lookup(inquiry->guards, signature(condition)) : NULL;
    return edge && edge->guard.data->size == condition->size
               ? claim_of_transition(network->net, &inquiry->valuation, condition,
                                     (uint32_t)(edge - network->edges), inquiry->is_wish)
               : NULL;
}

static bool walk(Inquiry *inquiry, const Expr *condition)
{
    if (expr_is_constant(condition))
        return condition->range.min;
    Claim *fireable = claim_if_fireable(inquiry, condition);
    if (fireable) {
        g_ptr_array_add(inquiry->claims, fireable);
        return fireable->holds;
    }
    if (condition->kind == EXPR_AND || condition->kind == EXPR_OR)
        return walk_junction(inquiry, condition);
    if (is_quantifier(condition))
        return walk_quantifier(inquiry, condition);
    if (is_negation(inquiry, condition))
        return !walk(inquiry, condition->operands[0]);
    Claim *claim = claim_new(inquiry->network, &inquiry->valuation, condition, inquiry->is_wish);
    bool holds = claim->holds;
    if (claim->values->len > 0 || claim->is_opaque)
        g_ptr_array_add(inquiry->claims, claim);
    else
        claim_free(claim); /* it is on a quantifier's or a selection's values alone */
    return holds;
}

/* Appends the distinct values of some claims, after `opening` if there are any. */
static void append_values(GString *out, const char *opening, Claim *const *claims, guint count)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint c = 0; c < count; c++) {
        for (guint v = 0; v < claims[c]->values->len; v++) {
            char *value = claims[c]->values->pdata[v];
            if (!g_hash_table_add(seen, value))
                continue;
            guint number = g_hash_table_size(seen);
            g_string_append_printf(out, "%s%s", number == 1 ? opening : ", ",
                                   number > MAX_VALUES ? "..." : value);
            if (number > MAX_VALUES)
                return;
        }
    }
}

bool grounds_add_lines(GPtrArray *lines, const Network *network, const ConcreteState *state,
                       const Expr *formula, bool is_deadlock)
{
    g_auto(Inquiry) inquiry = inquiry_start(network, state, false);
    inquiry.valuation.is_deadlock = is_deadlock;
    walk(&inquiry, formula);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    bool rests_on_deadlock = false;
    for (guint i = 0; i < inquiry.claims->len; i++) {
        Claim *claim = inquiry.claims->pdata[i];
        if (!claim->is_evident)
            append_values(claim->text, ", as ", &claim, 1);
        if (is_deadlock && g_str_equal(claim->text->str, "deadlock"))
            rests_on_deadlock = true;
        else
            g_ptr_array_add(all, wording_printable(claim->text->str));
    }
    summary_add_lines(lines, all);
    if (inquiry.cases > MAX_CASES)
        g_ptr_array_add(lines, g_strdup("and so on"));
    return rests_on_deadlock;
}

static gboolean have_same_text(const void *left, const void *right)
{
    return g_string_equal(((const Claim *)left)->text, ((const Claim *)right)->text);
}

/* The author's own words stand in for claims that cannot be shown. */
static void append_wishes(GString *out, const Inquiry *inquiry, Caption caption)
{
    g_autoptr(GPtrArray) distinct = g_ptr_array_new();
    for (guint i = 0; i < inquiry->claims->len && distinct->len <= MAX_WISHES; i++)
        if (!g_ptr_array_find_with_equal_func(distinct, inquiry->claims->pdata[i], have_same_text,
                                              NULL))
            g_ptr_array_add(distinct, inquiry->claims->pdata[i]);
    Claim *const *claims = (Claim *const *)distinct->pdata;
    guint count = MIN(distinct->len, MAX_WISHES);
    bool is_clear = count > 0;
    for (guint i = 0; i < count; i++)
        is_clear &= !claims[i]->is_opaque;
    g_autofree char *written = caption_on_one_line(caption);
    if (!is_clear && *written)
        g_string_append_printf(out, "needs %s", written);
    else if (count == 0)
        g_string_append(out, "is never true");
    else
        for (guint i = 0; i < count; i++)
            g_string_append_printf(out, "%s%s%s", i ? " or " : "needs ", claims[i]->text->str,
                                   i + 1 == count && count < distinct->len ? " or ..." : "");
    append_values(out, ", but ", claims, count);
}

void grounds_append_of_formula(GString *out, const Network *network, const ConcreteState *state,
                               const Expr *formula, bool is_deadlock)
{
    g_auto(Inquiry) inquiry = inquiry_start(network, state, true);
    inquiry.valuation.is_deadlock = is_deadlock;
    walk(&inquiry, formula);
    append_wishes(out, &inquiry, (Caption){0});
}

/* A part that faults counts as holding. */
static bool is_false(Inquiry *inquiry, const Expr *part)
{
    return !evaluate(part, &inquiry->valuation) && !inquiry->valuation.fault.check;
}

static void append_of_parts(GString *out, Inquiry *inquiry, const Guard *guard, Caption caption)
{
    const Expr *lacking = is_false(inquiry, guard->data) ? guard->data : NULL;
    for (uint32_t i = 0; i < guard->bound_count && !lacking; i++)
        if (evaluate(guard->bounds[i].when, &inquiry->valuation) &&
            is_false(inquiry, guard->bounds[i].atom))
            lacking = guard->bounds[i].atom;
    if (lacking)
        walk(inquiry, lacking);
    append_wishes(out, inquiry, caption);
}

void grounds_append_of_guard(GString *out, const Network *network, const ConcreteState *state,
                             Move move)
{
    const Edge *edge = &network->edges[move.edge];
    g_auto(Inquiry) inquiry = inquiry_start(network, state, true);
    edge_bind_choice(edge, move.choice, inquiry.valuation.temps);
    append_of_parts(out, &inquiry, &edge->guard,
                    edge->drawing ? edge->drawing->captions[CAPTION_GUARD] : (Caption){0});
}

void grounds_append_of_invariant(GString *out, const Network *network, const ConcreteState *state,
                                 uint32_t process)
{
    const Location *location = location_in(network, state->cells, process);
    g_auto(Inquiry) inquiry = inquiry_start(network, state, true);
    append_of_parts(out, &inquiry, &location->invariant,
                    location->drawing ? location->drawing->invariant : (Caption){0});
}
