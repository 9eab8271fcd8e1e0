#include "models/syntax/elaborate.h"

#include "models/clock_sum.h"
#include "models/wrapping.h"

static ClockSum elaborate_sum(Elaborator *elaborator, const Phrase *phrase, bool is_condition);

static ExprPool *pool_of(const Elaborator *elaborator)
{
    return elaborator->network->pool;
}

static const Expr *constant(Elaborator *elaborator, int32_t value)
{
    if ((uint32_t)value >= G_N_ELEMENTS(elaborator->small_numbers))
        return expr_constant(pool_of(elaborator), value);
    const Expr **shared = &elaborator->small_numbers[value];
    if (!*shared)
        *shared = expr_constant(pool_of(elaborator), value);
    return *shared;
}

static const Expr *refuse(Elaborator *elaborator, const Phrase *phrase, const char *message)
{
    position_fail(phrase->position, elaborator->error, DOWSER_ERROR_INPUT, "%s", message);
    return constant(elaborator, 0);
}

bool elaborator_enter(Elaborator *elaborator, const Phrase *phrase)
{
    if (elaborator->depth == MAX_EXPR_DEPTH)
        position_fail(phrase->position, elaborator->error, DOWSER_ERROR_INPUT,
                      "this is nested deeper than the limit of %d", MAX_EXPR_DEPTH);
    if (!elaborator_ok(elaborator))
        return false;
    elaborator->depth++;
    return true;
}

const Expr *elaborate_join(ExprPool *pool, ExprJoin *join, const GPtrArray *items, int32_t neutral)
{
    return expr_join(pool, join, (const Expr *const *)items->pdata, items->len, neutral);
}

const Binding *binding_of_value(Network *network, const char *name, const Expr *value)
{
    Arena *arena = network->pool->arena;
    Binding binding = {.kind = BINDING_VALUE, .name = arena_strdup(arena, name), .value = value};
    return arena_copy(arena, &binding, sizeof binding);
}

const Expr *binding_load(ExprPool *pool, const Binding *variable, const Expr *address)
{
    if (variable->whole && expr_is_constant(address))
        return variable->whole;
    return expr_load(pool, variable->storage, address, variable->range);
}

const Expr *binding_store(ExprPool *pool, const Binding *variable, const Expr *address,
                          const Expr *value, Position position)
{
    Check check = {CHECK_RANGE, variable->range, variable->name, position};
    return expr_store(pool, variable->storage, address, expr_check(pool, value, check));
}

/* A name with or without an index. A BINDING_VALUE has no address. */
static const Binding *elaborate_reference(Elaborator *elaborator, const Phrase *phrase,
                                          bool is_condition, const Expr **address)
{
    bool has_index = phrase->kind == PHRASE_INDEX;
    const Binding *binding = elaborator->resolve(elaborator, has_index ? phrase->parts[0] : phrase,
                                                 is_condition && !has_index);
    if (!binding)
        return NULL;
    if (has_index ? !binding->is_array : binding->length > 1 && !elaborator->allows_bare_arrays) {
        position_fail(phrase->position, elaborator->error, DOWSER_ERROR_INPUT,
                      has_index ? "'%s' is not an array" : "array '%s' needs an index",
                      binding->name);
        return NULL;
    }
    *address = constant(elaborator, (int32_t)binding->first);
    if (has_index) {
        Check check = {
            CHECK_INDEX, {0, (int32_t)binding->length - 1}, binding->name, phrase->position};
        const Expr *index = elaborate_number(elaborator, phrase->parts[1]);
        *address =
            expr_add(pool_of(elaborator), expr_check(pool_of(elaborator), index, check), *address);
    }
    return binding;
}

static ClockSum elaborate_name(Elaborator *elaborator, const Phrase *phrase, bool is_condition)
{
    const Expr *address = NULL;
    const Binding *binding = elaborate_reference(elaborator, phrase, is_condition, &address);
    if (!binding || binding->kind == BINDING_CLOCK)
        return (ClockSum){.plus = address, .number = constant(elaborator, 0)};
    if (binding->kind == BINDING_VALUE)
        return (ClockSum){.number = binding->value};
    return (ClockSum){.number = binding_load(pool_of(elaborator), binding, address)};
}

static const Expr *without_clocks(Elaborator *elaborator, const Phrase *phrase, ClockSum sum)
{
    if (clock_sum_has_clocks(sum))
        return refuse(elaborator, phrase, "a clock has no value here; compare it with an integer");
    return sum.number;
}

static ClockSum elaborate_operand(Elaborator *elaborator, const Phrase *phrase)
{
    ClockSum sum = elaborate_sum(elaborator, phrase, false);
    if (sum.number->flags & EXPR_SYMBOLIC)
        sum.number =
            refuse(elaborator, phrase,
                   "a clock comparison or 'deadlock' cannot be used as a number, or to choose one");
    return sum;
}

const Expr *elaborate_number(Elaborator *elaborator, const Phrase *phrase)
{
    return without_clocks(elaborator, phrase, elaborate_operand(elaborator, phrase));
}

const Expr *elaborate_condition(Elaborator *elaborator, const Phrase *phrase)
{
    return without_clocks(elaborator, phrase, elaborate_sum(elaborator, phrase, true));
}

static const Expr *compare(Elaborator *elaborator, const Phrase *phrase, ClockSum left,
                           ClockSum right)
{
    ExprPool *pool = pool_of(elaborator);
    if (clock_sum_has_clocks(left) || clock_sum_has_clocks(right))
        return clock_sum_compare(pool, phrase->op, left, right, phrase->position,
                                 elaborator->error);
    const Expr *comparison =
        expr_binary(pool, phrase->op, left.number, right.number, phrase->position);
    if (elaborator->refuses_wrapping &&
        comparison_is_misfolded(comparison, left.number, right.number))
        position_fail(phrase->position, elaborator->error, DOWSER_ERROR_UNSUPPORTED,
                      "comparisons with more tokens than can be counted");
    return comparison;
}

static const Expr *elaborate_chain(Elaborator *elaborator, const Phrase *phrase)
{
    const Phrase *first = phrase->parts[0];
    ClockSum low = elaborate_operand(elaborator, first->parts[0]);
    ClockSum middle = elaborate_operand(elaborator, first->parts[1]);
    ClockSum high = elaborate_operand(elaborator, phrase->parts[1]);
    const Expr *above = compare(elaborator, first, low, middle);
    return expr_and(pool_of(elaborator), above, compare(elaborator, phrase, middle, high));
}

static void check_fit(Elaborator *elaborator, const Phrase *phrase, Operator op, int64_t a,
                      int64_t b)
{
    if (elaborator->refuses_wrapping && operator_wraps(op, a, b))
        position_fail(phrase->position, elaborator->error, DOWSER_ERROR_UNSUPPORTED,
                      "numbers that do not fit in 32 bits");
}

/* The operands of a run of one operator, from left to right. The caller frees the array. */
static const Phrase **list_operands(const Phrase *run, size_t *count)
{
    const Phrase *first = run;
    for (*count = 1; first->kind == run->kind && first->op == run->op; first = first->parts[0])
        ++*count;
    const Phrase **operands = g_new(const Phrase *, *count);
    operands[0] = first;
    for (size_t i = *count - 1; i > 0; i--, run = run->parts[0])
        operands[i] = run->parts[1];
    return operands;
}

/* `a && b && c`, or the like with `||` or `+`. Such a run may have an operand for each of thousands
 * of processes, so it is walked without recursion and joined as a balanced tree. */
static ClockSum elaborate_run(Elaborator *elaborator, const Phrase *run, ExprJoin *join)
{
    size_t count = 0;
    g_autofree const Phrase **operands = list_operands(run, &count);
    g_autofree const Expr **numbers = g_new(const Expr *, count);
    ClockSum sum = {0};
    size_t kept = 0;
    bool is_settled = false;
    int64_t magnitude = 0; /* of the constants, in whichever order they are added */
    for (size_t i = 0; i < count; i++) {
        ClockSum term = join == expr_add
                            ? elaborate_operand(elaborator, operands[i])
                            : (ClockSum){.number = elaborate_condition(elaborator, operands[i])};
        clock_sum_include(&sum, term.plus, term.minus, run->position, elaborator->error);
        /* A join is dear, and generated models are full of operands that make no difference. */
        bool is_constant = expr_is_constant(term.number);
        bool is_neutral = is_constant && (term.number->range.min != 0) == (join == expr_and);
        magnitude += is_constant ? ABS((int64_t)term.number->range.min) : 0;
        if (!is_settled && !is_neutral)
            numbers[kept++] = term.number;
        is_settled |= is_constant && !is_neutral && join != expr_add;
    }
    check_fit(elaborator, run, OP_ADD, join == expr_add ? magnitude : 0, 0);
    sum.number = expr_join(pool_of(elaborator), join, numbers, kept, join == expr_and);
    return sum;
}

static ClockSum elaborate_binary(Elaborator *elaborator, const Phrase *phrase)
{
    ClockSum left = elaborate_operand(elaborator, phrase->parts[0]);
    ClockSum right = elaborate_operand(elaborator, phrase->parts[1]);
    if (expr_is_constant(left.number) && expr_is_constant(right.number))
        check_fit(elaborator, phrase, phrase->op, left.number->range.min, right.number->range.min);
    if (phrase->op == OP_SUBTRACT)
        return clock_sum_combine(pool_of(elaborator), OP_SUBTRACT, left, right, phrase->position,
                                 elaborator->error);
    if (operator_compares(phrase->op))
        return (ClockSum){.number = compare(elaborator, phrase, left, right)};
    const Expr *a = without_clocks(elaborator, phrase->parts[0], left);
    const Expr *b = without_clocks(elaborator, phrase->parts[1], right);
    return (ClockSum){.number =
                          expr_binary(pool_of(elaborator), phrase->op, a, b, phrase->position)};
}

static const Expr *elaborate_choice(Elaborator *elaborator, const Phrase *phrase)
{
    const Expr *condition = elaborate_number(elaborator, phrase->parts[0]);
    const Expr *then = elaborate_number(elaborator, phrase->parts[1]);
    return expr_if(pool_of(elaborator), condition, then,
                   elaborate_number(elaborator, phrase->parts[2]));
}

static ClockSum elaborate_by_kind(Elaborator *elaborator, const Phrase *phrase, bool is_condition)
{
    ExprPool *pool = pool_of(elaborator);
    switch (phrase->kind) {
    case PHRASE_NUMBER:
        return (ClockSum){.number = constant(elaborator, phrase->value)};
    case PHRASE_DEADLOCK:
        return (ClockSum){.number = expr_deadlock(pool)};
    case PHRASE_NOT:
        return (ClockSum){.number =
                              expr_not(pool, elaborate_condition(elaborator, phrase->parts[0]))};
    case PHRASE_AND:
        return elaborate_run(elaborator, phrase, expr_and);
    case PHRASE_OR:
        return elaborate_run(elaborator, phrase, expr_or);
    case PHRASE_BINARY:
        return phrase->op == OP_ADD ? elaborate_run(elaborator, phrase, expr_add)
                                    : elaborate_binary(elaborator, phrase);
    case PHRASE_CHAIN:
        return (ClockSum){.number = elaborate_chain(elaborator, phrase)};
    case PHRASE_CHOICE:
        return (ClockSum){.number = elaborate_choice(elaborator, phrase)};
    default:
        return elaborate_name(elaborator, phrase, is_condition);
    }
}

static ClockSum elaborate_sum(Elaborator *elaborator, const Phrase *phrase, bool is_condition)
{
    if (!elaborator_enter(elaborator, phrase))
        return (ClockSum){.number = constant(elaborator, 0)};
    ClockSum sum = elaborate_by_kind(elaborator, phrase, is_condition);
    elaborator->depth--;
    return sum;
}

int32_t elaborate_constant(Elaborator *elaborator, const Phrase *phrase, Interval allowed,
                           const char *what)
{
    const Expr *expr = elaborate_number(elaborator, phrase);
    if (!expr_is_constant(expr))
        position_fail(phrase->position, elaborator->error, DOWSER_ERROR_INPUT,
                      expr->flags & (EXPR_READS_CELL | EXPR_READS_TEMP)
                          ? "%s must be a constant"
                          : "%s divides by zero, or has an index or shift out of range",
                      what);
    else if (!interval_contains(allowed, expr->range.min))
        position_fail(phrase->position, elaborator->error, DOWSER_ERROR_INPUT,
                      "%s is %d, but must be from %d to %d", what, expr->range.min, allowed.min,
                      allowed.max);
    return elaborator_ok(elaborator) ? expr->range.min : allowed.min;
}

bool elaborate_term(Elaborator *elaborator, const Phrase *phrase, Term *term)
{
    ClockSum sum = elaborate_sum(elaborator, phrase, true);
    term->is_clock = sum.plus && phrase->kind != PHRASE_BINARY;
    term->expr = term->is_clock ? sum.plus : without_clocks(elaborator, phrase, sum);
    return elaborator_ok(elaborator) &&
           expr_within_limits(term->expr, phrase->position, elaborator->error);
}

const Binding *elaborate_place(Elaborator *elaborator, const Phrase *phrase, const Expr **address)
{
    const Binding *binding =
        elaborator_ok(elaborator) ? elaborate_reference(elaborator, phrase, false, address) : NULL;
    if (!binding || (binding->kind != BINDING_VALUE && binding->storage != STORAGE_TABLE))
        return binding;
    position_fail(phrase->position, elaborator->error, DOWSER_ERROR_INPUT,
                  "'%s' is a constant, so it cannot be assigned", binding->name);
    return NULL;
}

static const Expr *elaborate_clock_assignment(Elaborator *elaborator, const Phrase *phrase,
                                              const Expr *clock)
{
    ClockSum sum = elaborate_operand(elaborator, phrase->parts[1]);
    if (sum.number->range.max < 0)
        return refuse(elaborator, phrase->parts[1],
                      "a clock can only be set to 'n' or to 'clock + n', where n is not negative");
    return clock_sum_assign(pool_of(elaborator), clock, sum, phrase->position, elaborator->error);
}

const Expr *elaborate_assignment(Elaborator *elaborator, const Phrase *phrase)
{
    const Expr *address = NULL;
    const Binding *binding = elaborate_place(elaborator, phrase->parts[0], &address);
    if (!binding)
        return constant(elaborator, 0);
    if (binding->kind == BINDING_CLOCK)
        return elaborate_clock_assignment(elaborator, phrase, address);
    return binding_store(pool_of(elaborator), binding, address,
                         elaborate_number(elaborator, phrase->parts[1]), phrase->position);
}
