#include "search/linear/cases.h"

#include <math.h>

enum {
    LOOKAHEAD = 200, /* demands that are checked for a better one than the first that is broken */
};

Cases *cases_new(Simplex *simplex)
{
    Cases *cases = g_new(Cases, 1);
    *cases = (Cases){.arena = arena_new(), .demands = g_ptr_array_new()};
    literals_init(&cases->literals, simplex);
    learner_init(&cases->learner, &cases->literals);
    return cases;
}

void cases_free(Cases *cases)
{
    learner_clear(&cases->learner);
    literals_clear(&cases->literals);
    arena_free(cases->arena);
    g_ptr_array_unref(cases->demands);
    g_free(cases);
}

static Proposition *proposition(const Cases *cases, Literal literal)
{
    return literals_proposition(&cases->literals, literal);
}

static int truth(const Cases *cases, Literal literal)
{
    return literals_truth(&cases->literals, literal);
}

/* `first` and then `rest`, without repeats or `neutral`; NULL if its opposite is among them. */
static LiteralList *make_list(Cases *cases, Literal first, const Literal *rest, uint32_t count,
                              Literal neutral)
{
    LiteralList *list =
        arena_alloc(cases->arena, sizeof(LiteralList) + (count + 1) * sizeof(Literal));
    bool is_absorbed = false;
    for (uint32_t i = 0; i <= count; i++) {
        Literal literal = i ? rest[i - 1] : first;
        is_absorbed |= literal == literal_not(neutral);
        if (literal != neutral && !(proposition(cases, literal)->marks & (1 << (literal & 1))))
            list->literals[list->count++] = literal;
        proposition(cases, literal)->marks |= 1 << (literal & 1);
    }
    proposition(cases, neutral)->marks = 0;
    for (uint32_t i = 0; i < list->count; i++)
        proposition(cases, list->literals[i])->marks = 0;
    return is_absorbed ? NULL : list;
}

static void demand(Cases *cases, Literal first, const Literal *rest, uint32_t count)
{
    LiteralList *clause = make_list(cases, first, rest, count, LITERAL_FALSE);
    if (!clause)
        return;
    learner_attach(&cases->learner, clause);
    cases->next_demand = cases->demands->len;
    g_ptr_array_add(cases->demands, clause);
    if (clause->count == 1 && cases->literals.decisions->len == 0 &&
        truth(cases, clause->literals[0]) == 0)
        literals_imply(&cases->literals, clause->literals[0], clause);
}

void cases_demand(Cases *cases, const Literal *literals, uint32_t count)
{
    demand(cases, LITERAL_FALSE, literals, count);
}

Literal cases_join(Cases *cases, PropositionKind kind, const Literal *operands, uint32_t count)
{
    Literal neutral = kind == PROPOSITION_ALL ? LITERAL_TRUE : LITERAL_FALSE;
    const LiteralList *list = make_list(cases, neutral, operands, count, neutral);
    if (!list || list->count <= 1)
        return !list ? literal_not(neutral) : list->count ? list->literals[0] : neutral;
    Literal gate = literals_gate(&cases->literals, kind, list);
    if (kind == PROPOSITION_ANY)
        demand(cases, literal_not(gate), list->literals, list->count);
    /* The gate is open, so these are sure to be visited when it is not, and need no checking. */
    for (uint32_t i = 0; kind == PROPOSITION_ALL && i < list->count; i++)
        learner_attach(&cases->learner,
                       make_list(cases, literal_not(gate), &list->literals[i], 1, LITERAL_FALSE));
    return gate;
}

/* The activity of its most active open literal, or -1 if the solution meets the clause. An open
 * gate counts as false, for only deciding it brings its own clauses into force. */
static double urgency(Cases *cases, const LiteralList *clause)
{
    double most = 0;
    uint32_t open = 0;
    for (uint32_t i = 0; i < clause->count; i++) {
        Literal literal = clause->literals[i];
        const Proposition *own = proposition(cases, literal);
        bool is_open_gate = !own->truth && own->kind != PROPOSITION_AT_LEAST && !(literal & 1);
        if (!is_open_gate && literals_distance(&cases->literals, literal) == 0)
            return -1;
        open += !own->truth;
        most = own->truth ? most : MAX(most, own->activity);
    }
    return open <= 1 ? HUGE_VAL : most;
}

static const LiteralList *find_broken(Cases *cases)
{
    const LiteralList *best = NULL;
    double most = -1;
    uint32_t count = cases->demands->len, at = cases->next_demand;
    for (uint32_t i = 0, end = count; i < end && most < HUGE_VAL; i++, at++) {
        at = at < count ? at : 0;
        double own = urgency(cases, cases->demands->pdata[at]);
        if (own <= most)
            continue;
        if (!best) {
            end = MIN(count, i + LOOKAHEAD);
            cases->next_demand = at;
        }
        best = cases->demands->pdata[at];
        most = own;
    }
    return best;
}

/* Takes a literal that already holds, or else the most active one, or else the nearest. */
static bool split(Cases *cases, const LiteralList *clause)
{
    Literal best = LITERAL_FALSE;
    double most = -1, nearest = HUGE_VAL;
    uint32_t open = 0;
    for (uint32_t i = 0; i < clause->count; i++) {
        Literal literal = clause->literals[i];
        if (truth(cases, literal))
            continue;
        open++;
        double distance = literals_distance(&cases->literals, literal);
        double merit = distance == 0 ? HUGE_VAL : proposition(cases, literal)->activity;
        if (merit > most || (merit == most && distance < nearest)) {
            best = literal;
            most = merit;
            nearest = distance;
        }
    }
    if (open == 0)
        return learner_fail(&cases->learner, clause->literals, clause->count);
    if (open == 1)
        literals_imply(&cases->literals, best, clause);
    else
        literals_decide(&cases->literals, best);
    return true;
}

Feasibility cases_solve(Cases *cases)
{
    Literals *literals = &cases->literals;
    for (;;) {
        bool is_consistent = learner_propagate(&cases->learner);
        bool may_go_on = quota_count(literals->simplex->quota, literals->work);
        literals->work = 0;
        if (is_consistent) {
            Feasibility feasibility = simplex_solve(literals->simplex);
            if (feasibility == UNDECIDED)
                return UNDECIDED;
            const LiteralList *broken = feasibility == FEASIBLE ? find_broken(cases) : NULL;
            if (feasibility == INFEASIBLE)
                learner_explain_simplex(&cases->learner);
            else if (!broken)
                return FEASIBLE;
            else if (split(cases, broken))
                continue;
        }
        if (!learner_learn(&cases->learner))
            return INFEASIBLE;
        if (!may_go_on)
            return UNDECIDED;
    }
}
