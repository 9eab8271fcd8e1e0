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

/* It changes nothing, and is live if some other transition is. */
bool remove_covered_loop(Draft *draft, DraftTransition *loop)
{
    const DraftPlace *quietest = NULL;
    FOR_LINKS_OF_TRANSITION (draft, link, loop) {
        if (weights_effect(link->weights) != 0)
            return false;
        if (!quietest || link->place->node.degree < quietest->node.degree)
            quietest = link->place;
    }
    if (!quietest)
        return false;
    uint32_t tried = 0;
    FOR_LINKS_OF_PLACE (draft, link, quietest) {
        if (link->transition != loop && is_enabled_with(draft, loop, link->transition)) {
            draft_remove_transition(draft, loop);
            return true;
        }
        if (++tried == MOST_RIVALS)
            break;
    }
    return false;
}

typedef bool Supersedes(Draft *draft, DraftTransition *one, DraftTransition *other);

static bool dominates(Draft *draft, DraftTransition *one, DraftTransition *other)
{
    return one->effect_hash == other->effect_hash && !(one->guard_hash & ~other->guard_hash) &&
           is_enabled_with(draft, one, other) && has_effects_of(draft, one, other) &&
           has_effects_of(draft, other, one);
}

static bool is_twin(Draft *draft, DraftTransition *one, DraftTransition *other)
{
    return dominates(draft, one, other) && is_enabled_with(draft, other, one);
}

/* Compares it with the latest on its shelf, both ways. */
static bool remove_superseded(Draft *draft, DraftTransition *transition, Supersedes *supersedes)
{
    uint64_t size = draft->size;
    draft_file(draft, transition);
    DraftTransition *next = transition->next_on_shelf;
    for (uint32_t tried = 0; next && tried < MOST_RIVALS && !transition->node.is_gone; tried++) {
        DraftTransition *rival = next;
        next = rival->next_on_shelf;
        draft->work++;
        if (supersedes(draft, rival, transition))
            draft_remove_transition(draft, transition);
        else if (supersedes(draft, transition, rival))
            draft_remove_transition(draft, rival);
    }
    return draft->size < size;
}

bool remove_twin_transition(Draft *draft, DraftTransition *transition)
{
    /* Otherwise it goes as a dominated one. */
    return draft->keeps & KEEPS_LIVENESS && remove_superseded(draft, transition, is_twin);
}

bool remove_dominated_transition(Draft *draft, DraftTransition *transition)
{
    return remove_superseded(draft, transition, dominates);
}

bool refute_deadlock(Draft *draft, DraftTransition *transition)
{
    if (transition->guards > 0 || !draft->goal || draft->goal->kind != PREDICATE_DEADLOCK)
        return false;
    draft->goal = predicate_constant(false);
    return true;
}
