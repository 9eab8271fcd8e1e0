/* Tokens can move freely among the places of a cycle of plain moves that the goal does not see. So
 * they may all be kept on one of them, the hub, and be fetched from there when they are needed. The
 * moves become loops on the hub, so a token there still prevents a deadlock. */
#include "search/reduce/interest.h"
#include "search/reduce/rules.h"

/* Marks of transitions. */
enum {
    PLAIN_MOVE = 1,
    SHUTTLE, /* all the way to or from the hub */
};

/* By place. */
typedef struct {
    const Link *unseen; /* its next link, in the depth-first search */
    bool is_seen;
    DraftPlace *hub;
    DraftTransition *shuttles[2]; /* to the hub, and from it */
} Station;

typedef struct {
    Draft *draft;
    Station *stations;
    GPtrArray *order;   /* of DraftPlace: as the depth-first search leaves them */
    GPtrArray *members; /* of DraftPlace: a component, its hub first */
} Cycles;

static Station *station(const Cycles *cycles, const DraftPlace *place)
{
    return &cycles->stations[draft_place_number(cycles->draft, place)];
}

static bool is_plain_move(Draft *draft, const DraftTransition *transition)
{
    if (transition->node.degree != 2 || transition->guards != 1 || transition->outputs != 1)
        return false;
    FOR_LINKS_OF_TRANSITION (draft, link, transition)
        if (link->weights.take + link->weights.give != 1 || link->weights.ceiling != NO_CEILING)
            return false;
    return interest_sway(draft, transition) == 0;
}

/* Where a move takes a token from the link's place, or backwards where it brings one from. */
static DraftPlace *across(const Link *link, bool is_forward)
{
    if (link->transition->node.mark != PLAIN_MOVE || (link->weights.take > 0) != is_forward)
        return NULL;
    return link->previous_of_transition->place;
}

/* NULL unless it is a plain move. */
static DraftPlace *start_of(const DraftTransition *move)
{
    if (move->node.mark != PLAIN_MOVE)
        return NULL;
    const Link *link = move->node.links;
    return link->weights.take > 0 ? link->place : across(link, false);
}

static void visit(Cycles *cycles, GPtrArray *stack, DraftPlace *place)
{
    if (!place || station(cycles, place)->is_seen)
        return;
    *station(cycles, place) = (Station){place->node.links, .is_seen = true};
    g_ptr_array_add(stack, place);
}

static void order_places(Cycles *cycles)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    FOR_EACH_TRANSITION (cycles->draft, move)
        for (visit(cycles, stack, start_of(move)); stack->len > 0; draft_count(cycles->draft, 1)) {
            Station *top = station(cycles, stack->pdata[stack->len - 1]);
            const Link *link = top->unseen;
            if (link) {
                top->unseen = link->next_of_place;
                visit(cycles, stack, across(link, true));
            } else {
                g_ptr_array_add(cycles->order, g_ptr_array_steal_index_fast(stack, stack->len - 1));
            }
        }
}

/* Kosaraju's second pass. */
static void gather_members(Cycles *cycles, DraftPlace *hub)
{
    GPtrArray *members = cycles->members;
    g_ptr_array_set_size(members, 0);
    g_ptr_array_add(members, hub);
    station(cycles, hub)->hub = hub;
    for (uint32_t i = 0; i < members->len; i++)
        FOR_LINKS_OF_PLACE (cycles->draft, link, (DraftPlace *)members->pdata[i]) {
            DraftPlace *before = across(link, false);
            if (before && !station(cycles, before)->hub) {
                station(cycles, before)->hub = hub;
                g_ptr_array_add(members, before);
            }
        }
}

/* Gives each member a shuttle, breadth first. Returns the length of the longest recipe, and stops
 * where that is too long. */
static uint64_t add_shuttles(Cycles *cycles, DraftPlace *hub, bool is_outward)
{
    Draft *draft = cycles->draft;
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, hub);
    uint64_t longest = 0;
    for (uint32_t i = 0; i < queue->len && longest <= draft->longest_recipe / 2; i++) {
        const DraftTransition *rest = station(cycles, queue->pdata[i])->shuttles[is_outward];
        FOR_LINKS_OF_PLACE (draft, link, (DraftPlace *)queue->pdata[i]) {
            DraftPlace *next = across(link, is_outward);
            if (!next || next == hub || station(cycles, next)->hub != hub ||
                station(cycles, next)->shuttles[is_outward])
                continue;
            DraftTransition *shuttle = draft_copy_transition(draft, link->transition);
            if (rest)
                (is_outward ? draft_prepend : draft_append)(draft, shuttle, rest, 1);
            shuttle->node.mark = SHUTTLE;
            station(cycles, next)->shuttles[is_outward] = shuttle;
            longest = MAX(longest, shuttle->recipe->length);
            g_ptr_array_add(queue, next);
        }
    }
    return longest;
}

static bool recipes_stay_short(Cycles *cycles, uint64_t round_trip)
{
    Draft *draft = cycles->draft;
    if (round_trip > draft->longest_recipe / 2)
        return false;
    uint64_t opening = recipe_length(draft->opening);
    for (uint32_t i = 1; i < cycles->members->len; i++) {
        const DraftPlace *place = cycles->members->pdata[i];
        opening += (uint64_t)place->tokens * round_trip;
        if (opening > draft->longest_recipe)
            return false;
        FOR_LINKS_OF_PLACE (draft, link, place) {
            uint64_t trips = (uint64_t)MAX(link->weights.take, link->weights.give) *
                             link->transition->node.degree;
            if (trips > (draft->longest_recipe - link->transition->recipe->length) / round_trip)
                return false;
        }
    }
    return true;
}

static void move_to_hub(Cycles *cycles, DraftPlace *place)
{
    Draft *draft = cycles->draft;
    DraftTransition **shuttles = station(cycles, place)->shuttles;
    draft_open_with(draft, shuttles[false], place->tokens);
    FOR_LINKS_OF_PLACE (draft, link, place) {
        DraftTransition *transition = link->transition;
        Weights weights = link->weights;
        if (transition->node.mark != SHUTTLE && weights.take > 0)
            draft_prepend(draft, transition, shuttles[true], weights.take);
        if (transition->node.mark != SHUTTLE && weights.give > 0)
            draft_append(draft, transition, shuttles[false], weights.give);
    }
}

static bool fuse_component(Cycles *cycles, DraftPlace *hub)
{
    Draft *draft = cycles->draft;
    gather_members(cycles, hub);
    if (cycles->members->len == 1)
        return false;
    uint32_t first_shuttle = draft->transitions->len;
    uint64_t round_trip = add_shuttles(cycles, hub, false);
    round_trip += add_shuttles(cycles, hub, true);
    bool can_fuse = recipes_stay_short(cycles, round_trip);
    for (uint32_t i = 1; i < cycles->members->len && can_fuse; i++)
        move_to_hub(cycles, cycles->members->pdata[i]);
    for (uint32_t t = first_shuttle; t < draft->transitions->len; t++)
        draft_remove_transition(draft, draft->transitions->pdata[t]);
    return can_fuse;
}

bool fuse_free_cycles(Draft *draft)
{
    uint32_t move_count = 0;
    FOR_EACH_TRANSITION (draft, transition) {
        transition->node.mark = is_plain_move(draft, transition) ? PLAIN_MOVE : 0;
        move_count += transition->node.mark == PLAIN_MOVE;
    }
    if (move_count < 2)
        return false;
    g_autofree Station *stations = g_new0(Station, draft->original->place_count);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    Cycles cycles = {draft, stations, order, members};
    order_places(&cycles);
    bool has_fused = false;
    for (uint32_t i = order->len; i-- > 0;)
        if (!station(&cycles, order->pdata[i])->hub)
            has_fused |= fuse_component(&cycles, order->pdata[i]);
    return has_fused;
}
