#include "search/soundness/tour.h"

#include "models/net/lowering.h"
#include "search/soundness/course.h"
#include "search/stubborn/components.h"
#include "search/widening.h"

enum {
    PATIENCE = 5, /* times the work that it took to meet the first flaw */
};

typedef struct {
    Audit *audit;
    Notion notion;
    Course *course;
    uint32_t opening_length;
    Meter meter;
    bool has_flaw, has_met_pump;
} Lookout;

static void note_flaw(Lookout *lookout, FlawKind kind, uint32_t loop_start)
{
    Audit *audit = lookout->audit;
    Budget *budget = lookout->meter.budget;
    const Flaw *known = audit->flaws[kind];
    if (lookout->notion == NOTION_RELAXED)
        return;
    if (!known || lookout->course->run->len < known->run->len) {
        Flaw *flaw = flaw_new(kind, g_array_copy(lookout->course->run));
        flaw->loop_start = loop_start;
        audit_add(audit, flaw, TOUR_METHOD);
    }
    if (!lookout->has_flaw)
        budget->allowance = PATIENCE * budget->work + audit->side_question;
    lookout->has_flaw = true;
}

static Advice enter(void *data, const Visit *visit)
{
    Lookout *lookout = data;
    Course *course = lookout->course;
    course_truncate(course, lookout->opening_length + MAX(visit->depth, 1) - 1);
    if (visit->depth > 0)
        course_extend(course, visit->moves[0].edge);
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

static Advice judge(void *data, const Terminal *terminal)
{
    Lookout *lookout = data;
    course_truncate(lookout->course, lookout->opening_length + terminal->depth);
    if (lookout->course->marking[lookout->audit->workflow.sink] > 0)
        return ADVICE_WANTED;
    note_flaw(lookout, terminal->is_deadlock ? FLAW_DEADLOCK : FLAW_LIVELOCK, 0);
    return ADVICE_UNWANTED;
}

static Finding search_components(Lookout *lookout, const Search *search)
{
    TerminalVisitor visitor = {enter, judge, .data = lookout};
    *(lookout->notion == NOTION_RELAXED ? &visitor.leads_to_wanted : &visitor.fires) =
        lookout->audit->busy;
    g_auto(Widening) widening = widening_make(search);
    Finding finding;
    do
        finding = search_terminal_components(&widening.search, &visitor);
    while (widening_retry(&widening, &finding));
    return finding;
}

static Finding search_after_opening(Lookout *lookout, const Search *usual, const GArray *opening)
{
    Net *net = workflow_draft(&lookout->audit->workflow);
    for (uint32_t i = 0; i < opening->len; i++)
        course_extend(lookout->course, g_array_index(opening, uint32_t, i));
    for (uint32_t p = 0; p < net->place_count; p++)
        net->places[p].initial = lookout->course->marking[p];
    net_finish(net);
    lookout->opening_length = opening->len;
    g_autoptr(Network) network = net_network(net);
    g_auto(Search) search = search_open(network, NULL, usual->budget);
    search.reductions = usual->reductions;
    return search_components(lookout, &search);
}

Reply tour_run(Audit *audit, Notion notion, const GArray *opening, uint64_t allowance)
{
    g_autoptr(Budget) budget = budget_fork(audit->search.budget, allowance, 0);
    g_autoptr(Course) course = course_new(&audit->workflow);
    Lookout lookout = {audit, notion, course, .meter.budget = budget};
    Search search = audit->search;
    search.budget = budget;
    Finding finding = opening ? search_after_opening(&lookout, &search, opening)
                              : search_components(&lookout, &search);
    finding.is_complete &= !lookout.has_met_pump && !opening;
    return audit_reply(audit, finding, budget);
}
