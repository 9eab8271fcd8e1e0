#include "search/soundness/tour.h"

#include "models/net/lowering.h"
#include "search/soundness/course.h"
#include "search/soundness/stranding.h"
#include "search/stubborn/components.h"
#include "search/widening.h"

/* Once there is a ruling, a tour has so many states. */
enum {
    LEAST_STATES = 500,
    STATES_PER_TRANSITION = 8,
};

typedef struct {
    Audit *audit;
    Notion notion;
    Course *course;
    Stranding *stranding; /* only for relaxed soundness */
    Meter meter;
    bool has_met_pump;
    uint64_t states;
    uint32_t opening_length; /* if it is not 0, the first flaw ends the tour */
} Lookout;

static void note_flaw(Lookout *lookout, FlawKind kind, uint32_t loop_start)
{
    Audit *audit = lookout->audit;
    const Flaw *known = audit->flaws[kind];
    if (lookout->notion == NOTION_RELAXED)
        return;
    if (!known || lookout->course->run->len < known->run->len) {
        Flaw *flaw = flaw_new(kind, g_array_copy(lookout->course->run));
        flaw->loop_start = loop_start;
        audit_add(audit, flaw, TOUR_METHOD);
    }
    if (lookout->opening_length > 0)
        budget_stop(lookout->meter.budget, STOP_WORK);
}

static Advice inspect(Lookout *lookout)
{
    Course *course = lookout->course;
    if (course->marking[lookout->audit->workflow.sink] > 0 && course->total > 1) {
        if (lookout->notion == NOTION_RELAXED)
            return ADVICE_UNWANTED;
        note_flaw(lookout, FLAW_LEFTOVER, 0);
    }
    uint32_t loop_start = 0;
    if (course->net->has_inhibitors || !course_pumps(course, &loop_start, &lookout->meter))
        return ADVICE_WANTED;
    lookout->has_met_pump = true;
    note_flaw(lookout, FLAW_UNBOUNDED, loop_start);
    return ADVICE_UNWANTED;
}

static Advice enter(void *data, const Visit *visit)
{
    Lookout *lookout = data;
    Course *course = lookout->course;
    course_truncate(course, lookout->opening_length + MAX(visit->depth, 1) - 1);
    if (visit->depth > 0)
        course_extend(course, visit->moves[0].edge);
    lookout->states = visit->depth > 0 ? lookout->states + 1 : 0;
    if (lookout->audit->soundness->ruling != RULING_NONE &&
        lookout->states >
            LEAST_STATES + (uint64_t)STATES_PER_TRANSITION * course->net->transition_count)
        budget_stop(lookout->meter.budget, STOP_WORK);
    if (lookout->stranding && visit->depth > 0 &&
        stranding_follows(lookout->stranding, course->marking, visit->moves[0].edge,
                          &lookout->meter))
        return ADVICE_UNWANTED;
    return inspect(lookout);
}

static Advice judge(void *data, const Terminal *terminal)
{
    Lookout *lookout = data;
    course_truncate(lookout->course, lookout->opening_length + terminal->depth);
    if (lookout->course->marking[lookout->audit->workflow.sink] > 0)
        return ADVICE_WANTED;
    note_flaw(lookout, terminal->is_deadlock ? FLAW_DEADLOCK : FLAW_LIVELOCK, 0);
    return ADVICE_UNWANTED;
}

static Reply search_components(Lookout *lookout, Search search)
{
    Audit *audit = lookout->audit;
    TerminalVisitor visitor = {enter, judge, .data = lookout};
    *(lookout->notion == NOTION_RELAXED ? &visitor.leads_to_wanted : &visitor.fires) = audit->busy;
    search.budget = lookout->meter.budget;
    search.reductions = audit->search.reductions;
    g_auto(Widening) widening = widening_make(&search);
    Finding finding;
    do
        finding = search_terminal_components(&widening.search, &visitor);
    while (widening_retry(&widening, &finding));
    finding.is_complete &= !lookout->has_met_pump;
    return audit_reply(audit, finding, search.budget);
}

Reply tour_run(Audit *audit, Notion notion, uint64_t allowance)
{
    g_autoptr(Budget) budget = budget_fork(audit->search.budget, allowance, 0);
    g_autoptr(Course) course = course_new(&audit->workflow);
    g_autoptr(Stranding) stranding = notion == NOTION_RELAXED ? stranding_new(course->net) : NULL;
    return search_components(&(Lookout){audit, notion, course, stranding, .meter.budget = budget},
                             audit->search);
}

static bool is_deadlock(const Course *course)
{
    for (uint32_t t = 0; t < course->net->transition_count; t++)
        if (transition_is_enabled(&course->net->transitions[t], course->marking))
            return false;
    return true;
}

void tour_after(Audit *audit, const GArray *opening, uint64_t allowance)
{
    g_autoptr(Budget) budget = budget_fork(audit->search.budget, allowance, 0);
    g_autoptr(Course) course = course_new(&audit->workflow);
    Lookout lookout = {audit, NOTION_CLASSICAL, course, .meter.budget = budget,
                       .opening_length = opening->len};
    for (uint32_t i = 0; i < opening->len; i++) {
        course_extend(course, g_array_index(opening, uint32_t, i));
        inspect(&lookout);
    }
    if (is_deadlock(course))
        judge(&lookout, &(Terminal){.is_deadlock = true});
    if (budget_spent(budget))
        return;
    Net *net = workflow_draft(&audit->workflow);
    for (uint32_t p = 0; p < net->place_count; p++)
        net->places[p].initial = course->marking[p];
    net_finish(net);
    g_autoptr(Network) network = net_network(net);
    g_auto(Search) search = search_open(network, NULL, budget);
    search_components(&lookout, search);
}
