#include "search/symmetry/renamer.h"

#include "search/solve.h"
#include "search/symmetry/symmetry.h"
#include "tests/search/timed/question.h"
#include "tests/support/sample_symmetric.h"
#include "tests/tester/judge.h"

#include <string.h>

/* Of all states with the same cells. */
typedef struct {
    uint32_t depth, goal_distance;
} Distances;

static GBytes *packed(const Layout *layout, const int32_t *cells)
{
    Word *state = g_new0(Word, layout->word_count);
    layout_pack(layout, cells, state);
    return g_bytes_new_take(state, layout->word_count * sizeof(Word));
}

static GHashTable *least_distances(const Oracle *oracle, const Layout *layout)
{
    GHashTable *table =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    for (uint32_t i = 0; i < oracle->state_count; i++) {
        const OracleState *state = &oracle->states[i];
        GBytes *key = packed(layout, state->state->cells);
        const Distances *known = g_hash_table_lookup(table, key);
        Distances least = {state->depth, state->goal_distance};
        if (known)
            least = (Distances){MIN(known->depth, least.depth),
                                MIN(known->goal_distance, least.goal_distance)};
        g_hash_table_insert(table, key, g_memdup2(&least, sizeof least));
    }
    return table;
}

/* Each is as far from the start and from the goal as the state that it stands for. */
static void check_representatives(const Sample *sample, const Oracle *oracle,
                                  const Symmetry *symmetry)
{
    g_autoptr(Layout) layout = layout_new(sample->network);
    g_autoptr(Renamer) renamer = renamer_new(symmetry, sample->network, layout, sample->query.goal);
    g_autoptr(GHashTable) table = least_distances(oracle, layout);
    g_autofree int32_t *ages = g_new0(int32_t, sample->network->clock_count);
    size_t size = layout->word_count * sizeof(Word);
    GHashTableIter each;
    g_hash_table_iter_init(&each, table);
    for (void *key, *distances; g_hash_table_iter_next(&each, &key, &distances);) {
        Word *state = g_memdup2(g_bytes_get_data(key, NULL), size);
        renamer_rename(renamer, state, ages);
        g_autoptr(GBytes) representative = g_bytes_new_take(state, size);
        const Distances *theirs = g_hash_table_lookup(table, representative);
        if (!theirs || memcmp(theirs, distances, sizeof *theirs) != 0)
            cr_assert_fail("a representative is unlike its state\n%s", sample_describe(sample));
    }
}

/* False if the sample has no symmetry, or too many states. */
static bool agrees_with_oracle(const Sample *sample)
{
    static const SearchKind kinds[] = {SEARCH_BFS, SEARCH_DFS, SEARCH_GREEDY, SEARCH_ASTAR};
    g_auto(Question) search = question_make(sample->network, sample->query.goal, 1);
    g_autoptr(Symmetry) symmetry = symmetry_find(&search);
    g_autoptr(Oracle) oracle = symmetry ? oracle_new(sample) : NULL;
    if (oracle)
        check_representatives(sample, oracle, symmetry);
    Judge judge = judge_new(sample, oracle);
    for (size_t i = 0; oracle && i < G_N_ELEMENTS(kinds); i++) {
        Method method = {.search = kinds[i],
                         .reductions = REDUCE_SYMMETRY | (sample->seed % 2 ? REDUCE_STUBBORN : 0),
                         .threads = 1};
        g_autoptr(Solution) solution =
            solve(sample->network, &sample->query, &method, search.budget);
        g_autofree char *objection = judge_finding(
            &judge, &solution->finding, kinds[i] == SEARCH_BFS || kinds[i] == SEARCH_ASTAR);
        cr_assert_null(objection, "search %d: %s\n%s", kinds[i], objection,
                       sample_describe(sample));
    }
    return oracle != NULL;
}

static void expect_agreement(Sample *(*draw)(uint32_t, uint32_t), uint32_t allowed, uint32_t usual)
{
    uint32_t count = sample_count(usual);
    uint32_t judged = 0;
    for (uint32_t seed = 1; seed <= count; seed++) {
        g_autoptr(Sample) sample = draw(seed, allowed);
        judged += !timed_refusal(sample->network, sample->query.goal) && agrees_with_oracle(sample);
    }
    cr_expect_geq(judged, count / 8);
}

Test(renamer, agrees_with_the_oracle_on_nets)
{
    expect_agreement(sample_replicas_new, NET_TRAITS_BOUNDED, 60);
}

Test(renamer, agrees_with_the_oracle_on_instances)
{
    expect_agreement(sample_instances_new, FEATURES_UNTIMED, 12);
}

Test(renamer, agrees_with_the_oracle_on_timed_instances)
{
    expect_agreement(sample_instances_new, FEATURES_CLOSED, 8);
    expect_agreement(sample_instances_new, FEATURES_ALL, 8);
}

Test(renamer, agrees_with_the_oracle_on_twins)
{
    expect_agreement(sample_new, FEATURES_UNTIMED | FEATURE_TWINS, 40);
    expect_agreement(sample_new, FEATURES_ALL | FEATURE_TWINS, 40);
}
