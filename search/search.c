#include "search/search.h"

#include "models/net/net.h"
#include "search/widening.h"

Search search_open(const Network *network, const Expr *goal, Budget *budget)
{
    Layout *layout = widening_first_layout(network);
    return (Search){network, layout, rules_new(network, layout), goal, budget, .threads = 1};
}

void search_close(Search *search)
{
    rules_free((Rules *)search->rules);
    layout_free((Layout *)search->layout);
}

/* The path need not fit in any layout. */
static int32_t *follow_tokens(const Network *network, const Path *path)
{
    int32_t *cells = g_memdup2(path->initial, network->cell_count * sizeof(int32_t));
    for (uint32_t i = 0; i < path->moves->len; i++)
        transition_fire(&network->net->transitions[g_array_index(path->moves, Move, i).edge],
                        cells);
    return cells;
}

int32_t *search_follow(const Search *search, const Path *path)
{
    if (search->network->net)
        return follow_tokens(search->network, path);
    const Layout *layout = search->layout;
    g_autofree Word *states = g_new0(Word, 2 * (size_t)layout->word_count);
    Word *state = states;
    Word *next = states + layout->word_count;
    Stepper *stepper = stepper_new(search->rules);
    layout_pack(layout, path->initial, state);
    for (uint32_t i = 0; i < path_length(path); i++) {
        Step step = {0};
        step.moves = path_step(path, i, &step.move_count);
        stepper_fire(stepper, state, &step, next);
        Word *spare = state;
        state = next;
        next = spare;
    }
    stepper_free(stepper);
    int32_t *cells = g_new(int32_t, layout->cell_count);
    layout_unpack(layout, state, cells);
    return cells;
}

/* Only a path to the goal answers the query. */
static bool is_better(const Path *path, const Path *than)
{
    if (!path || !than)
        return path != NULL;
    if ((path->end == PATH_TO_GOAL) != (than->end == PATH_TO_GOAL))
        return path->end == PATH_TO_GOAL;
    return path_length(path) < path_length(than);
}

void finding_absorb(Finding *total, Finding attempt)
{
    bool has_better_path = is_better(attempt.path, total->path);
    Path *worse = has_better_path ? total->path : attempt.path;
    g_clear_pointer(&worse, path_free);
    if (has_better_path)
        total->path = attempt.path;
    total->is_complete |= attempt.is_complete;
    total->has_overflowed |= attempt.has_overflowed;
    total->lower_bound = MAX(total->lower_bound, attempt.lower_bound);
    total->explored += attempt.explored;
    total->stored = MAX(total->stored, attempt.stored);
}
