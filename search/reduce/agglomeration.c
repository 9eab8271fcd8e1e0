/* Agglomeration fuses each transition that fills a place with each that empties it, so that the
 * place never changes. Either the takers may always follow at once, or the givers may always wait
 * until the last moment. */
#include "search/reduce/interest.h"
#include "search/reduce/rules.h"

enum {
    SPARE_LINKS = 32, /* that a fusion may add, beyond doubling them */
};

/* The givers or the takers of a place. */
typedef struct {
    DraftTransition *first;
    uint64_t count, links;
    uint64_t longest; /* of their recipes */
} Side;

typedef struct {
    DraftPlace *place;
    Side givers, takers;
    int32_t portion; /* what each taker takes */
    int32_t most_portions;
} Passage;

static void join_side(Side *side, DraftTransition *transition)
{
    side->first = side->first ? side->first : transition;
    side->count++;
    side->links += transition->node.degree - 1;
    side->longest = MAX(side->longest, transition->recipe->length);
}

/* False unless tokens pass through the place in equal portions. */
static bool survey(Draft *draft, DraftPlace *place, Passage *passage)
{
    *passage = (Passage){place, .most_portions = 1};
    FOR_LINKS_OF_PLACE (draft, link, place) {
        Weights weights = link->weights;
        if (weights.take == 0)
            continue;
        if (weights.give > 0 || (passage->portion && weights.take != passage->portion))
            return false;
        passage->portion = weights.take;
        join_side(&passage->takers, link->transition);
    }
    FOR_LINKS_OF_PLACE (draft, link, place) {
        if (link->weights.give % passage->portion != 0)
            return false;
        passage->most_portions = MAX(passage->most_portions, link->weights.give / passage->portion);
        if (link->weights.give > 0)
            join_side(&passage->givers, link->transition);
    }
    return true;
}

static bool is_worth_fusing(const Draft *draft, const Passage *passage)
{
    Side givers = passage->givers;
    Side takers = passage->takers;
    return givers.count * takers.count <= givers.count + takers.count &&
           givers.links * takers.count + takers.links * givers.count <=
               2 * (givers.links + takers.links) + SPARE_LINKS &&
           givers.longest + (uint64_t)passage->most_portions * takers.longest <=
               draft->longest_recipe &&
           (givers.count > 0 || !(draft->keeps & KEEPS_LIVENESS));
}

/* Whether each token that a taker takes has come from one firing of a giver. */
static bool is_one_to_one(const Passage *passage)
{
    return passage->most_portions == 1 && passage->place->tokens < passage->portion;
}

static void fuse_with_giver(Draft *draft, const Passage *passage, DraftTransition *giver)
{
    FOR_LINKS_OF_PLACE (draft, link, passage->place)
        if (link->transition != giver && link->weights.take > 0)
            draft_prepend(draft, link->transition, giver, 1);
    draft_remove_transition(draft, giver);
}

static void fuse_with_taker(Draft *draft, const Passage *passage, DraftTransition *taker)
{
    FOR_LINKS_OF_PLACE (draft, link, passage->place)
        if (link->weights.give > 0)
            draft_append(draft, link->transition, taker, link->weights.give / passage->portion);
    draft_remove_transition(draft, taker);
}

static void fuse_all_pairs(Draft *draft, const Passage *passage)
{
    g_autoptr(GPtrArray) givers = g_ptr_array_new();
    g_autoptr(GPtrArray) takers = g_ptr_array_new();
    FOR_LINKS_OF_PLACE (draft, link, passage->place)
        if (weights_effect(link->weights) != 0)
            g_ptr_array_add(link->weights.give > 0 ? givers : takers, link->transition);
    for (uint32_t g = 0; g < givers->len; g++) {
        for (uint32_t t = 0; t < takers->len; t++)
            draft_append(draft, draft_copy_transition(draft, givers->pdata[g]), takers->pdata[t],
                         1);
        draft_remove_transition(draft, givers->pdata[g]);
    }
    for (uint32_t t = 0; t < takers->len; t++)
        draft_remove_transition(draft, takers->pdata[t]);
}

/* Copies as few links as it can. */
static bool fuse(Draft *draft, const Passage *passage)
{
    Side givers = passage->givers;
    Side takers = passage->takers;
    if (givers.count == 1 && passage->most_portions == 1 &&
        (takers.count > 1 || givers.links < takers.links))
        fuse_with_giver(draft, passage, givers.first);
    else if (takers.count == 1)
        fuse_with_taker(draft, passage, takers.first);
    else
        fuse_all_pairs(draft, passage);
    return true;
}

/* Whether each taker needs nothing else, and hinders nothing. One that gives nothing could hide
 * that the place is unbounded. */
static bool takers_may_hurry(Draft *draft, const DraftPlace *place)
{
    FOR_LINKS_OF_PLACE (draft, link, place) {
        const DraftTransition *taker = link->transition;
        if (link->weights.take > 0 && (taker->guards > 1 || link->weights.ceiling != NO_CEILING ||
                                       (taker->outputs == 0 && draft->keeps & KEEPS_LIVENESS) ||
                                       interest_sway(draft, taker) & SWAY_HARMS))
            return false;
    }
    return true;
}

bool agglomerate_series(Draft *draft, DraftPlace *place)
{
    Passage passage;
    return place->takers == 1 && takers_may_hurry(draft, place) && survey(draft, place, &passage) &&
           is_worth_fusing(draft, &passage) &&
           draft_open_with(draft, passage.takers.first, place->tokens / passage.portion) &&
           fuse(draft, &passage);
}

bool agglomerate_choice(Draft *draft, DraftPlace *place)
{
    Passage passage;
    return place->takers > 1 && takers_may_hurry(draft, place) && survey(draft, place, &passage) &&
           is_one_to_one(&passage) && is_worth_fusing(draft, &passage) && fuse(draft, &passage);
}

/* Whether it stays enabled while it waits: surely, or else if nothing takes its tokens. */
static bool may_wait(Draft *draft, const DraftTransition *giver, bool must_persist)
{
    if (giver->outputs > 1 || (must_persist && giver->guards == 0))
        return false;
    FOR_LINKS_OF_TRANSITION (draft, link, giver)
        if (link->weights.ceiling != NO_CEILING ||
            (must_persist && link->weights.take > 0 && link->place->takers > 1))
            return false;
    return !(interest_sway(draft, giver) & SWAY_HELPS);
}

static bool delay_givers(Draft *draft, DraftPlace *place, bool must_persist)
{
    if (place->takers == 0 || place->ceilings > 0)
        return false;
    FOR_LINKS_OF_PLACE (draft, link, place)
        if (link->weights.give > 0 && !may_wait(draft, link->transition, must_persist))
            return false;
    Passage passage;
    return survey(draft, place, &passage) && is_one_to_one(&passage) &&
           is_worth_fusing(draft, &passage) && fuse(draft, &passage);
}

/* With several givers, each pair would have to be live. */
bool agglomerate_before(Draft *draft, DraftPlace *place)
{
    return (place->raisers == 1 || !(draft->keeps & KEEPS_LIVENESS)) &&
           delay_givers(draft, place, true);
}

bool agglomerate_freely(Draft *draft, DraftPlace *place)
{
    return delay_givers(draft, place, false);
}
