#include "search/linear/refiner.h"

#include "search/linear/integers.h"

enum {
    LEAST_TURN = UNLESS_HASTY(200000, 100),
    TURN_PER_NODE = UNLESS_HASTY(300, 0),
    MOST_WEAK_BRANCHINGS = 50,
};

void refiner_init(Refiner *refiner, const Net *net, Budget *budget)
{
    *refiner = (Refiner){net, .quota = {{.budget = budget}, .limit = UNLIMITED_WORK}};
    refiner->siphons = siphons_new(net, &refiner->quota);
    refiner->is_dead = siphons_find_dead(refiner->siphons);
    refiner->is_probed = g_new0(bool, net->transition_count);
    refiner->weak = encoding_new(net, net->invariants ? net->invariants : &(Invariants){0},
                                 refiner->is_dead, &refiner->quota);
}

void refiner_clear(Refiner *refiner)
{
    budget_count(refiner->quota.meter.budget, refiner->quota.meter.work, 0);
    encoding_free(refiner->weak);
    g_clear_pointer(&refiner->full, encoding_free);
    siphons_free(refiner->siphons);
    g_free(refiner->is_dead);
    g_free(refiner->is_probed);
}

static bool sharpen(Refiner *refiner, Encoding *encoding)
{
    bool is_full = encoding == refiner->full;
    bool may_probe = is_full && UNLESS_HASTY(encoding->refutations > 0, true);
    if (may_probe && refiner_probe(refiner))
        return true;
    if (siphons_refute(refiner->siphons, encoding)) {
        encoding->refutations++;
        return true;
    }
    return (is_full || encoding->branchings < MOST_WEAK_BRANCHINGS) && integers_branch(encoding);
}

/* It can go on after UNDECIDED. */
static Feasibility refine(Refiner *refiner, Encoding *encoding)
{
    Feasibility feasibility;
    do
        feasibility = cases_solve(encoding->cases);
    while (feasibility == FEASIBLE && sharpen(refiner, encoding));
    return feasibility;
}

Feasibility refiner_resume(Refiner *refiner)
{
    return refine(refiner, refiner->full);
}

bool refiner_probe(Refiner *refiner)
{
    const Net *net = refiner->net;
    Cases *cases = refiner->full->cases;
    bool has_ruled_out = false;
    quota_count(&refiner->quota, 2 * (uint64_t)net->transition_count);
    for (uint32_t t = 0; t < net->transition_count && !refiner->is_weak_busy; t++) {
        const NetTransition *transition = &net->transitions[t];
        if (refiner->is_probed[t] || encoding_firings(refiner->full, t) <= SIMPLEX_TOLERANCE ||
            transition->inputs.count + transition->inhibitors.count < 2)
            continue;
        encoding_ask_enabled(refiner->weak, t);
        if (refine(refiner, refiner->weak) == INFEASIBLE) {
            refiner->is_dead[t] = has_ruled_out = true;
            cases_demand(cases,
                         &(Literal){literals_at_least(&cases->literals, (Multiple){t, -1}, 0)}, 1);
        }
        if (!quota_count(&refiner->quota, 0))
            break;
        refiner->is_probed[t] = true;
    }
    return has_ruled_out;
}

static void ask_in_full(Refiner *refiner, const Predicate *predicate, uint32_t longest)
{
    if (!refiner->full)
        refiner->full = encoding_new(refiner->net, NULL, refiner->is_dead, &refiner->quota);
    Encoding *full = refiner->full;
    encoding_ask(full, predicate);
    if (longest == ANY_LENGTH)
        return;
    for (uint32_t t = 0; t < refiner->net->transition_count; t++)
        encoding_add_firings(full, t, -1);
    cases_demand(full->cases, &(Literal){encoding_at_least(full, -(int64_t)longest)}, 1);
}

/* Refines for at most `effort` of the quota, and says whether only that has stopped it. */
static bool take_turn(Refiner *refiner, Encoding *encoding, uint64_t effort,
                      Feasibility *feasibility)
{
    Quota *quota = &refiner->quota;
    uint64_t limit = quota->limit;
    quota_fill(quota, effort);
    quota->limit = MIN(limit, quota->limit);
    /* An encoding that was made while the budget ran out is not whole. */
    *feasibility = budget_spent(quota->meter.budget) ? UNDECIDED : refine(refiner, encoding);
    bool is_paused = *feasibility == UNDECIDED && quota->spent > quota->limit;
    quota->limit = limit;
    return is_paused && quota_count(quota, 0);
}

/* The two forms take turns, for either may be much the quicker. */
Feasibility refiner_ask(Refiner *refiner, const Predicate *predicate, uint32_t longest,
                        uint64_t effort)
{
    const Net *net = refiner->net;
    quota_fill(&refiner->quota, effort);
    uint64_t turn =
        LEAST_TURN + TURN_PER_NODE * (uint64_t)(net->place_count + net->transition_count);
    Feasibility feasibility = UNDECIDED;
    refiner->is_weak_busy = longest == ANY_LENGTH;
    if (refiner->is_weak_busy)
        encoding_ask(refiner->weak, predicate);
    for (bool is_first = true;; is_first = false, turn += turn / 2) {
        if (refiner->is_weak_busy)
            refiner->is_weak_busy = take_turn(refiner, refiner->weak, turn, &feasibility);
        if (feasibility == INFEASIBLE)
            return INFEASIBLE;
        if (!quota_count(&refiner->quota, 0))
            return UNDECIDED;
        if (is_first)
            ask_in_full(refiner, predicate, longest);
        if (!take_turn(refiner, refiner->full, refiner->is_weak_busy ? turn : UNLIMITED_WORK,
                       &feasibility))
            return feasibility;
    }
}
