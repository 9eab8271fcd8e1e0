#include "search/reduce/rules.h"

enum {
    MOST_RIVALS = 48, /* that a transition is compared with */
};

/* Whether `weaker` is enabled wherever `stronger` is. */
static bool is_enabled_with(Draft *draft, const DraftTransition *weaker, DraftTransition *stronger)
{
    if (weaker->guards > stronger->guards)
        return false;
    FOR_LINKS_OF_TRANSITION (draft, link, weaker) {
        Weights other = draft_weights(draft, link->place, stronger);
        if (link->weights.take > other.take || link->weights.ceiling < other.ceiling)
            return false;
    }
    return true;
}

static bool has_effects_of(Draft *draft, DraftTransition *transition, const DraftTransition *other)
{
    FOR_LINKS_OF_TRANSITION (draft, link, other)
        if (weights_effect(link->weights) !=
            weights_effect(draft_weights(draft, link->place, transition)))
            return false;
    return true;
}

typedef bool Supersedes(Draft *draft, DraftTransition *rival, DraftTransition *transition);

/* Rivals are sought at the least crowded place that it changes, or else at any. */
static bool remove_if_superseded(Draft *draft, DraftTransition *transition, Supersedes *supersedes)
{
    const Link *start = NULL;
    FOR_LINKS_OF_TRANSITION (draft, link, transition)
        if ((weights_effect(link->weights) != 0 || transition->effect_hash == 0) &&
            (!start || link->place->node.degree < start->place->node.degree))
            start = link;
    const Link *link = start;
    for (uint32_t tried = 0; start && tried < MOST_RIVALS; tried++) {
        link = link->next_of_place ? link->next_of_place : link->place->node.links;
        draft->work++;
        if (link == start)
            break;
        if (supersedes(draft, link->transition, transition)) {
            draft_remove_transition(draft, transition);
            return true;
        }
    }
    return false;
}

static bool covers(Draft *draft, DraftTransition *rival, DraftTransition *loop)
{
    return is_enabled_with(draft, loop, rival);
}

/* It changes nothing, and is live if the other one is. */
bool remove_covered_loop(Draft *draft, DraftTransition *transition)
{
    FOR_LINKS_OF_TRANSITION (draft, link, transition)
        if (weights_effect(link->weights) != 0)
            return false;
    return remove_if_superseded(draft, transition, covers);
}

static bool dominates(Draft *draft, DraftTransition *rival, DraftTransition *transition)
{
    return rival->effect_hash == transition->effect_hash &&
           is_enabled_with(draft, rival, transition) && has_effects_of(draft, rival, transition) &&
           has_effects_of(draft, transition, rival);
}

static bool is_twin(Draft *draft, DraftTransition *rival, DraftTransition *transition)
{
    return dominates(draft, rival, transition) && is_enabled_with(draft, transition, rival);
}

bool remove_twin_transition(Draft *draft, DraftTransition *transition)
{
    /* Otherwise it goes as a dominated one. */
    return draft->keeps & KEEPS_LIVENESS && remove_if_superseded(draft, transition, is_twin);
}

bool remove_dominated_transition(Draft *draft, DraftTransition *transition)
{
    return remove_if_superseded(draft, transition, dominates);
}

bool refute_deadlock(Draft *draft, DraftTransition *transition)
{
    if (transition->guards > 0 || !draft->goal || draft->goal->kind != PREDICATE_DEADLOCK)
        return false;
    draft->goal = predicate_constant(false);
    return true;
}
