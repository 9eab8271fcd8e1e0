#include "abstraction/composition.h"

#include "abstraction/ranking.h"

static bool mentions(const Factor *factor, LabelKind kind)
{
    for (uint32_t g = 0; g < factor->group_count; g++)
        if (factor->groups[g].kind == kind)
            return true;
    return false;
}

static bool compose_by_rank(Forest *forest)
{
    g_autoptr(Ranking) ranking = ranking_new(forest);
    uint32_t left = 0;
    uint32_t right = 0;
    while (forest->labels->goal_count > 0 && ranking_choose(ranking, &left, &right))
        if (!forest_merge(forest, left, right))
            return false;
    return true;
}

/* One factor takes in the leaves: those of the goal first, and otherwise as declared. */
static bool compose_linearly(Forest *forest)
{
    uint32_t count = forest->trees->len;
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (int of_goal = 1; of_goal >= 0; of_goal--)
        for (uint32_t leaf = 0; leaf < count; leaf++)
            if (mentions(forest_tree(forest, leaf)->factor, LABEL_GOAL) == of_goal)
                g_array_append_val(order, leaf);
    for (uint32_t i = 1, grown = count ? g_array_index(order, uint32_t, 0) : 0; i < count; i++) {
        uint32_t leaf = g_array_index(order, uint32_t, i);
        if (!forest_can_merge(forest, grown, leaf))
            continue;
        if (!forest_merge(forest, grown, leaf))
            return false;
        grown = forest->trees->len - 1;
    }
    return true;
}

static uint32_t draw(GArray *roots, GRand *random)
{
    uint32_t index = (uint32_t)g_rand_int_range(random, 0, (int32_t)roots->len);
    uint32_t root = g_array_index(roots, uint32_t, index);
    g_array_remove_index_fast(roots, index);
    return root;
}

static bool compose_randomly(Forest *forest)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(forest->options.seed);
    g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t leaf = 0; leaf < forest->trees->len; leaf++)
        g_array_append_val(roots, leaf);
    while (roots->len > 1) {
        uint32_t left = draw(roots, random);
        uint32_t right = draw(roots, random);
        uint32_t merged = forest->trees->len;
        if (!forest_can_merge(forest, left, right))
            continue;
        if (!forest_merge(forest, left, right))
            return false;
        g_array_append_val(roots, merged);
    }
    return true;
}

bool forest_compose(Forest *forest)
{
    static bool (*const orders[])(Forest *) = {
        [COMPOSE_AUTO] = compose_by_rank,
        [COMPOSE_RANK] = compose_by_rank,
        [COMPOSE_LINEAR] = compose_linearly,
        [COMPOSE_RANDOM] = compose_randomly,
    };
    if (!orders[forest->options.composition](forest))
        return false;
    for (uint32_t t = 0; t < forest->trees->len; t++) {
        const Factor *factor = forest_tree(forest, t)->factor;
        if (factor && mentions(factor, LABEL_BLOCKER) && !forest_settle(forest, t))
            return false;
    }
    return true;
}
