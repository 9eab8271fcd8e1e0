#include "search/soundness/free_choice.h"
#include "tests/support/sample_workflow.h"
#include "tests/support/soundness_judge.h"

#include <criterion/criterion.h>

typedef struct {
    uint32_t sound, unsound, unexplored, unchecked;
    FlawKinds flaws;
} Tally;

/* The seeds take turns among the sets of reductions. */
static Tally judge_samples(Notion notion, NetTraits traits, uint32_t count)
{
    Tally tally = {0};
    for (uint32_t seed = 1; seed <= sample_count(count); seed++) {
        g_autoptr(Sample) sample = sample_workflow_new(seed, traits);
        Method method = {.names_reductions = seed % 3 == 0,
                         .reductions = seed / 3 % (REDUCE_ALL + 1),
                         .wants_shortest = seed % 7 == 0,
                         .threads = 1,
                         .seed = seed};
        Hearing hearing;
        g_autofree char *objection =
            judge_soundness(sample->network->net, notion, &method, &hearing);
        cr_assert_null(objection, "%s\n%s", objection, sample_describe(sample));
        tally.sound += hearing.ruling == RULING_SOUND;
        tally.unsound += hearing.ruling == RULING_UNSOUND;
        tally.unexplored += !hearing.is_explored;
        tally.unchecked += hearing.is_explored && hearing.unchecked;
        tally.flaws |= hearing.flaws;
    }
    cr_expect_gt(tally.sound, count / 10);
    cr_expect_gt(tally.unsound, count / 10);
    cr_expect_gt(tally.unexplored, 0);
    cr_expect_leq(tally.unchecked, sample_count(count) / 50);
    return tally;
}

Test(soundness, classical_agrees_with_brute_force)
{
    FlawKinds expected = FLAWS_STUCK | FLAW_BIT(FLAW_LEFTOVER) | FLAW_BIT(FLAW_UNBOUNDED) |
                         FLAW_BIT(FLAW_DEAD) | FLAW_BIT(FLAW_OFF_PATH);
    cr_expect_eq(judge_samples(NOTION_CLASSICAL, NET_TRAITS_ALL, 200).flaws & expected, expected);
}

Test(soundness, relaxed_agrees_with_brute_force)
{
    cr_expect(judge_samples(NOTION_RELAXED, NET_TRAITS_ALL, 100).flaws & FLAW_BIT(FLAW_USELESS));
}

Test(soundness, the_short_cut_decides_every_free_choice_net_as_search_does)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    Method method = {.names_reductions = true, .reductions = REDUCE_STUBBORN, .threads = 1};
    uint32_t rulings[RULING_UNSOUND + 1] = {0};
    for (uint32_t seed = 1; seed <= sample_count(300); seed++) {
        g_autoptr(Sample) sample = sample_workflow_new(seed, 0);
        Workflow workflow;
        if (!workflow_read(sample->network->net, &workflow, NULL))
            continue;
        g_autoptr(Budget) brief = budget_fork(budget, 1000000, 0);
        g_autoptr(Soundness) searched =
            soundness_check(workflow.net, NOTION_CLASSICAL, &method, brief);
        Ruling ruling = free_choice_ruling(&workflow, budget);
        cr_assert(ruling == searched->ruling || searched->ruling == RULING_NONE, "%s",
                  sample_describe(sample));
        rulings[ruling]++;
    }
    cr_expect(rulings[RULING_NONE] == 0 && rulings[RULING_SOUND] > 30 &&
              rulings[RULING_UNSOUND] > 30);
}
