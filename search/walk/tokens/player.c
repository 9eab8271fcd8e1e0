#include "search/walk/tokens/player.h"

#include "base/hash.h"

enum {
    PRICE_OF_CHOICE = 10,
    PRICE_OF_GLANCE = 5,
    PAUSE = 8,       /* bursts without errands, after a search for one has failed */
    STEADINESS = 90, /* the chance in per cent that haste has its way */
};

#define DRAW_FROM(dice, ...)                                                                       \
    ((const uint32_t[]){__VA_ARGS__}[dice_below((dice), sizeof((const uint32_t[]){__VA_ARGS__}) /  \
                                                            sizeof(uint32_t))])

Player *player_new(Board *board, uint64_t seed)
{
    Player *player = ARENA_NEW(board->arena, Player, 1);
    *player =
        (Player){board,
                 {seed},
                 errands_new(board, &player->dice),
                 NO_TRANSITION,
                 .records = ARENA_NEW(board->arena, struct Record, board->net->transition_count)};
    return player;
}

Manner player_draw_manner(Player *player)
{
    Dice *dice = &player->dice;
    Manner manner = {.taste = dice_below(dice, TASTE_COUNT)};
    manner.glances = DRAW_FROM(dice, 1, 2, 4, 8, 16);
    manner.salt = dice_throw(dice);
    manner.care = DRAW_FROM(dice, 0, 70, 95, 100);
    manner.burst_chance = DRAW_FROM(dice, 0, 10, 60, 100);
    return manner;
}

/* The lowest is the best. */
static uint64_t distaste(const Player *player, const Manner *manner, uint32_t transition)
{
    switch (manner->taste) {
    case TASTE_CAPRICE:
        return hash_word(manner->salt + transition);
    case TASTE_RARITY:
        return player->records[transition].count;
    case TASTE_PATIENCE:
        return player->records[transition].last;
    default:
        return 0;
    }
}

static uint32_t draw_first(Player *player, const Manner *manner)
{
    Board *board = player->board;
    if (manner->taste == TASTE_HASTE && dice_chance(&player->dice, STEADINESS)) {
        while (board->awake_count > 0) {
            uint32_t position =
                board->awake_count - 1 - dice_below(&player->dice, MIN(board->awake_count, 2));
            if (board_confirm(board, position))
                return board->awake[position];
        }
    }
    return board_draw(board, &player->dice);
}

static int64_t rise_of(Player *player, const Manner *manner, uint32_t transition)
{
    Board *board = player->board;
    return manner->is_greedy ? beacon_rise(&board->beacon, &board->net->transitions[transition], 1)
                             : 0;
}

static uint32_t draw_best(Player *player, const Manner *manner)
{
    Board *board = player->board;
    uint32_t best = draw_first(player, manner);
    if (best == NO_TRANSITION || manner->glances == 1 ||
        (manner->taste == TASTE_HASTE && !manner->is_greedy))
        return best;
    int64_t least_rise = rise_of(player, manner, best);
    uint64_t least_distaste = distaste(player, manner, best);
    for (uint32_t i = 1; i < manner->glances && i + 1 < 2 * board->awake_count; i++) {
        uint32_t other = board_draw(board, &player->dice);
        int64_t rise = rise_of(player, manner, other);
        uint64_t other_distaste = distaste(player, manner, other);
        board->work += PRICE_OF_GLANCE;
        if (rise < least_rise || (rise == least_rise && other_distaste < least_distaste)) {
            best = other;
            least_rise = rise;
            least_distaste = other_distaste;
        }
    }
    return best;
}

/* The next transition of an errand, or NO_TRANSITION. */
static uint32_t run_errand(Player *player, const Manner *manner)
{
    uint32_t transition = player->errand;
    if (transition == NO_TRANSITION || board_obstacle(player->board, transition) != NO_WISH) {
        transition = NO_TRANSITION;
        if (player->pause > 0) {
            player->pause--;
        } else if (dice_chance(&player->dice, manner->errand_chance)) {
            transition =
                (manner->plans ? errands_plan : errands_find)(player->errands, manner->care);
            player->pause = transition == NO_TRANSITION ? PAUSE : 0;
        }
    }
    player->errand =
        transition == NO_TRANSITION ? NO_TRANSITION : errands_next(player->errands, transition);
    return transition;
}

/* A steered burst stops short where going on would widen the gap. */
static int32_t draw_times(Player *player, const Manner *manner, uint32_t index, int32_t limit)
{
    Board *board = player->board;
    int32_t times = board_stamina(board, index, limit);
    if (times > 1 && dice_chance(&player->dice, 30))
        times -= (int32_t)dice_below(&player->dice, (uint32_t)times);
    const NetTransition *transition = &board->net->transitions[index];
    while (manner->is_greedy && times > 1 &&
           beacon_rise(&board->beacon, transition, times) >
               beacon_rise(&board->beacon, transition, times / 2))
        times /= 2;
    return times;
}

Burst player_choose(Player *player, const Manner *manner, int32_t limit)
{
    player->board->work += PRICE_OF_CHOICE;
    uint32_t transition = manner->errand_chance ? run_errand(player, manner) : NO_TRANSITION;
    if (transition == NO_TRANSITION)
        transition = draw_best(player, manner);
    bool repeats = transition != NO_TRANSITION && dice_chance(&player->dice, manner->burst_chance);
    return (Burst){transition, repeats ? draw_times(player, manner, transition, limit) : 1};
}
