/* A state is stranded only if some terminal component lacks the goal. The part of one that stubborn
 * sets keep may lack it where the whole has it; a search with up-sets from there decides that. */
#include "search/stubborn/stranded.h"

#include "search/blind/goal.h"
#include "search/blind/traversal.h"
#include "search/stubborn/components.h"
#include "search/widening.h"

enum {
    PRICE_OF_TEST = 5,
    PRICE_OF_SEARCH = 20000,
    PRICE_OF_EDGE = 50,
};

typedef struct {
    Search search;
    const Dependence *dependence;
    Goal *goal;
    Meter meter;
    uint64_t explored;
    Path *fault; /* NULL, or the path to one from a terminal component */
} Inquiry;

static Advice seek_goal(Inquiry *inquiry, const Word *state)
{
    const Search *search = &inquiry->search;
    meter_count(&inquiry->meter,
                PRICE_OF_SEARCH + (uint64_t)PRICE_OF_EDGE * search->network->edge_count, 0);
    Finding finding = traverse(search, (Itinerary){.origin = state,
                                                   .dependence = inquiry->dependence,
                                                   .ignores_faults = true})
                          .finding;
    inquiry->explored += finding.explored;
    if (finding.path && finding.path->end != PATH_TO_GOAL)
        inquiry->fault = g_steal_pointer(&finding.path);
    g_clear_pointer(&finding.path, path_free);
    return finding.is_complete || inquiry->fault ? ADVICE_STOP : ADVICE_WANTED;
}

static Advice judge(void *data, const Terminal *terminal)
{
    Inquiry *inquiry = data;
    uint64_t price = (uint64_t)PRICE_OF_TEST * inquiry->search.goal->size;
    for (uint32_t i = 0; i < terminal->count; i++)
        if (!meter_count(&inquiry->meter, price, 0) ||
            goal_test(inquiry->goal, terminal->states[i], terminal->is_deadlock) == GOAL_HOLDS)
            return ADVICE_WANTED;
    return terminal->is_whole ? ADVICE_STOP : seek_goal(inquiry, terminal->states[0]);
}

static void extend(Path *path, const Path *rest)
{
    for (uint32_t i = 0; i < path_length(rest); i++) {
        uint32_t count = 0;
        const Move *moves = path_step(rest, i, &count);
        path_append(path, moves, count);
    }
    path->end = rest->end;
}

static Finding inquire(const Search *search, TerminalVisitor visitor)
{
    Inquiry inquiry = {*search, visitor.dependence,
                       goal_new(search->network, search->layout, search->goal),
                       .meter.budget = search->budget};
    inquiry.search.depth_limit = 0;
    inquiry.search.symmetry = NULL;
    visitor.data = &inquiry;
    Finding finding = search_terminal_components(search, &visitor);
    finding.explored += inquiry.explored;
    if (inquiry.fault)
        extend(finding.path, inquiry.fault);
    g_clear_pointer(&inquiry.fault, path_free);
    goal_free(inquiry.goal);
    return finding;
}

Finding search_stranded(const Search *search, bool *fires)
{
    g_autoptr(Dependence) dependence = dependence_for(search, search->goal);
    TerminalVisitor visitor = {.judge = judge, .dependence = dependence};
    visitor.fires = fires;
    g_auto(Widening) widening = widening_make(search);
    Finding finding;
    do
        finding = inquire(&widening.search, visitor);
    while (widening_retry(&widening, &finding));
    return finding;
}
