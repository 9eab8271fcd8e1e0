#include "search/walk/tokens/token_walks.h"

#include "base/haste.h"
#include "search/walk/tokens/atlas.h"
#include "search/walk/tokens/outlook.h"
#include "search/walk/tokens/player.h"

enum {
    SHORTEST_WALK = UNLESS_HASTY(32, 2),
    MOST_BURSTS = 1 << 21,
    LEAST_FIRINGS = 1 << 10, /* that a walk may have */
    MOST_FIRINGS = 1 << 24,
    WORK_FOR_FIRING = 4, /* a long path costs its reader, so it must be earned */
    PLANS_IN_OUTING =
        UNLESS_HASTY(8, 0), /* roughly; the first waits until others have had as much */
    CACHED_TRANSITIONS = 1 << 13,
    MOST_SLOWNESS = 14,
    FIRST_ERA = UNLESS_HASTY(1000000, 5000),
};

typedef enum {
    OUTING_ROAM,   /* without steering */
    OUTING_CLIMB,  /* takes the steps that narrow the gap */
    OUTING_ERRAND, /* works backwards from the atoms that fail */
    OUTING_SURVEY, /* sets out from what has seldom been seen, in any of those ways */
    OUTING_PLAN,   /* errands by an outlook */
    OUTING_COUNT,
} Outing;

typedef struct {
    const Search *search;
    Board *board;
    Player *player;
    Meter meter;
    uint64_t counted;  /* of the board's work */
    uint64_t slowness; /* twice what a unit of that takes, for a large net misses the caches */
    Path *found;

    /* Surveys keep to one aim and one atlas for an era. */
    Atlas *atlas; /* NULL before the first */
    bool is_surveying;
    Dice aim_dice;
    uint64_t era_end;
} Tour;

static Tour tour_make(const Search *search)
{
    Board *board = board_new(search->network, search->goal);
    return (Tour){search, board, player_new(board, search->seed), .meter.budget = search->budget,
                  .slowness =
                      MIN(3 + search->network->edge_count / CACHED_TRANSITIONS, MOST_SLOWNESS)};
}

static Finding tour_end(Tour *tour)
{
    Finding finding = {.path = tour->found, .explored = tour->player->steps};
    budget_count(tour->meter.budget, tour->meter.work, tour->meter.explored);
    g_clear_pointer(&tour->atlas, atlas_free);
    board_free(tour->board);
    return finding;
}

static inline bool goes_on(Tour *tour, uint64_t steps)
{
    uint64_t work = board_work(tour->board) - tour->counted;
    tour->counted += work;
    return meter_count(&tour->meter, work * tour->slowness / 2, steps) && !tour->found;
}

/* How many more firings the walk may have. */
static int32_t firings_left(const Tour *tour)
{
    uint64_t most = MIN(LEAST_FIRINGS + tour->counted / WORK_FOR_FIRING, MOST_FIRINGS);
    if (tour->search->depth_limit)
        most = MIN(most, tour->search->depth_limit);
    return tour->board->depth < MOST_BURSTS ? (int32_t)most - (int32_t)tour->board->length : 0;
}

static inline bool has_arrived(Tour *tour, bool is_deadlock)
{
    Signal signal = beacon_test(&tour->board->beacon, is_deadlock);
    if (signal != SIGNAL_NONE)
        tour->found =
            board_path(tour->board, signal == SIGNAL_GOAL ? PATH_TO_GOAL : PATH_TO_STATE_FAULT);
    return signal != SIGNAL_NONE;
}

/* The least gap of the present path, and the last depth at which it was had. */
typedef struct {
    int64_t gap;
    uint32_t depth;
} Summit;

/* Walks on until `stamina` bursts in a row have found no higher summit. An errand counts as one. */
static void walk(Tour *tour, const Manner *manner, uint32_t stamina, Summit *summit)
{
    Board *board = tour->board;
    tour->player->errand = NO_TRANSITION;
    tour->player->pause = 0;
    for (uint32_t left = stamina; !board->has_overflowed;
         left -= tour->player->errand == NO_TRANSITION) {
        int32_t limit = firings_left(tour);
        /* A step that is at hand settles `deadlock`, so it is drawn before the goal is tested. */
        Burst burst = player_choose(tour->player, manner, limit);
        if (has_arrived(tour, burst.transition == NO_TRANSITION) ||
            burst.transition == NO_TRANSITION || limit <= 0)
            return;
        if (board->beacon.gap <= summit->gap) {
            left = board->beacon.gap < summit->gap ? stamina : left;
            *summit = (Summit){board->beacon.gap, board->depth};
        }
        if (left == 0 || !goes_on(tour, 1))
            return;
        player_fire(tour->player, burst);
        if (tour->is_surveying && !board->has_overflowed && atlas_observe(tour->atlas))
            left = stamina;
    }
}

/* Each doubling is half as likely, so that short and long walks get about the same steps. */
static uint32_t draw_stamina(Player *player)
{
    uint32_t stamina = SHORTEST_WALK;
    while (stamina < MOST_BURSTS && stamina <= player->steps / 4 && dice_chance(&player->dice, 55))
        stamina *= 2;
    return stamina;
}

static Manner draw_manner(Player *player, Outing outing)
{
    Manner manner = player_draw_manner(player);
    manner.is_greedy = outing != OUTING_ROAM;
    if (outing == OUTING_CLIMB)
        manner.glances *= 2;
    manner.plans = outing == OUTING_PLAN;
    if (outing == OUTING_ERRAND || outing == OUTING_PLAN)
        manner.errand_chance =
            100 - (dice_below(&player->dice, 100) >> dice_below(&player->dice, 6));
    return manner;
}

/* A summit may be a trap, so a new walk sets out from some way before it. */
static uint32_t draw_retreat(Dice *dice, uint32_t depth)
{
    uint32_t scale = dice_chance(dice, 50) ? depth >> dice_below(dice, g_bit_storage(depth)) : 0;
    return depth - dice_below(dice, scale + 1);
}

/* Walks from the present marking, and then again from the summit for as long as that pays. */
static void make_outing(Tour *tour, Outing outing)
{
    enum {
        TRIES = 3,
    };
    Player *player = tour->player;
    Beacon *beacon = &tour->board->beacon;
    beacon_aim(beacon, &player->dice, dice_below(&player->dice, 3) * 50);
    Summit summit = {beacon->gap, tour->board->depth};
    uint32_t stamina = draw_stamina(player);
    int64_t best = INT64_MAX;
    for (uint32_t failures = 0; goes_on(tour, 0);) {
        Manner manner = draw_manner(player, outing);
        walk(tour, &manner, stamina, &summit);
        failures = summit.gap < best ? 0 : failures + 1;
        best = MIN(best, summit.gap);
        if (outing == OUTING_ROAM || failures == TRIES)
            return;
        board_rewind(tour->board, draw_retreat(&player->dice, summit.depth));
        summit = (Summit){beacon->gap, tour->board->depth};
    }
}

/* All sights may descend from one bad start or aim, so now and then both are forgotten. */
static void renew_era(Tour *tour)
{
    uint64_t work = board_work(tour->board);
    if (!tour->atlas)
        tour->atlas = atlas_new(tour->board);
    if (work < tour->era_end && !atlas_is_full(tour->atlas))
        return;
    atlas_forget(tour->atlas);
    tour->aim_dice = (Dice){dice_throw(&tour->player->dice)};
    tour->era_end = work + work / 2 + FIRST_ERA;
}

/* Walks from one sight, for long enough to pay for getting there. */
static void make_survey(Tour *tour)
{
    Board *board = tour->board;
    Player *player = tour->player;
    uint64_t start = board_work(board);
    renew_era(tour);
    Dice aim_dice = tour->aim_dice;
    beacon_aim(&board->beacon, &aim_dice, dice_below(&aim_dice, 3) * 50);
    atlas_travel(tour->atlas, &player->dice);
    uint32_t base = draw_retreat(&player->dice, board->depth);
    tour->is_surveying = true;
    for (uint64_t end = 3 * board_work(board) - 2 * start;
         board_work(board) <= end && goes_on(tour, 0);) {
        board_rewind(board, base);
        Summit summit = {board->beacon.gap, base};
        Manner manner = draw_manner(player, dice_below(&player->dice, OUTING_SURVEY));
        walk(tour, &manner, draw_stamina(player) / 2, &summit);
        atlas_close_walk(tour->atlas);
    }
    tour->is_surveying = false;
}

Finding search_token_walks(const Search *search)
{
    Tour tour = tour_make(search);
    uint64_t works[OUTING_COUNT] = {[OUTING_PLAN] =
                                        PLANS_IN_OUTING * outlook_price(search->network->net)};
    while (goes_on(&tour, 0)) {
        Outing outing = OUTING_ERRAND;
        for (Outing other = 0; other < OUTING_COUNT; other++)
            outing = works[other] < works[outing] ? other : outing;
        uint64_t start = board_work(tour.board);
        board_rewind(tour.board, 0);
        if (outing == OUTING_SURVEY)
            make_survey(&tour);
        else
            make_outing(&tour, outing);
        works[outing] += board_work(tour.board) - start;
    }
    return tour_end(&tour);
}

void token_walks_find_peaks(const Network *network, const Path *path, uint64_t work, int32_t *peaks)
{
    enum {
        WALKS = 8, /* at least */
    };
    g_autoptr(Board) board = board_new(network, NULL);
    Player *player = player_new(board, 0);
    for (uint32_t i = 0; path && i < path->moves->len; i++)
        board_fire(board, (Burst){g_array_index(path->moves, Move, i).edge, 1});
    uint32_t base = board->depth;
    for (uint64_t end = board->work + work; board->work < end; board_rewind(board, base)) {
        Manner manner = player_draw_manner(player);
        for (uint64_t turn = board->work + work / WALKS; board->work < turn;) {
            Burst burst = player_choose(player, &manner, MOST_FIRINGS);
            if (burst.transition == NO_TRANSITION)
                break;
            player_fire(player, burst);
            if (board->has_overflowed)
                break;
            FOR_EACH_NET_ARC (arc, board->net->transitions[burst.transition].effects)
                peaks[arc->node] = MAX(peaks[arc->node], board->marking[arc->node]);
        }
    }
}
