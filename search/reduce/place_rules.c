#include "search/reduce/interest.h"
#include "search/reduce/rules.h"

enum {
    MOST_RIVALS = 24, /* that a place is compared with */
};

static void narrow_range(Draft *draft, DraftPlace *place)
{
    int32_t least = place->tokens;
    int64_t most = place->tokens;
    FOR_LINKS_OF_PLACE (draft, link, place) {
        Weights weights = link->weights;
        if (weights_effect(weights) < 0)
            least = MIN(least, weights.give);
        if (weights_effect(weights) > 0)
            most = MAX(most, (int64_t)weights.ceiling - 1 + weights_effect(weights));
    }
    place->range = (Interval){least, (int32_t)MIN(most, place->range.max)};
}

static bool is_dead(Weights weights, Interval range)
{
    int32_t least = MAX(weights.take, range.min);
    return least >= weights.ceiling ||
           (range.max < MAX_TOKENS && least + MAX(weights_effect(weights), 0) > range.max);
}

bool remove_dead_neighbours(Draft *draft, DraftPlace *place)
{
    if (place->node.changes == 0)
        return false;
    uint32_t degree = place->node.degree;
    narrow_range(draft, place);
    FOR_LINKS_OF_PLACE (draft, link, place)
        if (is_dead(link->weights, place->range))
            draft_remove_transition(draft, link->transition);
    return place->node.degree < degree;
}

bool remove_idle_guards(Draft *draft, DraftPlace *place)
{
    if (place->node.changes == 0 || (place->ceilings == 0 && place->takers == place->lowerers))
        return false;
    narrow_range(draft, place);
    bool has_changed = false;
    FOR_LINKS_OF_PLACE (draft, link, place) {
        Weights weights = link->weights;
        if (weights.take <= place->range.min)
            weights = (Weights){0, weights_effect(weights), weights.ceiling};
        if (weights.ceiling > place->range.max)
            weights.ceiling = NO_CEILING;
        if (weights.take != link->weights.take || weights.ceiling != link->weights.ceiling) {
            draft_reweigh(draft, link, weights);
            has_changed = true;
        }
    }
    return has_changed;
}

bool remove_constant_place(Draft *draft, DraftPlace *place)
{
    if (place->node.degree > 0 || place->watched)
        return false;
    draft_remove_place(draft, place);
    return true;
}

bool remove_sink_place(Draft *draft, DraftPlace *place)
{
    if (place->takers > 0 || place->ceilings > 0 || place_is_of_interest(place))
        return false;
    draft_remove_place(draft, place);
    return true;
}

/* Whether `place` keeps at least its initial lead over `rival`, and so has enough for each
 * transition that `rival` allows. A twin keeps exactly that lead. */
static bool is_implied_by(Draft *draft, DraftPlace *place, DraftPlace *rival, bool is_twin)
{
    if (rival == place || rival->raisers > place->raisers || rival->lowerers < place->lowerers ||
        (is_twin && (rival->raisers != place->raisers || rival->lowerers != place->lowerers)))
        return false;
    int32_t lead = place->tokens - rival->tokens;
    uint32_t matched_raisers = 0;
    FOR_LINKS_OF_PLACE (draft, link, place) {
        Weights other = draft_weights(draft, rival, link->transition);
        int32_t gain = weights_effect(link->weights) - weights_effect(other);
        if (gain < 0 || (is_twin && gain > 0) || link->weights.take > MAX(other.take + lead, 0))
            return false;
        matched_raisers += weights_effect(other) > 0;
    }
    return matched_raisers == rival->raisers;
}

/* Any such place is likely to be an input of every taker. */
static DraftPlace *find_implying_place(Draft *draft, DraftPlace *place, bool is_twin)
{
    if (place->takers == 0 || place->ceilings > 0)
        return NULL;
    const Link *taking = place->node.links;
    for (; taking->weights.take == 0; draft->work++)
        taking = taking->next_of_place;
    uint32_t tried = 0;
    FOR_LINKS_OF_TRANSITION (draft, link, taking->transition) {
        if (link->weights.take > 0 && is_implied_by(draft, place, link->place, is_twin))
            return link->place;
        if (++tried > MOST_RIVALS)
            break;
    }
    return NULL;
}

bool remove_twin_place(Draft *draft, DraftPlace *place)
{
    DraftPlace *twin =
        place->watched || place->has_twin ? NULL : find_implying_place(draft, place, true);
    if (!twin)
        return false;
    if (place_is_of_interest(place))
        interest_pass_on(place, twin);
    draft_remove_place(draft, place);
    return true;
}

bool remove_dominated_place(Draft *draft, DraftPlace *place)
{
    if (place_is_of_interest(place) || !find_implying_place(draft, place, false))
        return false;
    draft_remove_place(draft, place);
    return true;
}
