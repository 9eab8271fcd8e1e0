#include "search/soundness/soundness.h"

#include "search/soundness/free_choice.h"
#include "search/soundness/miniature.h"
#include "search/soundness/notions.h"
#include "search/soundness/polish.h"

#define FREE_CHOICE_METHOD "free choice"
#define REDUCTION_METHOD "reduction"

enum {
    LEAST_TOUR = 1000000,
    RELAXED_OUTLOOK = 10000, /* work for each node, since relaxed soundness may be the easier */
};

/* A ruling on classical soundness that has no flaw to show. */
typedef struct {
    Ruling ruling;
    const char *method;
    Clue clue; /* all zero if there is none */
} Outlook;

static void outlook_clear(Outlook *outlook)
{
    for (FlawKind kind = 0; kind < FLAW_KINDS; kind++)
        g_clear_pointer(&outlook->clue.runs[kind], g_array_unref);
    g_clear_pointer(&outlook->clue.busy, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outlook, outlook_clear)

static Soundness *soundness_new(void)
{
    Soundness *soundness = g_new(Soundness, 1);
    *soundness = (Soundness){.flaws = flaws_new()};
    return soundness;
}

static GArray *lift_from_audit(const Miniature *miniature, const Audit *audit, GArray *sequence)
{
    g_autoptr(GArray) own = g_array_copy(sequence);
    nodes_renumber(own, audit->originals.transitions);
    return miniature_lift(miniature, own, audit->search.budget);
}

static Clue clue_from(const Miniature *miniature, const Audit *audit)
{
    g_autoptr(GArray) busy = nodes_new();
    for (uint32_t t = 0; t < audit->workflow.net->transition_count; t++)
        if (audit->busy[t])
            g_array_append_val(busy, t);
    uint64_t scale = miniature->circuit->transition_count / audit->workflow.net->transition_count;
    Clue clue = {.tour_work = LEAST_TOUR + (scale + 1) * audit->search.budget->work,
                 .busy = lift_from_audit(miniature, audit, busy),
                 .absent = FLAWS_CLASSICAL & ~audit->soundness->unchecked};
    for (FlawKind kind = 0; kind < FLAW_KINDS; kind++) {
        const Flaw *flaw = audit->flaws[kind];
        clue.absent &= flaw ? ~flaw_family(kind) : ~0U;
        clue.runs[kind] = flaw && flaw->run ? lift_from_audit(miniature, audit, flaw->run) : NULL;
    }
    return clue;
}

static void study_miniature(Outlook *outlook, Soundness *soundness, const Method *method,
                            Budget *budget)
{
    g_autoptr(Miniature) miniature = miniature_new(&soundness->workflow, budget);
    if (!miniature)
        return;
    bool is_free_choice = outlook->ruling != RULING_NONE;
    if (!is_free_choice) {
        outlook->method = REDUCTION_METHOD;
        outlook->ruling = free_choice_ruling(&miniature->workflow, budget);
    }
    if (outlook->ruling == RULING_SOUND)
        return;
    g_autoptr(Soundness) small = soundness_new();
    g_autoptr(Budget) own = budget_fork(budget, UNLIMITED_WORK, 0);
    g_autoptr(Audit) audit = audit_new(&miniature->workflow, method, own, small);
    audit_classical(audit, NULL);
    outlook->ruling = small->ruling ? small->ruling : outlook->ruling;
    if (small->ruling == RULING_UNSOUND)
        outlook->clue = clue_from(miniature, audit);
    if (is_free_choice) /* its branches share nothing that would make them interleave */
        outlook->clue.tour_work = UNLIMITED_WORK;
    soundness->explored += small->explored;
    soundness->stored = small->stored;
}

static void find_flaws(Soundness *soundness, Notion notion, const Clue *clue, const Method *method,
                       Budget *budget)
{
    g_autoptr(Audit) audit = audit_new(&soundness->workflow, method, budget, soundness);
    if (notion == NOTION_RELAXED) {
        audit_relaxed(audit);
        return;
    }
    audit_classical(audit, clue->busy ? clue : NULL);
    for (FlawKind kind = 0; kind < FLAW_KINDS; kind++)
        if (audit->flaws[kind])
            flaw_polish(audit->flaws[kind], audit, method->wants_shortest);
}

Soundness *soundness_check(const Net *net, Notion notion, const Method *method, Budget *budget)
{
    Soundness *soundness = soundness_new();
    if (!workflow_read(net, &soundness->workflow, soundness->flaws)) {
        soundness_rule(soundness, RULING_UNSOUND, "structure");
        return soundness;
    }
    g_auto(Outlook) outlook = {.method = FREE_CHOICE_METHOD};
    if (!method->names_reductions || method->reductions & REDUCE_STRUCTURE) {
        bool is_relaxed = notion == NOTION_RELAXED;
        uint64_t nodes = net->place_count + net->transition_count;
        g_autoptr(Budget) share =
            budget_fork(budget, is_relaxed ? RELAXED_OUTLOOK * nodes : UNLIMITED_WORK, 0);
        outlook.ruling = free_choice_ruling(&soundness->workflow, budget);
        if (outlook.ruling == RULING_NONE || (outlook.ruling == RULING_UNSOUND && !is_relaxed))
            study_miniature(&outlook, soundness, method, share);
    }
    if (outlook.ruling != RULING_SOUND)
        find_flaws(soundness, notion, &outlook.clue, method, budget);
    /* A sound net is relaxed sound too. A refutation with no flaw is only the last resort. */
    if (outlook.ruling == RULING_SOUND || notion == NOTION_CLASSICAL)
        soundness_rule(soundness, outlook.ruling, outlook.ruling ? outlook.method : NULL);
    return soundness;
}

void soundness_free(Soundness *soundness)
{
    g_ptr_array_unref(soundness->flaws);
    g_free(soundness);
}
