#include "search/soundness/soundness.h"

#include "search/soundness/free_choice.h"
#include "search/soundness/miniature.h"
#include "search/soundness/notions.h"
#include "search/soundness/polish.h"

#define FREE_CHOICE_METHOD "free choice"
#define REDUCTION_METHOD "reduction"

enum {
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
    g_clear_pointer(&outlook->clue.run, g_array_unref);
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
    nodes_renumber(sequence, audit->originals.transitions);
    return miniature_lift(miniature, sequence, audit->search.budget);
}

static Clue clue_from(const Miniature *miniature, const Audit *audit)
{
    g_autoptr(GArray) busy = nodes_new();
    g_autoptr(GArray) run = NULL;
    for (uint32_t t = 0; t < audit->workflow.net->transition_count; t++)
        if (audit->busy[t])
            g_array_append_val(busy, t);
    for (FlawKind kind = FLAW_DEADLOCK; kind <= FLAW_UNBOUNDED && !run; kind++)
        run = audit->flaws[kind] ? g_array_copy(audit->flaws[kind]->run) : NULL;
    return (Clue){run ? lift_from_audit(miniature, audit, run) : NULL,
                  lift_from_audit(miniature, audit, busy)};
}

static void study_miniature(Outlook *outlook, Soundness *soundness, const Method *method,
                            Budget *budget)
{
    g_autoptr(Miniature) miniature = miniature_new(&soundness->workflow, budget);
    if (!miniature)
        return;
    outlook->method = outlook->ruling ? outlook->method : REDUCTION_METHOD;
    if (outlook->ruling == RULING_NONE)
        outlook->ruling = free_choice_ruling(&miniature->workflow, budget);
    if (outlook->ruling == RULING_SOUND)
        return;
    g_autoptr(Soundness) small = soundness_new();
    g_autoptr(Audit) audit = audit_new(&miniature->workflow, method, budget, small);
    audit_classical(audit, NULL);
    outlook->ruling = small->ruling ? small->ruling : outlook->ruling;
    if (small->ruling == RULING_UNSOUND)
        outlook->clue = clue_from(miniature, audit);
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
    audit_side_questions(audit);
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
