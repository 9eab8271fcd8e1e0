#include "search/portfolio/passengers.h"

#include "models/evaluate.h"
#include "search/blind/blind.h"

enum {
    MOST_NODES = 1 << 11, /* in the goals of those on board, which every state must test */
    PATIENCE = 20000000,  /* the work that may go into runs that end at a passenger's goal */
};

/* Only a goal on the data leaves the search as it is: no finer zones, and no further faults. */
Passenger passenger_for(const Expr *goal)
{
    bool fits = goal && !(goal->flags & (EXPR_SYMBOLIC | EXPR_MAY_FAULT));
    return (Passenger){.goal = fits ? goal : NULL};
}

static bool is_waiting(const Passenger *passenger)
{
    return passenger->goal && !finding_is_decisive(&passenger->finding);
}

static GPtrArray *board(Passengers passengers, const Expr *goal)
{
    GPtrArray *aboard = g_ptr_array_new();
    uint32_t nodes = 0;
    for (uint32_t i = 0; i < passengers.count && goal->depth < MAX_EXPR_DEPTH / 2; i++) {
        Passenger *passenger = &passengers.items[i];
        if (!is_waiting(passenger) || nodes + passenger->goal->size > MOST_NODES)
            continue;
        nodes += passenger->goal->size;
        g_ptr_array_add(aboard, passenger);
    }
    return aboard;
}

static Finding seek_any(const Search *search, const GPtrArray *aboard)
{
    g_autoptr(ExprPool) pool = expr_pool_new();
    g_autofree const Expr **goals = g_new(const Expr *, aboard->len + 1);
    for (uint32_t i = 0; i < aboard->len; i++)
        goals[i] = ((Passenger *)aboard->pdata[i])->goal;
    /* Last, since it may fault, and a state that ends a passenger's run is searched again. */
    goals[aboard->len] = search->goal;
    Search joint = *search;
    joint.goal = expr_join(pool, expr_or, goals, aboard->len + 1, 0);
    return search_exhaustively(&joint);
}

/* Gives the finding to each passenger whose goal holds at the end of its path, if there is any. */
static bool set_down(const Search *search, const GPtrArray *aboard, const Finding *finding)
{
    const ExprPool *pool = search->network->pool;
    g_autofree int32_t *cells = search_follow(search, finding->path);
    g_autofree int32_t *temps = g_new0(int32_t, pool->temp_count);
    bool has_arrived = false;
    for (uint32_t i = 0; i < aboard->len; i++) {
        Passenger *passenger = aboard->pdata[i];
        if (!evaluate(passenger->goal, &(Valuation){pool, cells, temps, .ticks = 1}))
            continue;
        passenger->finding = *finding;
        passenger->finding.path = path_copy(search->network, finding->path);
        passenger->finding.explored = 0;
        has_arrived = true;
    }
    return has_arrived;
}

Finding search_with_passengers(const Search *search, Passengers passengers)
{
    Finding total = {0};
    for (uint64_t start = search->budget->work; search->budget->work - start < PATIENCE;) {
        g_autoptr(GPtrArray) aboard = board(passengers, search->goal);
        if (aboard->len == 0)
            break;
        Finding finding = seek_any(search, aboard);
        for (uint32_t i = 0; finding.is_complete && i < aboard->len; i++)
            ((Passenger *)aboard->pdata[i])->finding =
                (Finding){.is_complete = true, .stored = finding.stored};
        if (finding.has_overflowed) { /* perhaps only in a passenger's sum */
            finding.has_overflowed = false;
            finding_absorb(&total, finding);
            break;
        }
        bool is_for_others =
            finding.path && finding.path->end == PATH_TO_GOAL && set_down(search, aboard, &finding);
        if (is_for_others)
            g_clear_pointer(&finding.path, path_free);
        finding_absorb(&total, finding);
        if (!is_for_others)
            return total;
    }
    finding_absorb(&total, search_exhaustively(search));
    return total;
}

/* A constant would fold the others away. */
const Expr *passengers_concern(Passengers passengers, const Expr *goal, ExprPool *pool)
{
    g_autofree const Expr **goals = g_new(const Expr *, passengers.count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < passengers.count; i++)
        if (is_waiting(&passengers.items[i]) && !expr_is_constant(passengers.items[i].goal))
            goals[count++] = passengers.items[i].goal;
    if (!expr_is_constant(goal))
        goals[count++] = goal;
    return expr_join(pool, expr_or, goals, count, 0);
}

Passengers passengers_transfer(Passengers passengers)
{
    Passengers copies = {g_new0(Passenger, passengers.count), passengers.count};
    for (uint32_t i = 0; i < passengers.count; i++)
        copies.items[i].goal = is_waiting(&passengers.items[i]) ? passengers.items[i].goal : NULL;
    return copies;
}

void passengers_return(Passengers passengers, Passengers copies, const Reduction *reduction,
                       Budget *budget)
{
    for (uint32_t i = 0; i < copies.count; i++) {
        Finding finding = copies.items[i].finding;
        g_autoptr(Path) path = finding.path;
        finding.path = path ? reduction_lift(reduction, path, budget) : NULL;
        finding_absorb(&passengers.items[i].finding, finding);
    }
    g_free(copies.items);
}
