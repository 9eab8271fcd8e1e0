#include "search/walk/walk.h"

#include "base/haste.h"
#include "search/walk/archive.h"
#include "search/walk/chooser.h"
#include "search/walk/target.h"
#include "search/walk/tokens/token_walks.h"

enum {
    SHORTEST_WALK = 8,
    MOST_MOVES = 1 << 21, /* in a path */
    MOST_ARCHIVED_BYTES = 32 << 20,
    FIRST_ERA = UNLESS_HASTY(1 << 12, 16), /* in steps */
    WORK_OF_ESTIMATE = 150,
};

typedef enum {
    OUTING_LONG, /* this and the next start from an initial state */
    OUTING_SHORT,
    OUTING_FROM_BEST,
    OUTING_FROM_RARE,
    OUTING_COUNT,
} Outing;

typedef struct {
    const Search *search;
    Dice dice;
    Walker *walker;
    Target *target;
    Chooser *chooser;
    Archive *archive;
    Estimator *estimator; /* or NULL */
    int32_t *initial;
    Draft draft, other;
    Bookmark base;
    uint32_t greatest_patience, depth_limit;
    uint64_t steps;
    uint64_t work[OUTING_COUNT];
    Path *found;
} Expedition;

static void expedition_init(Expedition *expedition, const Search *search, const Heuristic *guide)
{
    Walker *walker = walker_new(search);
    Target *target = target_new(walker, search->goal);
    *expedition = (Expedition){
        .search = search,
        .dice = {search->seed},
        .walker = walker,
        .target = target,
        .chooser = chooser_new(walker, target_slopes(target), &expedition->dice),
        .archive = archive_new(walker),
        .estimator = guide ? guide->start(guide) : NULL,
        .initial = g_new(int32_t, search->network->cell_count),
        .draft = walker_new_draft(walker),
        .other = walker_new_draft(walker),
        .base = walker_new_bookmark(walker),
        .depth_limit = search->depth_limit ? search->depth_limit : UINT32_MAX,
        .greatest_patience = gait_greatest_patience(search->network, search->goal),
    };
    network_first_initial(search->network, expedition->initial);
}

static void expedition_clear(Expedition *expedition)
{
    g_free(expedition->initial);
    g_clear_pointer(&expedition->estimator, estimator_free);
    archive_free(expedition->archive);
    chooser_free(expedition->chooser);
    target_free(expedition->target);
    walker_free(expedition->walker);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Expedition, expedition_clear)

static bool goes_on(Expedition *expedition)
{
    return !expedition->found && walker_count(expedition->walker, 1);
}

/* The guide's estimate comes first, and the gap breaks its ties. */
static uint64_t remoteness(Expedition *expedition, const Word *state, uint64_t gap)
{
    Estimator *estimator = expedition->estimator;
    if (!estimator)
        return gap;
    walker_count(expedition->walker, WORK_OF_ESTIMATE);
    Estimate estimate = estimator->estimate(estimator, state);
    return (uint64_t)estimate.distance << 32 | MIN(estimate.detail + gap, UINT32_MAX);
}

static uint64_t remoteness_after(Expedition *expedition, Draft *draft)
{
    Walker *walker = expedition->walker;
    if (draft->faults)
        return 0;
    if (draft->trial != walker->trial_count)
        walker_try(walker, draft);
    return remoteness(expedition, walker->next, 0);
}

static bool draw_step(Expedition *expedition, const Gait *gait)
{
    if (!chooser_draw(expedition->chooser, gait, &expedition->draft))
        return false;
    uint64_t least = expedition->estimator && gait->glances > 1
                         ? remoteness_after(expedition, &expedition->draft)
                         : 0;
    for (uint32_t i = 1; i < gait->glances && least > 0; i++) {
        Draft other = expedition->other;
        if (!chooser_draw(expedition->chooser, gait, &other))
            break;
        uint64_t remote = remoteness_after(expedition, &other);
        if (remote < least) {
            least = remote;
            expedition->other = expedition->draft;
            expedition->draft = other;
        }
    }
    return true;
}

static bool is_at_limit(const Expedition *expedition)
{
    const Walker *walker = expedition->walker;
    return walker->keeper.has_run_out || walker->path->moves->len >= MOST_MOVES ||
           path_length(walker->path) >= expedition->depth_limit;
}

/* Takes one step, unless the goal can be had without. False if the walk is over. */
static bool advance(Expedition *expedition, const Gait *gait, bool may_step)
{
    Walker *walker = expedition->walker;
    Draft *draft = &expedition->draft;
    /* A step that is at hand usually settles `deadlock`, so it is drawn before the goal is tested.
     */
    bool has_step = draw_step(expedition, gait);
    expedition->found = target_reach(expedition->target, has_step ? draft->window.last : -1);
    if (expedition->found || !has_step || !may_step)
        return false;
    walker_take(walker, draft);
    if (draft->faults) {
        expedition->found = walker_finish(walker, PATH_TO_STEP_FAULT, walker->keeper.now);
        return false;
    }
    expedition->steps++;
    chooser_note(expedition->chooser, draft);
    target_follow(expedition->target);
    return true;
}

/* Walks on until `stamina` steps in a row have brought nothing new and no approach to the goal. The
 * gait that led to a place often leads on from it. */
static void walk(Expedition *expedition, uint32_t stamina, const Place *place)
{
    Dice *dice = &expedition->dice;
    uint64_t seed = place->path && dice_chance(dice, 50) ? place->gait : dice_throw(dice);
    Gait gait = gait_of_seed(seed, expedition->greatest_patience);
    uint64_t nearest = UINT64_MAX;
    target_reset(expedition->target);
    for (uint32_t left = stamina;
         advance(expedition, &gait, left > 0 && !is_at_limit(expedition));) {
        uint64_t remote =
            remoteness(expedition, expedition->walker->state, target_gap(expedition->target));
        bool is_new = archive_observe(expedition->archive, remote, seed);
        left = is_new || remote < nearest ? stamina : left - 1;
        nearest = MIN(nearest, remote);
    }
    archive_close_walk(expedition->archive);
}

/* False if some process has no initial location. */
static bool draw_initial(Expedition *expedition)
{
    const Network *network = expedition->search->network;
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        uint32_t seen = 0;
        for (uint32_t l = 0; l < process->location_count; l++)
            if (process->locations[l].is_initial && dice_below(&expedition->dice, ++seen) == 0)
                expedition->initial[process->cell] = (int32_t)l;
        walker_count(expedition->walker, 2 * (uint64_t)process->location_count);
        if (seen == 0)
            return false;
    }
    return true;
}

static bool go_to(Expedition *expedition, Place place)
{
    Walker *walker = expedition->walker;
    if (!place.path && !draw_initial(expedition))
        return false;
    Firing firing = walker_start(walker, place.path ? place.path->initial : expedition->initial);
    if (firing == FIRING_FAULT)
        expedition->found = walker_finish(walker, PATH_TO_STATE_FAULT, 0);
    return firing == FIRING_DONE &&
           (!place.path || walker_retrace(walker, place.path, place.depth));
}

/* One of 1 .. limit, with the same chance for each order of magnitude. */
static uint32_t draw_magnitude(Dice *dice, uint32_t limit)
{
    uint32_t scale = limit >> dice_below(dice, g_bit_storage(limit));
    return scale - dice_below(dice, (scale + 1) / 2);
}

/* The best place may be a trap, so walks set out from some way before it. */
static Place draw_place(Expedition *expedition, Outing outing)
{
    Dice *dice = &expedition->dice;
    Place place = {0};
    if (outing == OUTING_FROM_BEST)
        place = archive_best_place(expedition->archive);
    else if (outing == OUTING_FROM_RARE)
        place = archive_rare_place(expedition->archive, dice);
    if (place.path && dice_chance(dice, 50))
        place.depth -= draw_magnitude(dice, place.depth);
    return place;
}

/* Depth grows as the 2/3 power of the steps so far, so that the number of walks grows too. */
static uint32_t greatest_stamina(uint64_t steps)
{
    return (uint32_t)MIN((uint64_t)SHORTEST_WALK << (2 * g_bit_storage(steps / 8) / 3), MOST_MOVES);
}

/* Each doubling is half as likely, so that short and long walks get about the same steps. */
static uint32_t draw_stamina(Expedition *expedition, Outing outing)
{
    uint32_t greatest = greatest_stamina(expedition->steps);
    uint32_t stamina = outing == OUTING_LONG ? greatest : SHORTEST_WALK;
    while (stamina < greatest && dice_chance(&expedition->dice, 50))
        stamina *= 2;
    return stamina;
}

/* Walks from one place, for long enough to pay for getting there. */
static void make_outing(Expedition *expedition, Outing outing)
{
    Walker *walker = expedition->walker;
    uint64_t start = walker_work(walker);
    Place place = draw_place(expedition, outing);
    if (!go_to(expedition, place))
        return;
    uint64_t end = walker_work(walker) + 2 * (walker_work(walker) - start);
    walker_mark(walker, &expedition->base);
    walk(expedition, draw_stamina(expedition, outing), &place);
    while (walker_work(walker) < end && goes_on(expedition)) {
        walker_return(walker, &expedition->base);
        walk(expedition, draw_stamina(expedition, outing), &place);
    }
}

/* Makes an outing of the kind that has had the least work. */
static void take_turn(Expedition *expedition)
{
    Outing outing = 0;
    for (Outing other = 0; other < OUTING_COUNT; other++)
        if (expedition->work[other] < expedition->work[outing])
            outing = other;
    uint64_t start = walker_work(expedition->walker);
    make_outing(expedition, outing);
    expedition->work[outing] += walker_work(expedition->walker) - start;
}

static Finding walk_on_edges(const Search *search, const Heuristic *guide)
{
    g_auto(Expedition) expedition;
    expedition_init(&expedition, search, guide);
    uint64_t era_end = FIRST_ERA;
    size_t most_bytes = MIN(MOST_ARCHIVED_BYTES, search->budget->memory_limit / 16);
    while (goes_on(&expedition)) {
        /* All places may descend from one bad start, so now and then they are forgotten. */
        if (expedition.steps > era_end || archive_bytes(expedition.archive) > most_bytes) {
            archive_forget(expedition.archive);
            era_end = 2 * expedition.steps;
        }
        take_turn(&expedition);
    }
    return (Finding){.path = expedition.found, .explored = expedition.steps};
}

/* A guide reads packed states, which the walks made for nets do not have. */
Finding search_walks(const Search *search, const Heuristic *guide)
{
    if (!search->network->net)
        return walk_on_edges(search, guide);
    if (!guide)
        return search_token_walks(search);
    Rules *rules = rules_new_with_edges(search->network, search->layout);
    Search own = *search;
    own.rules = rules;
    Finding finding = walk_on_edges(&own, guide);
    rules_free(rules);
    return finding;
}
