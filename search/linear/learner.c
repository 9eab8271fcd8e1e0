#include "search/linear/learner.h"

enum {
    VISIT_WORK = 8,
    CLAUSE_WORK = 100,
    RESTART_UNIT = UNLESS_HASTY(100, 2),
    KEPT_CLAUSES = UNLESS_HASTY(2000, 2),
    SHORT_CLAUSE = 4,
};

#define ACTIVITY_GROWTH 1.05
#define ACTIVITY_LIMIT 1e100

void learner_init(Learner *learner, Literals *literals)
{
    *learner = (Learner){literals,
                         .learned = g_ptr_array_new(),
                         .conflict = g_array_new(FALSE, FALSE, sizeof(Literal)),
                         .lesson = g_array_new(FALSE, FALSE, sizeof(Literal)),
                         .next_restart = RESTART_UNIT,
                         .bump = 1};
}

void learner_clear(Learner *learner)
{
    g_ptr_array_set_free_func(learner->learned, g_free);
    g_ptr_array_unref(learner->learned);
    g_array_unref(learner->conflict);
    g_array_unref(learner->lesson);
}

static Proposition *proposition(const Learner *learner, Literal literal)
{
    return literals_proposition(learner->literals, literal);
}

static int truth(const Learner *learner, Literal literal)
{
    return literals_truth(learner->literals, literal);
}

static void watch(Learner *learner, LiteralList *clause, Literal literal)
{
    GPtrArray **watchers = &proposition(learner, literal)->watchers[literal & 1];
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

/* Watches the two literals that are last to be false. */
void learner_attach(Learner *learner, LiteralList *clause)
{
    learner->literals->work += CLAUSE_WORK + VISIT_WORK * (uint64_t)clause->count;
    for (uint32_t slot = 0; slot < 2 && clause->count >= 2; slot++) {
        for (uint32_t i = slot + 1; i < clause->count && truth(learner, clause->literals[slot]) < 0;
             i++)
            if (truth(learner, clause->literals[i]) >= 0 ||
                proposition(learner, clause->literals[i])->level >
                    proposition(learner, clause->literals[slot])->level)
                swap(clause, slot, i);
        watch(learner, clause, clause->literals[slot]);
    }
}

bool learner_fail(Learner *learner, const Literal *literals, uint32_t count)
{
    g_array_set_size(learner->conflict, 0);
    g_array_append_vals(learner->conflict, literals, count);
    return false;
}

static bool visit_watchers(Learner *learner, Literal falsified)
{
    GPtrArray *watchers = proposition(learner, falsified)->watchers[falsified & 1];
    for (uint32_t w = watchers ? watchers->len : 0; w-- > 0;) {
        LiteralList *clause = watchers->pdata[w];
        learner->literals->work += VISIT_WORK;
        if (clause->literals[0] == falsified)
            swap(clause, 0, 1);
        if (truth(learner, clause->literals[0]) > 0)
            continue;
        uint32_t i = 2;
        while (i < clause->count && truth(learner, clause->literals[i]) < 0)
            i++;
        learner->literals->work += 2 * (uint64_t)i;
        if (i < clause->count) {
            swap(clause, 1, i);
            watch(learner, clause, clause->literals[1]);
            watchers->pdata[w] = watchers->pdata[--watchers->len];
        } else if (truth(learner, clause->literals[0]) == 0) {
            literals_imply(learner->literals, clause->literals[0], clause);
        } else {
            return learner_fail(learner, clause->literals, clause->count);
        }
    }
    return true;
}

bool learner_propagate(Learner *learner)
{
    Literals *literals = learner->literals;
    while (literals->applied < literals->trail->len) {
        Literal literal = g_array_index(literals->trail, Literal, literals->applied);
        Literal contrary = literals_apply_next(literals);
        if (contrary != LITERAL_NONE)
            return learner_fail(learner, (Literal[]){literal_not(literal), literal_not(contrary)},
                                2);
        if (!visit_watchers(learner, literal_not(literal)))
            return false;
    }
    return true;
}

void learner_explain_simplex(Learner *learner)
{
    g_array_set_size(learner->conflict, 0);
    FOR_EACH_ENTRY (entry, &learner->literals->simplex->relation) {
        Literal bound = literals_source(learner->literals, entry->index, entry->value > 0);
        if (bound != LITERAL_TRUE)
            g_array_append_val(learner->conflict, (Literal){literal_not(bound)});
    }
}

/* Takes false literals into the lesson, but only marks and counts those of the present level. */
static uint32_t blame(Learner *learner, const Literal *literals, uint32_t count)
{
    uint32_t recent = 0;
    for (uint32_t i = 0; i < count; i++) {
        Proposition *own = proposition(learner, literals[i]);
        if (own->marks || own->level == 0)
            continue;
        own->marks = 1;
        own->activity += learner->bump;
        if (own->level == learner->literals->decisions->len)
            recent++;
        else
            g_array_append_val(learner->lesson, literals[i]);
    }
    learner->literals->work += VISIT_WORK * (uint64_t)count;
    return recent;
}

/* Resolves the conflict until one literal of the present level is left, and gives that. */
static Literal analyse(Learner *learner)
{
    const GArray *trail = learner->literals->trail;
    g_array_set_size(learner->lesson, 0);
    uint32_t recent = blame(learner, (Literal *)learner->conflict->data, learner->conflict->len);
    for (uint32_t at = trail->len - 1;; at--) {
        Literal literal = g_array_index(trail, Literal, at);
        Proposition *own = proposition(learner, literal);
        if (own->marks && --recent == 0) {
            own->marks = 0;
            return literal_not(literal);
        }
        if (own->marks)
            recent += own->reason ? blame(learner, own->reason->literals, own->reason->count)
                                  : blame(learner, &(Literal){literal_not(own->cause)}, 1);
        own->marks = 0;
    }
}

static uint32_t highest_level(const Learner *learner, const GArray *literals)
{
    uint32_t level = 0;
    for (uint32_t i = 0; i < literals->len; i++)
        level = MAX(level, proposition(learner, g_array_index(literals, Literal, i))->level);
    return level;
}

static void age_activities(Learner *learner)
{
    learner->bump *= ACTIVITY_GROWTH;
    if (learner->bump < ACTIVITY_LIMIT)
        return;
    learner->bump /= ACTIVITY_LIMIT;
    for (uint32_t p = 0; p < learner->literals->propositions->len; p++)
        proposition(learner, 2 * p)->activity /= ACTIVITY_LIMIT;
}

/* Drops the older half of the long clauses. No reason is read at level 0, where this runs. */
static void forget(Learner *learner)
{
    GPtrArray *learned = learner->learned;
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
    for (Literal literal = 0; literal < 2 * learner->literals->propositions->len; literal++) {
        GPtrArray *watchers = proposition(learner, literal)->watchers[literal & 1];
        learner->literals->work += VISIT_WORK * (uint64_t)(watchers ? watchers->len + 1 : 1);
        for (uint32_t w = watchers ? watchers->len : 0; w-- > 0;)
            if (((LiteralList *)watchers->pdata[w])->count == 0)
                g_ptr_array_remove_index_fast(watchers, w);
    }
}

/* The gaps between restarts follow the ruler sequence 1 2 1 4 1 2 1 8. */
static void restart(Learner *learner)
{
    literals_backtrack(learner->literals, 0);
    learner->restarts++;
    learner->next_restart =
        learner->conflicts + RESTART_UNIT * (learner->restarts & -learner->restarts);
    if (learner->learned->len > KEPT_CLAUSES + 10 * learner->restarts)
        forget(learner);
}

bool learner_learn(Learner *learner)
{
    uint32_t level = highest_level(learner, learner->conflict);
    if (level == 0)
        return false;
    literals_backtrack(learner->literals, level);
    Literal asserted = analyse(learner);
    const GArray *lesson = learner->lesson;
    LiteralList *clause = g_malloc(sizeof(LiteralList) + (lesson->len + 1) * sizeof(Literal));
    clause->count = lesson->len + 1;
    clause->literals[0] = asserted;
    for (uint32_t i = 0; i < lesson->len; i++) {
        clause->literals[i + 1] = g_array_index(lesson, Literal, i);
        proposition(learner, clause->literals[i + 1])->marks = 0;
    }
    literals_backtrack(learner->literals, highest_level(learner, lesson));
    g_ptr_array_add(learner->learned, clause);
    learner_attach(learner, clause);
    literals_imply(learner->literals, asserted, clause);
    age_activities(learner);
    if (++learner->conflicts >= learner->next_restart)
        restart(learner);
    return true;
}
