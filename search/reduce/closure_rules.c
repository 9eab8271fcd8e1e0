/* Rules that grow a set of transitions until it is closed, and remove the others. */
#include "search/reduce/interest.h"
#include "search/reduce/rules.h"

/* Marks of places. */
enum {
    RAISING = 1 << 0,
    LOWERING = 1 << 1,
};

/* The mark of a transition is the number of reasons why it is not in the set yet. */
typedef struct {
    Draft *draft;
    GPtrArray *fresh; /* members whose consequences are still to be drawn */
} Closure;

static Closure closure_open(Draft *draft)
{
    FOR_EACH_PLACE (draft, place)
        place->node.mark = 0;
    return (Closure){draft, g_ptr_array_new()};
}

static void closure_clear(Closure *closure)
{
    g_ptr_array_unref(closure->fresh);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Closure, closure_clear)

static void start_with(Closure *closure, DraftTransition *transition, uint32_t reasons)
{
    transition->node.mark = reasons;
    if (reasons == 0)
        g_ptr_array_add(closure->fresh, transition);
}

static void drop_reason(Closure *closure, DraftTransition *transition)
{
    if (transition->node.mark > 0)
        start_with(closure, transition, transition->node.mark - 1);
}

static DraftTransition *next_fresh(Closure *closure)
{
    GPtrArray *fresh = closure->fresh;
    draft_count(closure->draft, 1);
    return fresh->len > 0 ? g_ptr_array_steal_index_fast(fresh, fresh->len - 1) : NULL;
}

/* Those of `directions` that the place was not marked with yet. */
static unsigned mark_place(DraftPlace *place, unsigned directions)
{
    unsigned news = directions & ~place->node.mark;
    place->node.mark |= directions;
    return news;
}

static unsigned direction_of(const Link *link)
{
    int32_t effect = weights_effect(link->weights);
    return (effect > 0 ? RAISING : 0) | (effect < 0 ? LOWERING : 0);
}

static bool remove_outsiders(Draft *draft)
{
    uint64_t size = draft->size;
    FOR_EACH_TRANSITION (draft, transition)
        if (transition->node.mark > 0)
            draft_remove_transition(draft, transition);
    return draft->size < size;
}

/* How the place must change from its initial tokens before the link allows a firing. */
static unsigned awaited_change(const Link *link)
{
    if (link->place->tokens < link->weights.take)
        return RAISING;
    return link->place->tokens >= link->weights.ceiling ? LOWERING : 0;
}

/* This covers the siphons that start empty. */
bool remove_unreachable(Draft *draft)
{
    g_auto(Closure) closure = closure_open(draft);
    FOR_EACH_TRANSITION (draft, transition) {
        uint32_t reasons = 0;
        FOR_LINKS_OF_TRANSITION (draft, link, transition)
            reasons += awaited_change(link) != 0;
        start_with(&closure, transition, reasons);
    }
    for (DraftTransition *transition; (transition = next_fresh(&closure));)
        FOR_LINKS_OF_TRANSITION (draft, change, transition) {
            unsigned news = mark_place(change->place, direction_of(change));
            if (news)
                FOR_LINKS_OF_PLACE (draft, link, change->place)
                    if (awaited_change(link) == news)
                        drop_reason(&closure, link->transition);
        }
    return remove_outsiders(draft);
}

/* Adds whatever can enable a member, and if `minds_disabling` whatever can disable one. */
static bool keep_causes(Closure *closure, bool minds_disabling)
{
    Draft *draft = closure->draft;
    for (DraftTransition *transition; (transition = next_fresh(closure));)
        FOR_LINKS_OF_TRANSITION (draft, guard, transition) {
            unsigned enabling = (guard->weights.take > 0 ? RAISING : 0) |
                                (guard->weights.ceiling != NO_CEILING ? LOWERING : 0);
            unsigned news = mark_place(guard->place,
                                       enabling && minds_disabling ? RAISING | LOWERING : enabling);
            if (news)
                FOR_LINKS_OF_PLACE (draft, link, guard->place)
                    if (direction_of(link) & news)
                        drop_reason(closure, link->transition);
        }
    return remove_outsiders(draft);
}

bool remove_irrelevant(Draft *draft)
{
    g_auto(Closure) closure = closure_open(draft);
    FOR_EACH_TRANSITION (draft, transition)
        start_with(&closure, transition, !(interest_sway(draft, transition) & SWAY_NEARS));
    return keep_causes(&closure, false);
}

/* Marks the transitions that fire only finitely often in any run: they lower a place that only
 * such transitions raise. The mark of a place counts its other raisers. */
static void mark_finite(Draft *draft)
{
    g_autoptr(GPtrArray) finite = g_ptr_array_new();
    FOR_EACH_TRANSITION (draft, transition)
        transition->node.mark = 0;
    FOR_EACH_PLACE (draft, place) {
        place->node.mark = place->raisers;
        if (place->raisers == 0)
            g_ptr_array_add(finite, place);
    }
    for (uint32_t i = 0; i < finite->len; i++)
        FOR_LINKS_OF_PLACE (draft, link, (DraftPlace *)finite->pdata[i]) {
            if (direction_of(link) != LOWERING || link->transition->node.mark)
                continue;
            link->transition->node.mark = 1;
            FOR_LINKS_OF_TRANSITION (draft, output, link->transition)
                if (direction_of(output) == RAISING && --output->place->node.mark == 0)
                    g_ptr_array_add(finite, output->place);
        }
}

/* A part that must come to rest, and has no say in the rest, has none in a deadlock either. */
bool remove_terminating(Draft *draft)
{
    mark_finite(draft);
    g_auto(Closure) closure = closure_open(draft);
    FOR_EACH_TRANSITION (draft, transition)
        start_with(&closure, transition, transition->node.mark);
    return keep_causes(&closure, true);
}
