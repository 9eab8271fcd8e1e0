#include "search/linear/cases.h"

#include "base/haste.h"

#include <math.h>

enum {
    VISIT_WORK = 8,
    CLAUSE_WORK = 100,
    LOOKAHEAD = 200, /* demands that are checked for a better one than the first that is broken */
    RESTART_UNIT = UNLESS_HASTY(100, 2),
    KEPT_CLAUSES = UNLESS_HASTY(2000, 2),
    SHORT_CLAUSE = 4,
};

#define ACTIVITY_GROWTH 1.05
#define ACTIVITY_LIMIT 1e100

Cases *cases_new(Simplex *simplex)
{
    Cases *cases = g_new(Cases, 1);
    *cases = (Cases){.arena = arena_new(),
                     .demands = g_ptr_array_new(),
                     .learned = g_ptr_array_new(),
                     .conflict = g_array_new(FALSE, FALSE, sizeof(Literal)),
                     .lesson = g_array_new(FALSE, FALSE, sizeof(Literal)),
                     .next_restart = RESTART_UNIT,
                     .bump = 1};
    literals_init(&cases->literals, simplex);
    return cases;
}

void cases_free(Cases *cases)
{
    literals_clear(&cases->literals);
    arena_free(cases->arena);
    g_ptr_array_unref(cases->demands);
    g_ptr_array_set_free_func(cases->learned, g_free);
    g_ptr_array_unref(cases->learned);
    g_array_unref(cases->conflict);
    g_array_unref(cases->lesson);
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

static void watch(Cases *cases, LiteralList *clause, Literal literal)
{
    GPtrArray **watchers = &proposition(cases, literal)->watchers[literal & 1];
    if (!*watchers)
        *watchers = g_ptr_array_new();
    g_ptr_array_add(*watchers, clause);
}

static void swap(LiteralList *clause, uint32_t i, uint32_t j)
{
    Literal literal = clause->literals[i];
    clause->literals[i] = clause->literals[j];
    clause->literals[j] = literal;
}

/* Watches the two literals that are last to be false. Watching only saves time: a demand that is
 * broken is found without it. */
static void attach(Cases *cases, LiteralList *clause)
{
    cases->literals.work += CLAUSE_WORK + VISIT_WORK * (uint64_t)clause->count;
    for (uint32_t slot = 0; slot < 2 && clause->count >= 2; slot++) {
        for (uint32_t i = slot + 1; i < clause->count && truth(cases, clause->literals[slot]) < 0;
             i++)
            if (truth(cases, clause->literals[i]) >= 0 ||
                proposition(cases, clause->literals[i])->level >
                    proposition(cases, clause->literals[slot])->level)
                swap(clause, slot, i);
        watch(cases, clause, clause->literals[slot]);
    }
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
    attach(cases, clause);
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
        attach(cases, make_list(cases, literal_not(gate), &list->literals[i], 1, LITERAL_FALSE));
    return gate;
}

static bool fail(Cases *cases, const Literal *literals, uint32_t count)
{
    g_array_set_size(cases->conflict, 0);
    g_array_append_vals(cases->conflict, literals, count);
    return false;
}

/* These give false with a conflict. */
static bool visit_watchers(Cases *cases, Literal falsified)
{
    GPtrArray *watchers = proposition(cases, falsified)->watchers[falsified & 1];
    for (uint32_t w = watchers ? watchers->len : 0; w-- > 0;) {
        LiteralList *clause = watchers->pdata[w];
        cases->literals.work += VISIT_WORK;
        if (clause->literals[0] == falsified)
            swap(clause, 0, 1);
        if (truth(cases, clause->literals[0]) > 0)
            continue;
        uint32_t i = 2;
        while (i < clause->count && truth(cases, clause->literals[i]) < 0)
            i++;
        cases->literals.work += 2 * (uint64_t)i;
        if (i < clause->count) {
            swap(clause, 1, i);
            watch(cases, clause, clause->literals[1]);
            watchers->pdata[w] = watchers->pdata[--watchers->len];
        } else if (truth(cases, clause->literals[0]) == 0) {
            literals_imply(&cases->literals, clause->literals[0], clause);
        } else {
            return fail(cases, clause->literals, clause->count);
        }
    }
    return true;
}

static bool propagate(Cases *cases)
{
    Literals *literals = &cases->literals;
    while (literals->applied < literals->trail->len) {
        Literal literal = g_array_index(literals->trail, Literal, literals->applied);
        Literal contrary = literals_apply_next(literals);
        if (contrary != LITERAL_TRUE)
            return fail(cases, (Literal[]){literal_not(literal), literal_not(contrary)}, 2);
        if (!visit_watchers(cases, literal_not(literal)))
            return false;
    }
    return true;
}

static void explain_infeasibility(Cases *cases)
{
    g_array_set_size(cases->conflict, 0);
    FOR_EACH_ENTRY (entry, &cases->literals.simplex->relation) {
        Literal bound = literals_source(&cases->literals, entry->index, entry->value > 0);
        if (bound != LITERAL_TRUE)
            g_array_append_val(cases->conflict, (Literal){literal_not(bound)});
    }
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
    return open <= 1 ? INFINITY : most;
}

static const LiteralList *find_broken(Cases *cases)
{
    const LiteralList *best = NULL;
    double most = -1;
    uint32_t count = cases->demands->len, at = cases->next_demand;
    for (uint32_t i = 0, end = count; i < end && most < INFINITY; i++, at++) {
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
    double most = -1, nearest = INFINITY;
    uint32_t open = 0;
    for (uint32_t i = 0; i < clause->count; i++) {
        Literal literal = clause->literals[i];
        if (truth(cases, literal))
            continue;
        open++;
        double distance = literals_distance(&cases->literals, literal);
        double merit = distance == 0 ? INFINITY : proposition(cases, literal)->activity;
        if (merit > most || (merit == most && distance < nearest)) {
            best = literal;
            most = merit;
            nearest = distance;
        }
    }
    if (open == 0)
        return fail(cases, clause->literals, clause->count);
    if (open == 1)
        literals_imply(&cases->literals, best, clause);
    else
        literals_decide(&cases->literals, best);
    return true;
}

/* Takes false literals into the lesson, but only marks and counts those of the present level. */
static uint32_t blame(Cases *cases, const Literal *literals, uint32_t count)
{
    uint32_t recent = 0;
    for (uint32_t i = 0; i < count; i++) {
        Proposition *own = proposition(cases, literals[i]);
        if (own->marks || own->level == 0)
            continue;
        own->marks = 1;
        own->activity += cases->bump;
        if (own->level == cases->literals.decisions->len)
            recent++;
        else
            g_array_append_val(cases->lesson, literals[i]);
    }
    cases->literals.work += VISIT_WORK * (uint64_t)count;
    return recent;
}

/* Resolves the conflict until one literal of the present level is left, and gives that. */
static Literal analyse(Cases *cases)
{
    const GArray *trail = cases->literals.trail;
    g_array_set_size(cases->lesson, 0);
    uint32_t recent = blame(cases, (Literal *)cases->conflict->data, cases->conflict->len);
    for (uint32_t at = trail->len - 1;; at--) {
        Literal literal = g_array_index(trail, Literal, at);
        Proposition *own = proposition(cases, literal);
        if (own->marks && --recent == 0) {
            own->marks = 0;
            return literal_not(literal);
        }
        if (own->marks)
            recent += own->reason ? blame(cases, own->reason->literals, own->reason->count)
                                  : blame(cases, &(Literal){literal_not(own->cause)}, 1);
        own->marks = 0;
    }
}

static uint32_t highest_level(const Cases *cases, const GArray *literals)
{
    uint32_t level = 0;
    for (uint32_t i = 0; i < literals->len; i++)
        level = MAX(level, proposition(cases, g_array_index(literals, Literal, i))->level);
    return level;
}

static void age_activities(Cases *cases)
{
    cases->bump *= ACTIVITY_GROWTH;
    if (cases->bump < ACTIVITY_LIMIT)
        return;
    cases->bump /= ACTIVITY_LIMIT;
    for (uint32_t p = 0; p < cases->literals.propositions->len; p++)
        proposition(cases, 2 * p)->activity /= ACTIVITY_LIMIT;
}

/* False if the conflict depends on no decision. */
static bool learn(Cases *cases)
{
    uint32_t level = highest_level(cases, cases->conflict);
    if (level == 0)
        return false;
    literals_backtrack(&cases->literals, level);
    Literal asserted = analyse(cases);
    const GArray *lesson = cases->lesson;
    LiteralList *clause = g_malloc(sizeof(LiteralList) + (lesson->len + 1) * sizeof(Literal));
    clause->count = lesson->len + 1;
    clause->literals[0] = asserted;
    for (uint32_t i = 0; i < lesson->len; i++) {
        clause->literals[i + 1] = g_array_index(lesson, Literal, i);
        proposition(cases, clause->literals[i + 1])->marks = 0;
    }
    literals_backtrack(&cases->literals, highest_level(cases, lesson));
    g_ptr_array_add(cases->learned, clause);
    attach(cases, clause);
    literals_imply(&cases->literals, asserted, clause);
    age_activities(cases);
    cases->conflicts++;
    return true;
}

/* Drops the older half of the long clauses. No reason is read at level 0, where this runs. */
static void forget(Cases *cases)
{
    GPtrArray *learned = cases->learned;
    g_autoptr(GPtrArray) dropped = g_ptr_array_new_with_free_func(g_free);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < learned->len; i++) {
        LiteralList *clause = learned->pdata[i];
        if (i < learned->len / 2 && clause->count > SHORT_CLAUSE) {
            clause->count = 0;
            g_ptr_array_add(dropped, clause);
        } else {
            learned->pdata[kept++] = clause;
        }
    }
    g_ptr_array_set_size(learned, (int)kept);
    for (Literal literal = 0; literal < 2 * cases->literals.propositions->len; literal++) {
        GPtrArray *watchers = proposition(cases, literal)->watchers[literal & 1];
        cases->literals.work += VISIT_WORK * (uint64_t)(watchers ? watchers->len + 1 : 1);
        for (uint32_t w = watchers ? watchers->len : 0; w-- > 0;)
            if (((LiteralList *)watchers->pdata[w])->count == 0)
                g_ptr_array_remove_index_fast(watchers, w);
    }
}

/* The gaps between restarts follow the ruler sequence 1 2 1 4 1 2 1 8. */
static void restart(Cases *cases)
{
    literals_backtrack(&cases->literals, 0);
    cases->restarts++;
    cases->next_restart = cases->conflicts + RESTART_UNIT * (cases->restarts & -cases->restarts);
    if (cases->learned->len > KEPT_CLAUSES + 10 * cases->restarts)
        forget(cases);
}

Feasibility cases_solve(Cases *cases)
{
    Literals *literals = &cases->literals;
    for (;;) {
        bool is_consistent = propagate(cases);
        bool may_go_on = quota_count(literals->simplex->quota, literals->work);
        literals->work = 0;
        if (is_consistent) {
            Feasibility feasibility = simplex_solve(literals->simplex);
            if (feasibility == UNDECIDED)
                return UNDECIDED;
            const LiteralList *broken = feasibility == FEASIBLE ? find_broken(cases) : NULL;
            if (feasibility == INFEASIBLE)
                explain_infeasibility(cases);
            else if (!broken)
                return FEASIBLE;
            else if (split(cases, broken))
                continue;
        }
        if (!learn(cases))
            return INFEASIBLE;
        if (!may_go_on)
            return UNDECIDED;
        if (cases->conflicts >= cases->next_restart)
            restart(cases);
    }
}
