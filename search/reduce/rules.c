#include "search/reduce/rules.h"

#include "search/reduce/interest.h"

enum {
    WORK_OF_LOOK = 6,
    LEAST_WORK = 1 << 20,
    WORK_PER_SIZE = 400,
    SIZE_PER_GAIN = 256, /* a round that removes a smaller part is the last */
};

enum {
    BUT_LIVENESS = KEEPS_ALL & ~KEEPS_LIVENESS,
    BUT_LENGTHS = KEEPS_ALL & ~KEEPS_LENGTHS,
};

const NetRule net_rules[] = {
    {"unreachable transitions", BUT_LIVENESS, .at_net = remove_unreachable},
    {"irrelevant transitions", KEEPS_GOAL | KEEPS_LENGTHS, .at_net = remove_irrelevant},
    {"terminating part", KEEPS_DEADLOCK, .at_net = remove_terminating},
    {"free cycle", KEEPS_GOAL | KEEPS_DEADLOCK, .at_net = fuse_free_cycles},

    {"dead transition", BUT_LIVENESS, .at_place = remove_dead_neighbours},
    {"idle guard", KEEPS_ALL, .at_place = remove_idle_guards},
    {"constant place", KEEPS_ALL, .at_place = remove_constant_place},
    {"sink place", BUT_LIVENESS, .at_place = remove_sink_place},
    {"twin place", KEEPS_ALL, .at_place = remove_twin_place},
    {"dominated place", BUT_LIVENESS, .at_place = remove_dominated_place},
    {"post-agglomeration", BUT_LENGTHS, .at_place = agglomerate_series},
    {"post-agglomeration with choice", BUT_LENGTHS & ~KEEPS_BRANCHING,
     .at_place = agglomerate_choice},
    {"pre-agglomeration", BUT_LENGTHS, .at_place = agglomerate_before},
    {"free agglomeration", KEEPS_GOAL, .at_place = agglomerate_freely},

    {"covered loop", KEEPS_GOAL | KEEPS_LENGTHS | KEEPS_LIVENESS,
     .at_transition = remove_covered_loop},
    {"twin transition", KEEPS_ALL, .at_transition = remove_twin_transition},
    {"dominated transition", BUT_LIVENESS, .at_transition = remove_dominated_transition},
    {"perpetual transition", KEEPS_DEADLOCK | KEEPS_LENGTHS, .at_transition = refute_deadlock},
};

const uint32_t net_rule_count = G_N_ELEMENTS(net_rules);

typedef struct {
    Draft *draft;
    uint32_t *counts;
    bool has_changed;
    uint64_t most_work;
} Driver;

static bool may_go_on(Driver *driver)
{
    return draft_count(driver->draft, WORK_OF_LOOK) && driver->draft->work <= driver->most_work;
}

static bool is_allowed(const Draft *draft, const NetRule *rule)
{
    return (rule->keeps & draft->keeps) == draft->keeps;
}

static void count(Driver *driver, uint32_t rule, bool has_applied)
{
    driver->counts[rule] += has_applied;
    driver->has_changed |= has_applied;
}

static void look_at(Driver *driver, DraftNode *node)
{
    Draft *draft = driver->draft;
    uint32_t changes = node->changes;
    for (uint32_t r = 0; r < net_rule_count && !node->is_gone; r++) {
        const NetRule *rule = &net_rules[r];
        if (!is_allowed(draft, rule))
            continue;
        if (node->is_place && rule->at_place)
            count(driver, r, rule->at_place(draft, (DraftPlace *)node));
        if (!node->is_place && rule->at_transition)
            count(driver, r, rule->at_transition(draft, (DraftTransition *)node));
    }
    node->changes -= changes;
    /* What a transition now is decides the rules at its places. */
    if (!node->is_place)
        FOR_LINKS_OF_TRANSITION (draft, link, (DraftTransition *)node)
            draft_touch(draft, &link->place->node);
}

static void run_round(Driver *driver)
{
    Draft *draft = driver->draft;
    for (uint32_t r = 0; r < net_rule_count && may_go_on(driver); r++)
        if (net_rules[r].at_net && is_allowed(draft, &net_rules[r]))
            count(driver, r, net_rules[r].at_net(draft));
    FOR_EACH_TRANSITION (draft, transition)
        if (transition->node.changes > 0)
            draft_schedule(draft, &transition->node);
    FOR_EACH_PLACE (draft, place)
        draft_schedule(draft, &place->node);
    for (DraftNode *node; may_go_on(driver) && (node = draft_next_due(draft));)
        look_at(driver, node);
}

static bool has_kind(const Predicate *predicate, PredicateKind kind)
{
    for (uint32_t i = 0; i < predicate->count; i++)
        if (has_kind(predicate->operands[i], kind))
            return true;
    return predicate->kind == kind;
}

/* A deadlock among other atoms needs the whole graph of markings. */
static Keeps needed_by(const Predicate *goal)
{
    if (!goal)
        return 0;
    if (goal->kind == PREDICATE_DEADLOCK)
        return KEEPS_DEADLOCK;
    bool is_mixed = has_kind(goal, PREDICATE_DEADLOCK) || has_kind(goal, PREDICATE_NO_DEADLOCK);
    return is_mixed ? BUT_LIVENESS : KEEPS_GOAL;
}

bool rules_apply(Draft *draft, Keeps asked, uint32_t *counts)
{
    Driver driver = {draft, counts, interest_refresh(draft),
                     LEAST_WORK + WORK_PER_SIZE * draft->size};
    for (bool is_gaining = true; is_gaining && may_go_on(&driver);) {
        uint64_t size = draft->size;
        draft->keeps = asked | needed_by(draft->goal);
        run_round(&driver);
        is_gaining = interest_refresh(draft) || draft->size + size / SIZE_PER_GAIN < size ||
                     draft->keeps != (asked | needed_by(draft->goal));
        driver.has_changed |= is_gaining;
    }
    return driver.has_changed;
}
