#include "search/linear/literals.h"

#include <math.h>

enum {
    VISIT_WORK = 5,
    CHANGE_WORK = 30,
    CREATION_WORK = 100,
};

static Literal add_proposition(Literals *literals, Proposition proposition)
{
    g_array_append_val(literals->propositions, proposition);
    literals->work += CREATION_WORK;
    return 2 * (literals->propositions->len - 1);
}

void literals_init(Literals *literals, Simplex *simplex)
{
    *literals = (Literals){simplex, g_array_new(FALSE, FALSE, sizeof(Proposition)),
                           g_array_new(FALSE, TRUE, sizeof(BoundedVariable)),
                           g_array_new(FALSE, FALSE, sizeof(Literal)),
                           .decisions = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    add_proposition(literals, (Proposition){PROPOSITION_ALL, .truth = 1});
}

static BoundedVariable *bounded(const Literals *literals, uint32_t variable)
{
    return &g_array_index(literals->variables, BoundedVariable, variable);
}

Literal literals_source(const Literals *literals, uint32_t variable, bool is_upper)
{
    return variable < literals->variables->len ? bounded(literals, variable)->sources[is_upper]
                                               : LITERAL_TRUE;
}

static Literal variable_at_least(Literals *literals, uint32_t variable, int64_t threshold)
{
    if (variable >= literals->variables->len)
        g_array_set_size(literals->variables, variable + 1);
    BoundedVariable *known = bounded(literals, variable);
    const SimplexVariable *bounds = &literals->simplex->variables[variable];
    if (known->sources[0] == LITERAL_TRUE && threshold <= bounds->lower)
        return LITERAL_TRUE;
    if (known->sources[1] == LITERAL_TRUE && threshold > bounds->upper)
        return LITERAL_FALSE;
    for (uint32_t p = known->first; p; p = literals_proposition(literals, 2 * p)->sibling) {
        literals->work += VISIT_WORK;
        if (literals_proposition(literals, 2 * p)->threshold == threshold)
            return 2 * p;
    }
    Literal literal =
        add_proposition(literals, (Proposition){PROPOSITION_AT_LEAST, variable, known->first,
                                                .threshold = threshold});
    known->first = literal / 2;
    return literal;
}

Literal literals_at_least(Literals *literals, Multiple multiple, int64_t least)
{
    if (multiple.factor == 0)
        return least <= 0 ? LITERAL_TRUE : LITERAL_FALSE;
    int64_t most_of_opposite = integer_floor(-least, ABS(multiple.factor));
    if (ABS(most_of_opposite) >= SIMPLEX_NO_BOUND - 1)
        return LITERAL_TRUE;
    return multiple.factor > 0
               ? variable_at_least(literals, multiple.variable, -most_of_opposite)
               : literal_not(variable_at_least(literals, multiple.variable, most_of_opposite + 1));
}

Literal literals_gate(Literals *literals, PropositionKind kind, const LiteralList *operands)
{
    return add_proposition(literals, (Proposition){kind, .operands = operands});
}

void literals_imply(Literals *literals, Literal literal, const LiteralList *reason)
{
    Proposition *proposition = literals_proposition(literals, literal);
    proposition->truth = literal & 1 ? -1 : 1;
    proposition->level = literals->decisions->len;
    proposition->reason = reason;
    g_array_append_val(literals->trail, literal);
    literals->work += CHANGE_WORK;
}

void literals_decide(Literals *literals, Literal literal)
{
    g_array_append_val(literals->decisions, literals->trail->len);
    literals_imply(literals, literal, NULL);
}

static void set_bound(Literals *literals, uint32_t variable, bool is_upper, int64_t bound,
                      Literal source)
{
    const SimplexVariable *bounds = &literals->simplex->variables[variable];
    simplex_set_bounds(literals->simplex, variable, is_upper ? bounds->lower : bound,
                       is_upper ? bound : bounds->upper);
    bounded(literals, variable)->sources[is_upper] = source;
}

static void imply_weaker(Literals *literals, Literal literal)
{
    const Proposition *own = literals_proposition(literals, literal);
    bool is_upper = literal & 1;
    for (uint32_t p = bounded(literals, own->variable)->first; p;) {
        Proposition *sibling = literals_proposition(literals, 2 * p);
        if (!sibling->truth && is_upper == (sibling->threshold > own->threshold)) {
            literals_imply(literals, 2 * p + is_upper, NULL);
            sibling->cause = literal;
        }
        p = sibling->sibling;
        literals->work += VISIT_WORK;
    }
}

Literal literals_apply_next(Literals *literals)
{
    Literal literal = g_array_index(literals->trail, Literal, literals->applied++);
    Proposition *own = literals_proposition(literals, literal);
    if (own->kind != PROPOSITION_AT_LEAST)
        return LITERAL_NONE;
    bool is_upper = literal & 1;
    const SimplexVariable *bounds = &literals->simplex->variables[own->variable];
    if (own->threshold <= bounds->lower || own->threshold > bounds->upper) {
        bool is_implied = is_upper == (own->threshold > bounds->upper);
        return is_implied ? LITERAL_NONE : literals_source(literals, own->variable, !is_upper);
    }
    imply_weaker(literals, literal);
    own->old_bound = is_upper ? bounds->upper : bounds->lower;
    own->old_source = literals_source(literals, own->variable, is_upper);
    set_bound(literals, own->variable, is_upper, own->threshold - is_upper, literal);
    return LITERAL_NONE;
}

static void undo_to(Literals *literals, uint32_t length)
{
    while (literals->trail->len > length) {
        Literal literal = g_array_index(literals->trail, Literal, --literals->trail->len);
        Proposition *own = literals_proposition(literals, literal);
        own->truth = 0;
        if (own->kind == PROPOSITION_AT_LEAST &&
            literals_source(literals, own->variable, literal & 1) == literal)
            set_bound(literals, own->variable, literal & 1, own->old_bound, own->old_source);
        literals->work += CHANGE_WORK;
    }
    literals->applied = MIN(literals->applied, length);
}

void literals_backtrack(Literals *literals, uint32_t level)
{
    if (level >= literals->decisions->len)
        return;
    undo_to(literals, g_array_index(literals->decisions, uint32_t, level));
    g_array_set_size(literals->decisions, level);
}

void literals_clear(Literals *literals)
{
    undo_to(literals, 0);
    for (Literal literal = 0; literal < 2 * literals->propositions->len; literal++)
        g_clear_pointer(&literals_proposition(literals, literal)->watchers[literal & 1],
                        g_ptr_array_unref);
    g_array_unref(literals->propositions);
    g_array_unref(literals->variables);
    g_array_unref(literals->trail);
    g_array_unref(literals->decisions);
}

double literals_distance(Literals *literals, Literal literal)
{
    const Proposition *own = literals_proposition(literals, literal);
    literals->work += VISIT_WORK;
    if (own->truth)
        return literals_truth(literals, literal) > 0 ? 0 : HUGE_VAL;
    if (own->kind == PROPOSITION_AT_LEAST) {
        double excess = literals->simplex->variables[own->variable].value - (double)own->threshold;
        double distance = literal & 1 ? excess + 1 : -excess;
        return distance > SIMPLEX_TOLERANCE ? distance : 0;
    }
    if (literal & 1)
        return 0; /* a gate that is false demands nothing */
    double whole = own->kind == PROPOSITION_ALL ? 0 : HUGE_VAL;
    for (uint32_t i = 0; i < own->operands->count; i++) {
        double part = literals_distance(literals, own->operands->literals[i]);
        whole = own->kind == PROPOSITION_ALL ? whole + part : MIN(whole, part);
        if (whole == (own->kind == PROPOSITION_ALL ? HUGE_VAL : 0))
            break;
    }
    return whole;
}
