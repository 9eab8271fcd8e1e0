#include "search/soundness/free_choice.h"
#include "tests/models/ask.h"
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
    cr_expect_eq(judge_samples(NOTION_CLASSICAL, NET_TRAITS_ALL, 150).flaws & expected, expected);
}

Test(soundness, relaxed_agrees_with_brute_force)
{
    cr_expect(judge_samples(NOTION_RELAXED, NET_TRAITS_ALL, 70).flaws & FLAW_BIT(FLAW_USELESS));
}

Test(soundness, the_short_cut_decides_every_free_choice_net_as_search_does)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    Method method = {.names_reductions = true, .reductions = REDUCE_STUBBORN, .threads = 1};
    uint32_t rulings[RULING_UNSOUND + 1] = {0};
    for (uint32_t seed = 1; seed <= sample_count(150); seed++) {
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
    cr_expect(rulings[RULING_NONE] == 0 && rulings[RULING_SOUND] > 20 &&
              rulings[RULING_UNSOUND] > 20);
}

/* Random nets nearly always fail on a siphon first. After `wrong`, nothing marks l. */
Test(soundness, the_rank_refutes_a_net_that_state_machines_cover)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    g_autoptr(Model) model = ask_model(
        "PLACE i, o, b, c, d, e, f, g, h, j, k, m, l; MARKING i;"
        "TRANSITION right CONSUME i; PRODUCE g, l; TRANSITION end CONSUME c, d, j, k; PRODUCE o;"
        "TRANSITION t2 CONSUME b, l; PRODUCE m; TRANSITION t3 CONSUME e; PRODUCE h;"
        "TRANSITION wrong CONSUME i; PRODUCE b, c, h, j; TRANSITION t5 CONSUME g; PRODUCE b, c, j;"
        "TRANSITION t6 CONSUME h; PRODUCE f; TRANSITION t7 CONSUME f; PRODUCE k;"
        "TRANSITION t8 CONSUME m; PRODUCE d, e;");
    Workflow workflow;
    cr_assert(workflow_read(model->network->net, &workflow, NULL));
    cr_expect_eq(free_choice_ruling(&workflow, budget), RULING_UNSOUND);
}

enum {
    BRANCHES = 200,
};

static uint32_t add_step(Net *net, uint32_t from, uint32_t to)
{
    uint32_t step = net_add_transition(net, "", (Position){0});
    net_add_arc(net, ARC_INPUT, from, step, 1);
    net_add_arc(net, ARC_OUTPUT, to, step, 1);
    return step;
}

/* Each branch chooses between two ways, and may hold a lock meanwhile. The `faulty` one waits for
 * both. Nodes are numbered stage by stage, which is the worst order for stubborn sets. */
static Net *parallel_net(bool has_lock, uint32_t faulty)
{
    enum {
        SOURCE,
        SINK,
        LOCK,
        START,
        LEFT = START + BRANCHES,
        RIGHT = LEFT + BRANCHES,
        END = RIGHT + BRANCHES
    };
    Net *net = net_new();
    for (uint32_t p = 0; p < END + BRANCHES; p++)
        net_add_place(net, "", 0);
    uint32_t fork = add_step(net, SOURCE, LOCK);
    uint32_t join = add_step(net, LOCK, SINK);
    for (uint32_t b = 0; b < BRANCHES; b++) {
        net_add_arc(net, ARC_OUTPUT, START + b, fork, 1);
        net_add_arc(net, ARC_INPUT, END + b, join, 1);
    }
    for (uint32_t way = LEFT; way < END; way++) {
        uint32_t b = (way - LEFT) % BRANCHES;
        net_add_arc(net, ARC_INPUT, LOCK, add_step(net, START + b, way), has_lock);
        uint32_t finish = add_step(net, way, END + b);
        net_add_arc(net, ARC_OUTPUT, LOCK, finish, has_lock);
        net_add_arc(net, ARC_INPUT, LEFT + b, finish, b == faulty && way >= RIGHT);
    }
    net_finish(net);
    return net;
}

Test(soundness, parallel_branches_add_up)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    for (int variant = 0; variant < 4; variant++) {
        bool is_faulty = variant / 2;
        g_autoptr(Net) net = parallel_net(variant % 2, is_faulty ? BRANCHES / 2 : BRANCHES);
        g_autoptr(Soundness) soundness =
            soundness_check(net, NOTION_CLASSICAL, &(Method){.threads = 1}, budget);
        cr_expect_eq(soundness->ruling, is_faulty ? RULING_UNSOUND : RULING_SOUND);
        cr_expect_eq(soundness->flaws->len, is_faulty ? 2 : 0);
        cr_expect_eq(soundness->unchecked & ~FLAW_BIT(FLAW_LEFTOVER), 0);
        cr_expect_lt(soundness->explored, (uint64_t)100 * BRANCHES);
    }
}

/* Moves 20,000 tokens one by one, with work enough for a few thousand units each. */
static Soundness *tour_batch(const char *ending)
{
    g_autofree char *text = g_strconcat("PLACE i, todo, done, full, spare, o; MARKING i;"
                                        "TRANSITION open CONSUME i; PRODUCE todo:20000;"
                                        "TRANSITION move CONSUME todo; PRODUCE done;"
                                        "TRANSITION pack CONSUME done:20000; PRODUCE full;",
                                        ending, NULL);
    g_autoptr(Model) model = ask_model(text);
    g_autoptr(Budget) whole = budget_new(0, 0);
    g_autoptr(Budget) budget = budget_fork(whole, 100000000, 0);
    Method method = {.names_reductions = true, .reductions = REDUCE_STUBBORN, .threads = 1};
    return soundness_check(model->network->net, NOTION_CLASSICAL, &method, budget);
}

Test(soundness, a_place_that_fills_token_by_token_takes_linear_work)
{
    g_autoptr(Soundness) soundness = tour_batch("TRANSITION pass CONSUME full; PRODUCE spare;"
                                                "TRANSITION close CONSUME spare; PRODUCE o;");
    cr_expect_eq(soundness->ruling, RULING_SOUND);
}

Test(soundness, a_pump_is_still_met_after_many_peaks)
{
    g_autoptr(Soundness) soundness = tour_batch("TRANSITION copy CONSUME full; PRODUCE full, spare;"
                                                "TRANSITION close CONSUME spare, i; PRODUCE o;");
    cr_assert_gt(soundness->flaws->len, 0);
    cr_expect_eq(((const Flaw *)soundness->flaws->pdata[0])->kind, FLAW_UNBOUNDED);
}
