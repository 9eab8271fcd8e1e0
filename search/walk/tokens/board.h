/* A marking in plain integers, and the firings that led to it. A step costs nothing for the parts
 * of the net that it leaves alone, and next to nothing for a place with thousands of consumers: a
 * transition that is found disabled *sleeps* on one place that disables it, until that place
 * changes for the better. All others are *awake*, and the enabled ones are among those. */
#pragma once

#include "models/path.h"
#include "search/walk/tokens/beacon.h"

#define NO_TRANSITION UINT32_MAX

/* Twice a place, for more tokens there; one more for fewer. */
typedef uint32_t Wish;

#define NO_WISH UINT32_MAX

/* One transition, several times in a row. */
typedef struct {
    uint32_t transition;
    int32_t times;
} Burst;

typedef struct {
    const Network *network;
    const Net *net;
    Arena *arena;
    Beacon beacon;
    int32_t *marking; /* and then the other cells */

    uint32_t *awake; /* those that woke last tend to be last */
    uint32_t awake_count;
    uint32_t *first_sleepers; /* by wish */
    uint32_t *next_sleepers;  /* by transition */

    Burst *bursts;
    uint32_t depth, capacity; /* in bursts */
    uint64_t length;          /* in firings */
    bool has_overflowed;      /* the last burst took a place past MAX_TOKENS */
    uint64_t work;
} Board;

/* At the initial marking. `goal` may be NULL. */
Board *board_new(const Network *network, const Expr *goal);
void board_free(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_free)

static inline uint64_t board_work(const Board *board)
{
    return board->work + board->beacon.work;
}

/* What a transition lacks, or NO_WISH if it is enabled. */
static inline Wish board_obstacle(const Board *board, uint32_t index)
{
    const NetTransition *transition = &board->net->transitions[index];
    FOR_EACH_NET_ARC (arc, transition->inputs)
        if (board->marking[arc->node] < arc->weight)
            return 2 * arc->node;
    FOR_EACH_NET_ARC (arc, transition->inhibitors)
        if (board->marking[arc->node] >= arc->weight)
            return 2 * arc->node + 1;
    return NO_WISH;
}

/* Whether the transition at this position in `awake` is enabled. If not, the last takes its place.
 */
bool board_confirm(Board *board, uint32_t position);

/* Any enabled transition, each with the same chance; or NO_TRANSITION. */
uint32_t board_draw(Board *board, Dice *dice);

/* How often an enabled transition can fire in a row to some effect, from 1 to `limit`. */
int32_t board_stamina(const Board *board, uint32_t index, int32_t limit);

void board_fire(Board *board, Burst burst);

/* Takes back all but the first `depth` bursts. */
void board_rewind(Board *board, uint32_t depth);

Path *board_path(const Board *board, PathEnd end);
