#include "search/reduce/interest.h"
#include "search/reduce/rules.h"

enum {
    MOST_RIVALS = 48, /* that a transition is compared with */
};

static bool raises_any(Draft *draft, const DraftTransition *transition)
{
    FOR_LINKS_OF_TRANSITION (draft, link, transition)
        if (weights_effect(link->weights) > 0 && link->place->takers > 0)
            return true;
    return false;
}

bool remove_useless_transition(Draft *draft, DraftTransition *transition)
{
    if (raises_any(draft, transition) || interest_sway(draft, transition) & SWAY_HELPS)
        return false;
    draft_remove_transition(draft, transition);
    return true;
}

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

/* Nothing else wants its tokens, and it hinders nothing. It also uses up a place that nothing
 * fills, so this cannot go round in circles. */
bool fire_early(Draft *draft, DraftTransition *transition)
{
    int32_t times = INT32_MAX;
    bool uses_up = false;
    FOR_LINKS_OF_TRANSITION (draft, link, transition) {
        const DraftPlace *place = link->place;
        Weights weights = link->weights;
        if (!weights_guard(weights))
            continue;
        if (weights.ceiling != NO_CEILING || place->takers > 1 || place->tokens < weights.take)
            return false;
        if (weights_effect(weights) < 0) {
            times = MIN(times, (place->tokens - weights.give) / -weights_effect(weights));
            uses_up |= place->raisers == 0;
        }
    }
    return uses_up && !(interest_sway(draft, transition) & SWAY_HARMS) &&
           draft_open_with(draft, transition, times);
}
