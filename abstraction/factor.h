/* A factor is one component of the abstraction: an explicit graph over shared labels.
 *
 * Labels with the same arcs form a group. A factor is settled once `factor_quotient` has made it:
 * then every state is reachable and can reach an error, `distances` is current, no two groups have
 * the same arcs, and none is a mere loop on every state. */
#pragma once

#include "abstraction/estimate.h"
#include "abstraction/label.h"
#include "base/budget.h"

enum {
    NO_STATE = -1,
};

typedef struct {
    uint32_t group, target;
} Arc;

typedef struct {
    LabelKind kind;
    uint32_t first_label, label_count; /* in the factor's `labels`; some may have retired since */
    uint64_t key;                      /* unique among the groups of enrolled factors */
} Group;

typedef struct Factor {
    uint32_t state_count;
    bool *is_initial;
    uint32_t *first_arc; /* by state, and one more */
    Arc *arcs;
    Group *groups;
    uint32_t group_count;
    uint32_t *labels;
    uint32_t label_count;

    /* The steps to a state that allows one of the goal labels that the factor mentions. If it
     * mentions only some, any state may be an error: then the distances merely guide shrinking, and
     * the states that can reach none of those labels lie one beyond the farthest that can. */
    uint32_t *distances;
    bool sees_whole_goal;

    /* Made with `distances`: only the steps, and each arc's `target` is the state that it left. */
    struct Factor *reverse;
} Factor;

/* States, with room for `arc_count` arcs, and no groups yet. */
Factor *factor_new(uint32_t state_count, size_t arc_count);

/* A settled factor never changes, so forests may share it. Each owner frees it. */
Factor *factor_share(Factor *factor);
void factor_free(Factor *factor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Factor, factor_free)

static inline const Arc *factor_arcs(const Factor *factor, uint32_t state)
{
    return factor->arcs + factor->first_arc[state];
}

static inline uint32_t factor_arc_count(const Factor *factor)
{
    return factor->first_arc[factor->state_count];
}

static inline uint32_t factor_degree(const Factor *factor, uint32_t state)
{
    return factor->first_arc[state + 1] - factor->first_arc[state];
}

/* For sorting. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#define FOR_EACH_ARC(arc, factor, state)                                                           \
    for (const Arc *arc = factor_arcs(factor, state),                                              \
                   *arc##_end = factor_arcs(factor, (state) + 1);                                  \
         (arc) < arc##_end; (arc)++)

/* Whether the arc is a step that starts a cheapest way from `state` to an error. */
static inline bool arc_progresses(const Factor *factor, uint32_t state, const Arc *arc)
{
    return factor->distances[arc->target] <
           factor->distances[state] + (factor->groups[arc->group].kind == LABEL_FREE);
}

static inline const uint32_t *group_labels(const Factor *factor, const Group *group)
{
    return factor->labels + group->first_label;
}

bool factor_mentions(const Factor *factor, LabelKind kind);

/* Adds the factor's groups to the signatures of their labels, or takes them out again. */
void factor_enrol(const Factor *factor, Labels *labels);
void factor_withdraw(const Factor *factor, Labels *labels);

/* The least of `distances` at an initial state, or UNREACHABLE. */
uint32_t factor_initial_distance(const Factor *factor, const uint32_t *distances);
