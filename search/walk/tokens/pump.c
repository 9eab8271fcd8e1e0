#include "search/walk/tokens/pump.h"

#include "search/walk/tokens/player.h"

enum {
    PRICE_OF_STEP = 16, /* in following a path */
    STARTS_ON_WALK = 4,
    SHORTEST_WALK = 16,
    LONGEST_WALK = 1 << 16,
};

/* What the firings since some start have done to the marking. */
typedef struct {
    const Net *net;
    const Path *path;
    int64_t *gains;
    uint32_t losers, gainers; /* places */
} Balance;

static const NetTransition *fired_at(const Balance *balance, uint32_t step)
{
    return &balance->net->transitions[g_array_index(balance->path->moves, Move, step).edge];
}

static void add_step(Balance *balance, uint32_t step)
{
    FOR_EACH_NET_ARC (arc, fired_at(balance, step)->effects) {
        int64_t before = balance->gains[arc->node];
        int64_t after = balance->gains[arc->node] += arc->weight;
        balance->losers += (uint32_t)((after < 0) - (before < 0));
        balance->gainers += (uint32_t)((after > 0) - (before > 0));
    }
}

static void forget_steps(Balance *balance, Pump steps)
{
    for (uint32_t step = steps.start; step < steps.end; step++)
        FOR_EACH_NET_ARC (arc, fired_at(balance, step)->effects)
            balance->gains[arc->node] = 0;
    balance->losers = balance->gainers = 0;
}

static bool raises(const Balance *balance, const LinearSum *sum)
{
    __extension__ __int128 rise = 0;
    for (uint32_t i = 0; sum && i < sum->count; i++)
        if (sum->summands[i].cell < balance->net->place_count)
            rise +=
                (__typeof__(rise))sum->summands[i].factor * balance->gains[sum->summands[i].cell];
    return !sum || rise > 0;
}

static bool inhibits_itself(const Balance *balance, Pump pump)
{
    for (uint32_t step = pump.start; balance->net->has_inhibitors && step < pump.end; step++)
        FOR_EACH_NET_ARC (arc, fired_at(balance, step)->inhibitors)
            if (balance->gains[arc->node] > 0)
                return true;
    return false;
}

/* The end of the first pump from `start` that ends by `limit`, or 0. */
static uint32_t find_end(Balance *balance, uint32_t start, uint32_t limit, const LinearSum *sum)
{
    enum {
        MOST_CHECKS = 16, /* each may take as long as the scan itself */
    };
    Pump pump = {start, start};
    bool is_found = false;
    for (uint32_t checks = 0; !is_found && pump.end < limit && checks < MOST_CHECKS;) {
        add_step(balance, pump.end++);
        if (balance->losers > 0 || balance->gainers == 0)
            continue;
        checks++;
        is_found = raises(balance, sum) && !inhibits_itself(balance, pump);
    }
    forget_steps(balance, pump);
    return is_found ? pump.end : 0;
}

/* It tries each start, or evenly spread ones if `work` does not allow all, and prefers an early
 * end. A step that overflows may pass MAX_TOKENS, and then no trace can show it. */
static Pump pump_on_path(const Net *net, const Path *path, const LinearSum *sum, uint64_t work)
{
    g_autofree int64_t *gains = g_new0(int64_t, net->place_count);
    Balance balance = {net, path, .gains = gains};
    uint32_t limit = path_length(path) - (path->end == PATH_TO_STEP_FAULT);
    uint64_t starts = work / PRICE_OF_STEP / (limit + 1) + 1;
    uint32_t stride = (uint32_t)(limit / starts + 1);
    Pump best = {0};
    for (uint32_t start = 0; start < limit; start += stride) {
        uint32_t end = find_end(&balance, start, limit, sum);
        if (end > 0)
            best = (Pump){start, limit = end};
    }
    return best;
}

static Path *take_walk(Player *player)
{
    Board *board = player->board;
    Manner manner = player_draw_manner(player);
    uint32_t length = SHORTEST_WALK;
    while (length < LONGEST_WALK && length < player->steps && dice_chance(&player->dice, 60))
        length *= 2;
    board_rewind(board, 0);
    for (Burst burst; board->depth < length && !board->has_overflowed &&
                      (burst = player_choose(player, &manner, 1)).transition != NO_TRANSITION;)
        player_fire(player, burst);
    return board_path(board, board->has_overflowed ? PATH_TO_STEP_FAULT : PATH_TO_GOAL);
}

static Path *cut_after(const Network *network, const Path *path, Pump pump)
{
    Path *copy = path_copy(network, path);
    path_truncate(copy, pump.end);
    copy->end = PATH_TO_GOAL;
    return copy;
}

Path *pump_find(const Network *network, const Path *known, const LinearSum *sum, uint64_t work,
                Pump *pump)
{
    if (known && (*pump = pump_on_path(network->net, known, sum, work)).end > 0)
        return cut_after(network, known, *pump);
    g_autoptr(Board) board = board_new(network, NULL);
    Player *player = player_new(board, work);
    while (board->work < work) {
        g_autoptr(Path) path = take_walk(player);
        uint64_t scanning = (uint64_t)STARTS_ON_WALK * PRICE_OF_STEP * board->depth;
        board->work += scanning + network->cell_count;
        if ((*pump = pump_on_path(network->net, path, sum, scanning)).end > 0)
            return cut_after(network, path, *pump);
    }
    return NULL;
}

int64_t *pump_gains(const Net *net, const Path *path, Pump pump)
{
    Balance balance = {net, path, .gains = g_new0(int64_t, net->place_count)};
    for (uint32_t step = pump.start; step < pump.end; step++)
        add_step(&balance, step);
    return balance.gains;
}

bool net_may_pump(const Net *net)
{
    for (uint32_t p = 0; p < net->place_count; p++)
        if (net->places[p].bound == MAX_TOKENS)
            return true;
    return false;
}
