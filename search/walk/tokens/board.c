#include "search/walk/tokens/board.h"

#include <string.h>

enum {
    PRICE_OF_TEST = 7,
    PRICE_OF_EFFECT = 3,
    PRICE_OF_NODE = 10, /* in setting up */
};

Board *board_new(const Network *network, const Expr *goal)
{
    const Net *net = network->net;
    Arena *arena = arena_new();
    Board *board = ARENA_NEW(arena, Board, 1);
    *board = (Board){network,
                     net,
                     arena,
                     .marking = ARENA_NEW(arena, int32_t, network->cell_count),
                     .awake = ARENA_NEW(arena, uint32_t, net->transition_count),
                     .awake_count = net->transition_count,
                     .first_sleepers = ARENA_NEW(arena, uint32_t, 2 * (size_t)net->place_count),
                     .next_sleepers = ARENA_NEW(arena, uint32_t, net->transition_count),
                     .work = (uint64_t)PRICE_OF_NODE * (net->place_count + net->transition_count)};
    network_first_initial(network, board->marking);
    board->beacon = beacon_make(network, goal, board->marking, arena);
    for (Wish wish = 0; wish < 2 * net->place_count; wish++)
        board->first_sleepers[wish] = NO_TRANSITION;
    for (uint32_t t = 0; t < net->transition_count; t++)
        board->awake[t] = t;
    for (uint32_t t = net->transition_count; t-- > 0;)
        board_confirm(board, t);
    return board;
}

void board_free(Board *board)
{
    g_free(board->bursts);
    arena_free(board->arena);
}

/* False if the transition is enabled. */
static inline bool put_to_sleep(Board *board, uint32_t transition)
{
    Wish wish = board_obstacle(board, transition);
    board->work += PRICE_OF_TEST;
    if (wish == NO_WISH)
        return false;
    board->next_sleepers[transition] = board->first_sleepers[wish];
    board->first_sleepers[wish] = transition;
    return true;
}

bool board_confirm(Board *board, uint32_t position)
{
    if (!put_to_sleep(board, board->awake[position]))
        return true;
    board->awake[position] = board->awake[--board->awake_count];
    return false;
}

uint32_t board_draw(Board *board, Dice *dice)
{
    while (board->awake_count > 0) {
        uint32_t position = dice_below(dice, board->awake_count);
        if (board_confirm(board, position))
            return board->awake[position];
    }
    return NO_TRANSITION;
}

int32_t board_stamina(const Board *board, uint32_t index, int32_t limit)
{
    const NetTransition *transition = &board->net->transitions[index];
    if (transition->effects.count == 0)
        return 1;
    FOR_EACH_NET_ARC (arc, transition->effects) {
        int32_t tokens = board->marking[arc->node];
        if (limit <= 1)
            break;
        if (arc->weight < 0) {
            int32_t spare =
                tokens < -2 * arc->weight ? 0 : tokens - arcs_weight(transition->inputs, arc->node);
            limit = MIN(limit, spare / -arc->weight + 1);
            continue;
        }
        int32_t barrier = arcs_weight(transition->inhibitors, arc->node);
        limit = MIN(limit, (MAX_TOKENS - tokens) / arc->weight);
        if (barrier > 0)
            limit = MIN(limit, (barrier - 1 - tokens) / arc->weight + 1);
    }
    return MAX(limit, 1);
}

static inline void shift(Board *board, uint32_t place, int32_t tokens)
{
    board->has_overflowed |= (board->marking[place] += tokens) > MAX_TOKENS;
    beacon_shift(&board->beacon, place, tokens);
}

static inline void wake(Board *board, uint32_t place, int32_t tokens)
{
    uint32_t *first = &board->first_sleepers[2 * place + (tokens < 0)];
    uint32_t sleeper = *first;
    *first = NO_TRANSITION;
    while (sleeper != NO_TRANSITION) {
        uint32_t next = board->next_sleepers[sleeper];
        if (!put_to_sleep(board, sleeper))
            board->awake[board->awake_count++] = sleeper;
        sleeper = next;
    }
}

/* Negative times take the burst back. */
static inline void play(Board *board, uint32_t transition, int32_t times)
{
    NetArcs effects = board->net->transitions[transition].effects;
    FOR_EACH_NET_ARC (arc, effects)
        shift(board, arc->node, arc->weight * times);
    FOR_EACH_NET_ARC (arc, effects)
        wake(board, arc->node, arc->weight * times);
    board->length += (uint64_t)times;
    board->work += PRICE_OF_EFFECT * (effects.count + 1);
}

void board_fire(Board *board, Burst burst)
{
    if (G_UNLIKELY(board->depth == board->capacity)) {
        board->capacity = MAX(2 * board->capacity, 256);
        board->bursts = g_renew(Burst, board->bursts, board->capacity);
    }
    board->bursts[board->depth++] = burst;
    play(board, burst.transition, burst.times);
}

static void reset(Board *board)
{
    for (uint32_t p = 0; p < board->net->place_count; p++) {
        int32_t change = board->network->cells[p].initial - board->marking[p];
        if (change != 0) {
            shift(board, p, change);
            wake(board, p, change);
        }
    }
    board->work += board->net->place_count;
    board->depth = 0;
    board->length = 0;
}

void board_rewind(Board *board, uint32_t depth)
{
    enum {
        PLACES_FOR_BURST = 16, /* cost as much to reset as one burst does to play */
    };
    if (board->depth - depth > depth + board->net->place_count / PLACES_FOR_BURST)
        reset(board);
    for (; board->depth < depth; board->depth++)
        play(board, board->bursts[board->depth].transition, board->bursts[board->depth].times);
    while (board->depth > depth) {
        Burst burst = board->bursts[--board->depth];
        play(board, burst.transition, -burst.times);
    }
    board->has_overflowed = false;
}

Path *board_path(const Board *board, PathEnd end)
{
    g_autofree int32_t *initial = g_new(int32_t, board->network->cell_count);
    network_first_initial(board->network, initial);
    Path *path = path_new(board->network, initial);
    path->end = end;
    for (uint32_t i = 0; i < board->depth; i++)
        for (int32_t time = 0; time < board->bursts[i].times; time++)
            path_append(path, &(Move){board->bursts[i].transition, 0}, 1);
    return path;
}
