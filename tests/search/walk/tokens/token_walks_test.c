#include "search/shorten/shorten.h"
#include "search/walk/tokens/board.h"
#include "search/walk/tokens/token_walks.h"
#include "tests/models/ask.h"
#include "tests/support/oracle.h"
#include "tests/support/sample_net.h"
#include "trace/replay.h"
#include "trace/timing.h"

static void check_replay(const Network *network, const Path *path, const Expr *goal, uint32_t seed)
{
    g_autoptr(Trace) trace = trace_new(path_copy(network, path));
    trace_find_delays(trace, network, goal, NULL);
    g_autoptr(Replay) replay = replay_new(network, trace, goal, NULL);
    cr_assert_null(replay->failure, "seed %u: %s", seed, replay->failure);
}

Test(token_walks, find_what_the_oracle_finds_and_shorten_it)
{
    g_autoptr(Budget) parent = budget_new(0, 0);
    for (uint32_t seed = 0; seed < sample_count(200); seed++) {
        g_autoptr(Sample) sample = sample_net_new(seed, NET_TRAITS_BOUNDED);
        g_autoptr(Oracle) oracle = oracle_new(sample);
        if (!oracle)
            continue;
        bool is_reachable = oracle->shortest != ORACLE_NEVER;
        g_autoptr(Budget) budget = budget_fork(parent, is_reachable ? 1e8 : 2e5, 0);
        g_auto(Search) search = search_open(sample->network, sample->query.goal, budget);
        search.seed = seed;
        Finding finding = search_token_walks(&search);
        cr_assert_eq(finding.path != NULL, is_reachable, "seed %u", seed);
        if (!finding.path)
            continue;
        check_replay(sample->network, finding.path, search.goal, seed);
        shorten(&search, NULL, &finding);
        check_replay(sample->network, finding.path, search.goal, seed);
        cr_assert_leq(finding.lower_bound, oracle->shortest, "seed %u", seed);
        path_free(finding.path);
    }
}

static const char pipeline[] = "PLACE a, b, c, lost; MARKING a: 100000;"
                               "TRANSITION first CONSUME a; PRODUCE b;"
                               "TRANSITION second CONSUME b: 2; PRODUCE c;"
                               "TRANSITION leak CONSUME b; PRODUCE lost;";

Test(token_walks, move_many_tokens_in_few_bursts)
{
    g_autoptr(Model) model = ask_model(pipeline);
    g_autoptr(Budget) parent = budget_new(0, 0);
    g_autoptr(Budget) budget = budget_fork(parent, 2e7, 0);
    g_auto(Search) search =
        search_open(model->network, ask_query(model, "E<> c >= 45000")->goal, budget);
    Finding finding = search_token_walks(&search);
    g_autoptr(Path) path = finding.path;
    cr_assert(path && finding.explored < path_length(path));
    g_autofree int32_t *marking = search_follow(&search, path);
    cr_assert_geq(marking[2], 45000);
}

Test(token_walks, do_not_repeat_a_transition_that_changes_nothing)
{
    g_autoptr(Model) model =
        ask_model("PLACE a; MARKING a: 1; TRANSITION idle CONSUME a; PRODUCE a;");
    Board *board = board_new(model->network, NULL);
    cr_expect_eq(board_stamina(board, 0, 1000), 1);
    board_free(board);
}
