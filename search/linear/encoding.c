#include "search/linear/encoding.h"

#include <math.h>

enum {
    ARC_WORK = 6,
    NODE_WORK = 40,
    QUESTION_WORK = 4000,
};

int64_t round_up(double value)
{
    return (int64_t)ceil(CLAMP(value, -SIMPLEX_NO_BOUND, SIMPLEX_NO_BOUND) - SIMPLEX_TOLERANCE);
}

void encoding_add_firings(Encoding *encoding, uint32_t transition, int64_t factor)
{
    if (!encoding->is_dead[transition])
        accumulator_add(&encoding->sum, transition, factor, 1);
}

void encoding_add_tokens(Encoding *encoding, uint32_t place, int64_t factor)
{
    const NetPlace *own = &encoding->net->places[place];
    if (!integer_add_product(&encoding->constant, factor, own->initial))
        encoding->sum.has_overflowed = true;
    if (!encoding->counts_firings) {
        accumulator_add(&encoding->sum, place, factor, 1);
        return;
    }
    FOR_EACH_NET_ARC (arc, own->effects)
        if (!encoding->is_dead[arc->node])
            accumulator_add(&encoding->sum, arc->node, factor, arc->weight);
    quota_count(encoding->quota, NODE_WORK + ARC_WORK * (uint64_t)own->effects.count);
}

Literal encoding_at_least(Encoding *encoding, int64_t least)
{
    bool fits = accumulator_take_sorted(&encoding->sum, &encoding->scratch) &&
                integer_add_product(&least, encoding->constant, -1);
    encoding->constant = 0;
    return fits ? literals_at_least(&encoding->cases->literals,
                                    simplex_define(encoding->simplex, &encoding->scratch), least)
                : LITERAL_TRUE;
}

double encoding_tokens(const Encoding *encoding, uint32_t place)
{
    Multiple change = encoding->changes[place];
    double value = change.factor ? encoding->simplex->variables[change.variable].value : 0;
    return encoding->net->places[place].initial + (double)change.factor * value;
}

static Multiple define_sum(Encoding *encoding)
{
    accumulator_take_sorted(&encoding->sum, &encoding->scratch);
    encoding->constant = 0;
    return simplex_define(encoding->simplex, &encoding->scratch);
}

/* Keeps a multiple from `-loss` to `gain`, both of which are at least 0. */
static void confine(Encoding *encoding, Multiple multiple, int64_t loss, int64_t gain)
{
    if (multiple.factor == 0)
        return;
    loss /= ABS(multiple.factor);
    gain /= gain == SIMPLEX_NO_BOUND ? 1 : ABS(multiple.factor);
    const SimplexVariable *old = &encoding->simplex->variables[multiple.variable];
    simplex_set_bounds(encoding->simplex, multiple.variable,
                       MAX(old->lower, multiple.factor > 0 ? -loss : -gain),
                       MIN(old->upper, multiple.factor > 0 ? gain : loss));
}

static void add_place(Encoding *encoding, uint32_t place)
{
    const NetPlace *own = &encoding->net->places[place];
    encoding_add_tokens(encoding, place, 1);
    encoding->changes[place] = define_sum(encoding);
    int64_t loss = own->initial;
    int64_t gain = own->bound == MAX_TOKENS ? SIMPLEX_NO_BOUND : own->bound - own->initial;
    if (!encoding->counts_firings) {
        bool falls = false, rises = false;
        for (uint32_t i = 0; i < own->effects.count && !(falls && rises); i++)
            if (!encoding->is_dead[own->effects.arcs[i].node])
                *(own->effects.arcs[i].weight < 0 ? &falls : &rises) = true;
        simplex_set_bounds(encoding->simplex, place, falls ? -loss : 0, rises ? gain : 0);
    }
    confine(encoding, encoding->changes[place], loss, gain);
}

Encoding *encoding_new(const Net *net, const Invariants *invariants, const bool *is_dead,
                       Quota *quota)
{
    uint32_t column_count = invariants ? net->place_count : net->transition_count;
    Encoding *encoding = g_new(Encoding, 1);
    *encoding = (Encoding){net,
                           is_dead,
                           quota,
                           !invariants,
                           simplex_new(column_count, quota),
                           .changes = g_new0(Multiple, net->place_count)};
    accumulator_reserve(&encoding->sum, column_count);
    Budget *budget = quota->meter.budget;
    for (uint32_t p = 0; p < net->place_count && !budget_spent(budget); p++) {
        add_place(encoding, p);
        quota_count(quota, NODE_WORK);
    }
    for (uint32_t i = 0; invariants && i < invariants->flow_count && !budget_spent(budget); i++) {
        FOR_EACH_NET_ARC (arc, invariants->flows[i].weights)
            accumulator_add(&encoding->sum, arc->node, arc->weight, 1);
        confine(encoding, define_sum(encoding), 0, 0);
    }
    encoding->variable_count = simplex_variable_count(encoding->simplex);
    return encoding;
}

void encoding_free(Encoding *encoding)
{
    g_clear_pointer(&encoding->cases, cases_free);
    simplex_free(encoding->simplex);
    g_free(encoding->changes);
    accumulator_clear(&encoding->sum);
    sparse_clear(&encoding->scratch);
    g_free(encoding);
}

/* `factor * tokens >= least`, where both numbers are small enough not to overflow. */
static Literal tokens_at_least(Encoding *encoding, uint32_t place, int64_t factor, int64_t least)
{
    Multiple change = encoding->changes[place];
    change.factor *= factor;
    return literals_at_least(&encoding->cases->literals, change,
                             least - factor * encoding->net->places[place].initial);
}

static Literal encode_at_most(Encoding *encoding, LinearSum sum)
{
    if (sum.count == 1 && ABS(sum.constant) <= INT64_MAX / 2)
        return tokens_at_least(encoding, sum.summands[0].cell, -(int64_t)sum.summands[0].factor,
                               sum.constant);
    for (uint32_t i = 0; i < sum.count; i++)
        encoding_add_tokens(encoding, sum.summands[i].cell, -(int64_t)sum.summands[i].factor);
    return encoding_at_least(encoding, sum.constant);
}

static Literal join(Encoding *encoding, bool is_all, GArray *operands)
{
    Literal gate = cases_join(encoding->cases, is_all ? PROPOSITION_ALL : PROPOSITION_ANY,
                              (Literal *)operands->data, operands->len);
    quota_count(encoding->quota, encoding->cases->literals.work);
    encoding->cases->literals.work = 0;
    g_array_set_size(operands, 0);
    return gate;
}

/* That the transition is enabled, or that it is not. `scratch` is an empty array of literals. */
static Literal encode_transition(Encoding *encoding, uint32_t index, bool is_enabled,
                                 GArray *scratch)
{
    const NetTransition *transition = &encoding->net->transitions[index];
    for (int inhibits = 0; inhibits < 2; inhibits++) {
        FOR_EACH_NET_ARC (arc, inhibits ? transition->inhibitors : transition->inputs) {
            Literal has = tokens_at_least(encoding, arc->node, 1, arc->weight);
            g_array_append_val(scratch, (Literal){inhibits != is_enabled ? has : literal_not(has)});
        }
    }
    return join(encoding, is_enabled, scratch);
}

static Literal encode_deadlock(Encoding *encoding, bool is_dead)
{
    if (encoding->deadlock[is_dead] != LITERAL_NONE)
        return encoding->deadlock[is_dead];
    g_autoptr(GArray) transitions = g_array_new(FALSE, FALSE, sizeof(Literal));
    g_autoptr(GArray) scratch = g_array_new(FALSE, FALSE, sizeof(Literal));
    for (uint32_t t = 0; t < encoding->net->transition_count; t++) {
        if (!quota_count(encoding->quota, NODE_WORK))
            return LITERAL_TRUE;
        if (!encoding->is_dead[t])
            g_array_append_val(transitions,
                               (Literal){encode_transition(encoding, t, !is_dead, scratch)});
    }
    return encoding->deadlock[is_dead] = join(encoding, is_dead, transitions);
}

static Literal encode(Encoding *encoding, const Predicate *predicate)
{
    if (predicate->kind == PREDICATE_OTHER || !quota_count(encoding->quota, NODE_WORK))
        return LITERAL_TRUE;
    if (predicate->kind == PREDICATE_AT_MOST)
        return encode_at_most(encoding, predicate->sum);
    if (predicate->kind == PREDICATE_DEADLOCK || predicate->kind == PREDICATE_NO_DEADLOCK)
        return encode_deadlock(encoding, predicate->kind == PREDICATE_DEADLOCK);
    bool is_all = predicate->kind == PREDICATE_ALL;
    g_autoptr(GArray) operands = g_array_new(FALSE, FALSE, sizeof(Literal));
    for (uint32_t i = 0; i < predicate->count; i++) {
        Literal operand = encode(encoding, predicate->operands[i]);
        if (operand == (is_all ? LITERAL_FALSE : LITERAL_TRUE))
            return operand;
        g_array_append_val(operands, operand);
    }
    return join(encoding, is_all, operands);
}

static void forget_question(Encoding *encoding)
{
    if (encoding->cases) {
        cases_free(encoding->cases);
        simplex_reset(encoding->simplex, encoding->variable_count);
    }
    for (uint32_t t = 0; encoding->counts_firings && t < encoding->net->transition_count; t++)
        if (encoding->is_dead[t])
            simplex_set_bounds(encoding->simplex, t, 0, 0);
    encoding->branchings = encoding->refutations = 0;
    encoding->cases = cases_new(encoding->simplex);
    encoding->deadlock[false] = encoding->deadlock[true] = LITERAL_NONE;
    quota_count(encoding->quota, QUESTION_WORK);
}

void encoding_ask(Encoding *encoding, const Predicate *predicate)
{
    forget_question(encoding);
    cases_demand(encoding->cases, &(Literal){encode(encoding, predicate)}, 1);
}

void encoding_ask_enabled(Encoding *encoding, uint32_t transition)
{
    forget_question(encoding);
    g_autoptr(GArray) scratch = g_array_new(FALSE, FALSE, sizeof(Literal));
    cases_demand(encoding->cases,
                 &(Literal){encode_transition(encoding, transition, true, scratch)}, 1);
}
