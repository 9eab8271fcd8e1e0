#include "search/shorten/shorten.h"

#include "base/haste.h"
#include "search/shorten/beam.h"
#include "search/shorten/elimination.h"
#include "search/shorten/thinning.h"
#include "search/timed/timed.h"
#include "search/widening.h"

enum {
    FIRST_WIDTH = UNLESS_HASTY(8, 1),
    LEAST_TURN = UNLESS_HASTY(500000, 2000),
    OVERRUN = 4, /* a turn is cut short at so many times its price */

    /* How long it goes on without a gain. A pass is the work of following the path once. */
    LEAST_PATIENCE = UNLESS_HASTY(10000000, 200000),
    MOST_PATIENCE = 250000000, /* besides the least passes */
    LEAST_PASSES = 4,
    USUAL_PASSES = 30,
    LEAST_STEP_WORK = UNLESS_HASTY(2000, 0), /* each step of a trace costs its reader time */

    /* On a net thinning has done the most, and the answer has usually come in a millisecond. */
    LEAST_NET_PATIENCE = UNLESS_HASTY(1000000, 200000),
    MOST_NET_PATIENCE = 50000000,
    NET_LAYER_WORK = UNLESS_HASTY(500, 0), /* a first guess, which keeps beams off a huge path */

    /* In per cent. A turn that saves less of the length than the first earns less of the others. */
    FULL_GAIN = 10,
    MORE_PATIENCE = 200, /* of all work so far */
    FORGIVENESS = 75,    /* of its stage's debt */
};

typedef enum {
    STAGE_ELIMINATION,
    STAGE_GUIDED_BEAM,
    STAGE_DEADLOCK_BEAM,
    STAGE_TRAIL_BEAM,
    STAGE_COUNT,
} Stage;

/* The next search of a stage of beams. */
typedef struct {
    Ranking ranking;
    uint32_t width;
    uint64_t layer_work; /* as the last one suggests */
} NextBeam;

typedef struct {
    const Search *search;
    const Heuristic *guide;
    Finding *finding;
    uint32_t lower_bound; /* for paths that end as this one does */
    Effort effort;
    uint64_t earned_patience;

    Elimination *elimination;
    Trail *trail; /* of the present path, or NULL */
    NextBeam beams[STAGE_COUNT];
    uint64_t debts[STAGE_COUNT]; /* the work of each stage that its gains have not paid for */
} Shortening;

/* The likely work of its next turn. */
static uint64_t price(const Shortening *shortening, Stage stage)
{
    const Path *path = shortening->finding->path;
    if (stage == STAGE_ELIMINATION)
        return elimination_price(shortening->elimination, path);
    bool seeks_deadlock = shortening->search->goal->flags & EXPR_TESTS_DEADLOCK;
    if ((stage == STAGE_GUIDED_BEAM && !shortening->guide) ||
        (stage == STAGE_DEADLOCK_BEAM && !seeks_deadlock))
        return UNLIMITED_WORK;
    return shortening->beams[stage].layer_work * path_length(path);
}

/* The work at which it ends, unless it gains more before. */
static uint64_t patience(const Shortening *shortening)
{
    uint64_t step_work = MAX(elimination_step_work(shortening->elimination), LEAST_STEP_WORK);
    uint64_t pass = step_work * path_length(shortening->finding->path);
    uint64_t unearned =
        shortening->search->network->net
            ? LEAST_NET_PATIENCE + MIN(LEAST_PASSES * pass, MOST_NET_PATIENCE)
            : LEAST_PATIENCE + MIN(USUAL_PASSES * pass, MOST_PATIENCE + LEAST_PASSES * pass);
    return MAX(shortening->earned_patience, unearned);
}

/* Of those that can finish a turn, the one that will then owe least; or STAGE_COUNT. */
static Stage next_stage(const Shortening *shortening)
{
    uint64_t work = shortening->effort.work;
    if (path_length(shortening->finding->path) <= shortening->lower_bound ||
        work >= patience(shortening) || budget_spent(shortening->search->budget))
        return STAGE_COUNT;
    Stage best = STAGE_COUNT;
    uint64_t least_debt = UINT64_MAX;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        uint64_t more = price(shortening, stage);
        if (more <= patience(shortening) - work && shortening->debts[stage] + more < least_debt) {
            best = stage;
            least_debt = shortening->debts[stage] + more;
        }
    }
    return best;
}

static Path *run_beam(Shortening *shortening, Stage stage)
{
    Finding *finding = shortening->finding;
    Effort *effort = &shortening->effort;
    uint64_t turn = effort->limit - effort->work;
    if (!shortening->trail)
        shortening->trail = trail_new(shortening->search, finding->path, effort);
    uint64_t start = effort->work;
    effort->limit = start + turn;
    NextBeam *next = &shortening->beams[stage];
    BeamPlan plan = {shortening->trail, path_length(finding->path), next->width, next->ranking,
                     shortening->guide};
    BeamResult result = search_beam(shortening->search, &plan, effort);
    shortening->lower_bound = MAX(shortening->lower_bound, result.lower_bound);
    finding->lower_bound = MAX(finding->lower_bound, result.lower_bound);
    uint32_t growth = effort_is_spent(effort) || next->width > UINT32_MAX / 2 ? 1 : 2;
    next->width *= growth;
    next->layer_work = growth * (effort->work - start) / (result.depth + 1);
    return result.path;
}

/* Takes `offered`, and gives the part of the length that it saves. */
static double consider(Shortening *shortening, Path *offered)
{
    g_autoptr(Path) path = offered;
    Finding *finding = shortening->finding;
    if (!path || (path->end == PATH_TO_GOAL) != (finding->path->end == PATH_TO_GOAL) ||
        path_length(path) >= path_length(finding->path))
        return 0;
    double gain = 1 - (double)path_length(path) / path_length(finding->path);
    path_free(finding->path);
    finding->path = g_steal_pointer(&path);
    g_clear_pointer(&shortening->trail, trail_free);
    return gain;
}

/* Gains add up, so that many small ones count as a great one does. */
static void reward(Shortening *shortening, Stage stage, double gain)
{
    double merit = MIN(gain * 100 / FULL_GAIN, 1);
    uint64_t *debt = &shortening->debts[stage];
    *debt -= (uint64_t)((double)*debt * merit * FORGIVENESS / 100);
    uint64_t work = shortening->effort.work;
    uint64_t most = work * MORE_PATIENCE / 100;
    uint64_t ahead = MAX(shortening->earned_patience, work) - work;
    shortening->earned_patience = work + MIN(ahead + (uint64_t)((double)most * merit), most);
}

static void take_turn(Shortening *shortening, Stage stage)
{
    Effort *effort = &shortening->effort;
    uint64_t start = effort->work;
    effort->limit =
        MIN(patience(shortening), start + LEAST_TURN + OVERRUN * price(shortening, stage));
    Path *path = stage == STAGE_ELIMINATION
                     ? elimination_advance(shortening->elimination, shortening->finding->path)
                     : run_beam(shortening, stage);
    shortening->debts[stage] += effort->work - start;
    reward(shortening, stage, consider(shortening, path));
}

static void shorten_within_layout(const Search *search, const Heuristic *guide, Finding *finding)
{
    bool is_to_goal = finding->path->end == PATH_TO_GOAL;
    Shortening shortening = {
        search,
        is_to_goal ? guide : NULL,
        finding,
        is_to_goal ? finding->lower_bound : 0,
        {.meter.budget = search->budget},
        .beams = {[STAGE_GUIDED_BEAM] = {RANK_BY_GUIDE, .width = FIRST_WIDTH},
                  [STAGE_DEADLOCK_BEAM] = {RANK_BY_STEPS, .width = FIRST_WIDTH},
                  [STAGE_TRAIL_BEAM] = {RANK_BY_TRAIL, .width = FIRST_WIDTH}}};
    if (path_length(finding->path) <= shortening.lower_bound || budget_spent(search->budget) ||
        timed_refusal(search->network, search->goal))
        return;
    for (Stage stage = 0; search->network->net && stage < STAGE_COUNT; stage++)
        shortening.beams[stage].layer_work = NET_LAYER_WORK;
    Effort *effort = &shortening.effort;
    shortening.elimination = elimination_new(search, finding->path, effort);
    for (Stage stage; (stage = next_stage(&shortening)) != STAGE_COUNT;)
        take_turn(&shortening, stage);
    elimination_free(shortening.elimination);
    g_clear_pointer(&shortening.trail, trail_free);
    budget_count(search->budget, effort->meter.work, effort->meter.explored);
    budget_note_lower_bound(search->budget, finding->lower_bound);
    finding->explored += effort->explored;
}

void shorten(const Search *search, const Heuristic *guide, Finding *finding)
{
    if (!finding->path || path_overflows(search->network, finding->path))
        return;
    if (search->network->net && finding->path->end == PATH_TO_GOAL) {
        Effort effort = {.meter.budget = search->budget};
        thin_firings(search, finding->path, &effort);
        budget_count(search->budget, effort.meter.work, 0);
    }
    g_auto(Widening) widening = widening_make(search);
    widening_fit(&widening, finding->path);
    /* A guide reads states in the layout for which it was built. */
    shorten_within_layout(&widening.search, widening.rounds == 0 ? guide : NULL, finding);
}
