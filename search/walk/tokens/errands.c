#include "search/walk/tokens/errands.h"

#include "search/walk/tokens/outlook.h"

enum {
    PRICE_OF_WISH = 10,
    PRICE_OF_HELPER = 10,
};

/* Entries are valid only if their round is the present one. */
typedef struct {
    uint64_t round;
    uint32_t wisher; /* the transition on whose behalf it was reached, or NO_TRANSITION */
} Visit;

struct Errands {
    Board *board;
    Dice *dice;
    const Atom *atom;
    uint64_t round;
    Visit *wishes, *transitions;
    Wish *queue;
    uint32_t queued;
    Outlook outlook; /* all zero until it is needed */
};

Errands *errands_new(Board *board, Dice *dice)
{
    Arena *arena = board->arena;
    size_t wish_count = 2 * (size_t)board->net->place_count;
    Errands *errands = ARENA_NEW(arena, Errands, 1);
    *errands = (Errands){board, dice, .wishes = ARENA_NEW(arena, Visit, wish_count),
                         .transitions = ARENA_NEW(arena, Visit, board->net->transition_count),
                         .queue = ARENA_NEW(arena, Wish, wish_count)};
    return errands;
}

static bool visit(const Errands *errands, Visit *entry, uint32_t wisher)
{
    if (entry->round == errands->round)
        return false;
    *entry = (Visit){errands->round, wisher};
    return true;
}

static void add_wish(Errands *errands, Wish wish, uint32_t wisher)
{
    if (visit(errands, &errands->wishes[wish], wisher))
        errands->queue[errands->queued++] = wish;
}

static const Atom *draw_failing_atom(Errands *errands)
{
    Beacon *beacon = &errands->board->beacon;
    uint32_t at = dice_below(errands->dice, beacon->aim_count);
    for (uint32_t i = 0; i < beacon->aim_count;
         i++, at = at + 1 == beacon->aim_count ? 0 : at + 1) {
        beacon->work++;
        if (beacon->atoms[beacon->aim[at]].value > 0)
            return &beacon->atoms[beacon->aim[at]];
    }
    return NULL;
}

static void add_first_wishes(Errands *errands)
{
    LinearSum sum = errands->atom->sum;
    for (uint32_t i = 0; i < sum.count; i++) {
        Summand summand = sum.summands[i];
        if (summand.factor < 0 || errands->board->marking[summand.cell] > 0)
            add_wish(errands, 2 * summand.cell + (summand.factor > 0), NO_TRANSITION);
    }
    errands->board->work += 2 * (uint64_t)sum.count;
}

static bool helps(const Errands *errands, const NetTransition *transition)
{
    const Beacon *beacon = &errands->board->beacon;
    int64_t change = 0;
    FOR_EACH_NET_ARC (arc, transition->effects)
        FOR_EACH_SHARE (share, beacon, arc->node)
            if (&beacon->atoms[share->atom] == errands->atom)
                change += (int64_t)arc->weight * share->factor;
    return change < 0;
}

/* Any one of what a disabled transition lacks. */
static Wish draw_obstacle(Errands *errands, uint32_t index)
{
    const Board *board = errands->board;
    Wish wish = board_obstacle(board, index);
    uint32_t count = 0;
    if (wish != NO_WISH)
        FOR_EACH_NET_ARC (arc, board->net->transitions[index].inputs)
            if (board->marking[arc->node] < arc->weight && dice_below(errands->dice, ++count) == 0)
                wish = 2 * arc->node;
    return wish;
}

/* An enabled transition that grants the wish; or NO_TRANSITION, and the others' wishes are queued.
 */
static uint32_t pursue(Errands *errands, Wish wish, uint32_t care)
{
    Board *board = errands->board;
    NetArcs effects = board->net->places[wish / 2].effects;
    uint32_t wisher = errands->wishes[wish].wisher;
    uint32_t at = dice_below(errands->dice, effects.count);
    board->work += PRICE_OF_WISH;
    for (uint32_t i = 0; i < effects.count; i++, at = at + 1 == effects.count ? 0 : at + 1) {
        NetArc arc = effects.arcs[at];
        const NetTransition *transition = &board->net->transitions[arc.node];
        board->work++;
        if ((arc.weight < 0) != (wish & 1) ||
            (wisher == NO_TRANSITION && !helps(errands, transition)) ||
            !visit(errands, &errands->transitions[arc.node], wisher))
            continue;
        board->work += PRICE_OF_HELPER + transition->inputs.count;
        Wish obstacle = draw_obstacle(errands, arc.node);
        if (obstacle != NO_WISH)
            add_wish(errands, obstacle, arc.node);
        else if (!dice_chance(errands->dice, care) ||
                 beacon_rise(&board->beacon, transition, 1) <= 0)
            return arc.node;
    }
    return NO_TRANSITION;
}

/* Draws an atom and queues its wishes. False if the aim holds. */
static bool begin(Errands *errands)
{
    errands->atom = draw_failing_atom(errands);
    errands->round++;
    errands->queued = 0;
    if (errands->atom)
        add_first_wishes(errands);
    return errands->atom;
}

static Wish cheapest_wish(const Errands *errands)
{
    const Outlook *outlook = &errands->outlook;
    Wish cheapest = NO_WISH;
    uint32_t least = HOPELESS;
    for (uint32_t i = 0; i < errands->queued; i++) {
        Wish wish = errands->queue[i];
        if (outlook->costs[wish] < least &&
            helps(errands, &errands->board->net->transitions[outlook->granters[wish]])) {
            cheapest = wish;
            least = outlook->costs[wish];
        }
    }
    return cheapest;
}

uint32_t errands_plan(Errands *errands, uint32_t care)
{
    Outlook *outlook = &errands->outlook;
    if (!begin(errands))
        return NO_TRANSITION;
    if (!outlook->costs)
        *outlook = outlook_make(errands->board);
    outlook_renew(outlook, errands->board, dice_throw(errands->dice), care);
    uint32_t first = NO_TRANSITION;
    for (Wish wish = cheapest_wish(errands); wish != NO_WISH;
         wish = draw_obstacle(errands, first)) {
        errands->transitions[outlook->granters[wish]].wisher = first;
        first = outlook->granters[wish];
    }
    return first;
}

uint32_t errands_find(Errands *errands, uint32_t care)
{
    enum {
        WINDOW = 4, /* the order is breadth first, but for a shuffle within so many */
    };
    if (!begin(errands))
        return NO_TRANSITION;
    uint32_t first_count = errands->queued;
    for (uint32_t taken = 0; taken < errands->queued; taken++) {
        uint32_t end = MIN(MAX(first_count, taken + WINDOW), errands->queued);
        Wish *chosen = &errands->queue[taken + dice_below(errands->dice, end - taken)];
        Wish wish = *chosen;
        *chosen = errands->queue[taken];
        uint32_t transition = pursue(errands, wish, care);
        if (transition != NO_TRANSITION)
            return transition;
    }
    return NO_TRANSITION;
}

uint32_t errands_next(const Errands *errands, uint32_t transition)
{
    return errands->transitions[transition].wisher;
}
