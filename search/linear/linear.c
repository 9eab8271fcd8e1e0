#include "search/linear/linear.h"

#include "models/net/lowering.h"
#include "search/linear/skeleton/skeleton.h"
#include "search/linear/state_equation.h"

/* Frees the run, which may be NULL. */
static Finding finding_of(const Network *network, Reachability answer)
{
    g_autoptr(GArray) run = answer.run;
    return (Finding){run ? net_path(network, run) : NULL, .is_complete = answer.is_excluded};
}

static bool skeleton_excludes(const Search *search)
{
    Skeleton skeleton = skeleton_make(search->network, search->goal, search->budget);
    g_autoptr(Net) net = skeleton.net;
    if (!net)
        return false;
    g_autoptr(StateEquation) equation = state_equation_new(net, search->budget);
    return state_equation_excludes(equation, skeleton.goal, UNLIMITED_WORK);
}

Finding search_state_equation(const Search *search)
{
    const Network *network = search->network;
    if (search->goal->flags & EXPR_MAY_FAULT || (!network->net && network->may_fault))
        return (Finding){0};
    if (!network->net)
        return (Finding){.is_complete = skeleton_excludes(search)};
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(StateEquation) equation = state_equation_new(network->net, search->budget);
    const Predicate *goal = predicate_read(arena, network, search->goal);
    return finding_of(network, state_equation_reach(equation, goal, ANY_LENGTH, UNLIMITED_WORK));
}

/* Tries first whether the path is the shortest, for it often is, and then bisects. */
void search_state_equation_improve(const Search *search, Finding *finding, uint64_t effort)
{
    const Network *network = search->network;
    if (!network->net || search->goal->flags & EXPR_MAY_FAULT)
        return;
    g_autoptr(Budget) budget = budget_fork(search->budget, effort, 0);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(StateEquation) equation = state_equation_new(network->net, budget);
    const Predicate *goal = predicate_read(arena, network, search->goal);
    uint32_t open = path_length(finding->path); /* the least length that could not be excluded */
    for (uint32_t step = 0; finding->lower_bound < open && !budget_spent(budget); step++) {
        uint32_t longest = step % 2 == 0 ? open - 1 : (finding->lower_bound + open - 1) / 2;
        Reachability answer = state_equation_reach(equation, goal, longest, effort / 4);
        if (answer.is_excluded) {
            finding->lower_bound = longest + 1;
            budget_note_lower_bound(budget, finding->lower_bound);
        } else {
            open = answer.run ? MIN(answer.run->len, longest) : longest;
        }
        if (answer.run)
            finding_absorb(finding, finding_of(network, answer));
    }
}
