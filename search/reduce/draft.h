/* A draft is a net that rules can edit, each change in constant time. Every run of it stands for a
 * run of the original that leaves the same tokens on the places that are left. A change puts the
 * nodes around it on the agenda. */
#pragma once

#include "search/reduce/net_reduction.h"
#include "search/reduce/recipe.h"

#include <utlist.h>

enum {
    NO_CEILING = INT32_MAX,
};

typedef struct Link Link;
typedef struct DraftPlace DraftPlace;

/* What places and transitions have in common. Both start with it. */
typedef struct DraftNode {
    Link *links;
    struct DraftNode *next_due;
    uint32_t degree;
    uint32_t changes; /* around it, since the last look at it began */
    uint32_t mark;    /* for a rule to use while it runs */
    bool is_place, is_due, is_gone;
} DraftNode;

struct DraftPlace {
    DraftNode node;
    int32_t tokens;
    Interval range;                               /* holds its tokens in every reachable marking */
    uint32_t takers, raisers, lowerers, ceilings; /* counts of links */

    Wants watched;
    Wants wants;              /* as `watched`, and by the atoms that are about it alone */
    struct Mention *mentions; /* in the other atoms */
    bool has_twin;            /* some place is gone, and the goal still has to read this for it */
    DraftPlace *twin; /* once it is gone, it holds `tokens` more than this one, or than nothing */
};

typedef struct DraftTransition {
    DraftNode node;
    const Recipe *recipe;
    uint32_t guards, outputs; /* counts of links: that take or have a ceiling, and that give */
    uint64_t effect_hash;     /* 0 if it has no effect */

    /* As it was when it was last filed. */
    uint64_t guard_hash; /* a bit for each guarded place */
    struct DraftTransition **shelf, *next_on_shelf, *previous_on_shelf;
} DraftTransition;

/* All arcs between one place and one transition. */
typedef struct {
    int32_t take, give;
    int32_t ceiling; /* this many tokens disable it */
} Weights;

#define NO_WEIGHTS ((Weights){0, 0, NO_CEILING})

struct Link {
    DraftPlace *place;
    DraftTransition *transition;
    Link *next_of_place, *next_of_transition;
    Weights weights; /* never NO_WEIGHTS */
    Link *previous_of_place, *previous_of_transition;
};

typedef struct {
    const Net *original;
    DraftPlace *places;     /* by original place */
    GPtrArray *transitions; /* of DraftTransition, including some that are gone */
    const Recipe *opening;
    uint64_t longest_recipe; /* within it, no weight or marking can pass MAX_TOKENS */

    Keeps keeps; /* what the rules must preserve now */
    const Predicate *goal;

    DraftNode *first_due, *last_due;
    Link *spare_links;
    DraftTransition **shelves; /* lists by a hash of the effect */
    uint32_t shelf_count;
    uint64_t size; /* nodes and links */
    uint64_t work; /* links and nodes visited */
    uint64_t paid; /* the part of it that the meter has seen */
    Meter meter;
    Arena *arena; /* owns nodes, links and goals */
    Arena *recipes;
} Draft;

/* Adds to the work, and says whether the budget allows more. It may wait for its turn. */
static inline bool draft_count(Draft *draft, uint64_t work)
{
    enum {
        PRICE_OF_WORK = 8
    };
    draft->work += work;
    uint64_t due = draft->work - draft->paid;
    draft->paid = draft->work;
    return meter_count(&draft->meter, PRICE_OF_WORK * due, 0);
}

/* The loop may remove the link at hand, or its transition. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `link` is being declared */
#define FOR_EACH_LINK(draft, link, owner, next)                                                    \
    for (Link *link = (owner)->node.links, *link##_next;                                           \
         link && ((draft)->work++, link##_next = link->next, 1); link = link##_next)
#define FOR_EACH_PLACE(draft, place)                                                               \
    for (DraftPlace *place = (draft)->places;                                                      \
         place < (draft)->places + (draft)->original->place_count; place++)                        \
        if (draft_count(draft, 1), !place->node.is_gone)
#define FOR_EACH_TRANSITION(draft, transition)                                                     \
    for (DraftTransition * transition,                                                             \
         **transition##_at = (void *)(draft)->transitions->pdata,                                  \
         **transition##_end = transition##_at + (draft)->transitions->len;                         \
         transition##_at < transition##_end; transition##_at++)                                    \
        if (draft_count(draft, 1), transition = *transition##_at, !transition->node.is_gone)
/* NOLINTEND(bugprone-macro-parentheses) */
#define FOR_LINKS_OF_PLACE(draft, link, place) FOR_EACH_LINK (draft, link, place, next_of_place)
#define FOR_LINKS_OF_TRANSITION(draft, link, transition)                                           \
    FOR_EACH_LINK (draft, link, transition, next_of_transition)

static inline int32_t weights_effect(Weights weights)
{
    return weights.give - weights.take;
}

static inline bool weights_guard(Weights weights)
{
    return weights.take > 0 || weights.ceiling != NO_CEILING;
}

static inline uint32_t draft_place_number(const Draft *draft, const DraftPlace *place)
{
    return (uint32_t)(place - draft->places);
}

/* The recipes go into `recipes`, which outlives the draft. */
Draft *draft_new(const Net *net, Arena *recipes, Budget *budget);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

/* Puts a node on the agenda. */
void draft_schedule(Draft *draft, DraftNode *node);

/* The same, but only once enough has changed around it to pay for another look. */
void draft_touch(Draft *draft, DraftNode *node);

/* Takes a node that is not gone off the agenda, or gives NULL. */
DraftNode *draft_next_due(Draft *draft);

/* Puts it first on the shelf of those that had the same effect when they were filed. */
void draft_file(Draft *draft, DraftTransition *transition);

/* NO_WEIGHTS if the two have no link. */
Weights draft_weights(Draft *draft, DraftPlace *place, DraftTransition *transition);

/* NO_WEIGHTS removes the link. */
void draft_reweigh(Draft *draft, Link *link, Weights weights);

void draft_remove_place(Draft *draft, DraftPlace *place);
void draft_remove_transition(Draft *draft, DraftTransition *transition);

DraftTransition *draft_copy_transition(Draft *draft, const DraftTransition *transition);

/* Makes `transition` start with `other`, or end with it. One that is repeated has no ceiling, and
 * gives to no place that it takes from. The caller minds `longest_recipe`. */
void draft_prepend(Draft *draft, DraftTransition *transition, const DraftTransition *other,
                   int32_t times);
void draft_append(Draft *draft, DraftTransition *transition, const DraftTransition *other,
                  int32_t times);

/* Fires a transition in the initial marking, unless the opening would grow too long. */
bool draft_open_with(Draft *draft, const DraftTransition *transition, int32_t times);
