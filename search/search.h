/* What every search engine takes and gives. */
#pragma once

#include "base/budget.h"
#include "models/layout.h"
#include "models/path.h"
#include "models/steps/stepper.h"

typedef enum {
    REDUCE_STUBBORN = 1 << 0,
    REDUCE_SYMMETRY = 1 << 1,
    REDUCE_STRUCTURE = 1 << 2,
    REDUCE_ALL = (1 << 3) - 1,
} ReductionKind;

typedef unsigned Reductions;
typedef struct Symmetry Symmetry;

typedef struct {
    const Network *network;
    const Layout *layout;
    const Rules *rules; /* every method and query shares them, and so their native code */
    const Expr *goal;   /* a formula */
    Budget *budget;
    uint32_t threads; /* at least 1 */
    uint32_t seed;
    uint32_t depth_limit;     /* for depth-first search; 0 is none */
    Reductions reductions;    /* that a named search applies, and the default one may */
    const Symmetry *symmetry; /* NULL, or that by which sweeps and spaces merge states */

    /* NULL, or where an exhaustive search keeps saying how high `budget->work` will at least be by
     * the time it has seen everything. That is an estimate, and may fall as well as rise. */
    _Atomic uint64_t *forecast;
} Search;

/* Compiles the network, for one thread. Copies with other goals and budgets last until it is
 * closed. A net's layout may prove too narrow: see `search/widening.h`. */
Search search_open(const Network *network, const Expr *goal, Budget *budget);
void search_close(Search *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_close)

/* The cells after the steps of a path that does not fault. The caller frees them. */
int32_t *search_follow(const Search *search, const Path *path);

/* A search with no path that is not complete was stopped by its budget or its depth limit. */
typedef struct {
    Path *path;           /* to the goal or a fault; the caller frees it */
    bool is_complete;     /* there is no path to the goal or to a fault */
    bool is_cut_off;      /* the depth limit hid some states */
    bool has_overflowed;  /* a place would hold over MAX_TOKENS, or a sum of tokens would wrap */
    uint32_t lower_bound; /* proved: no path to the goal is shorter */
    uint64_t explored, stored;
} Finding;

static inline bool finding_is_decisive(const Finding *finding)
{
    return finding->path || finding->is_complete;
}

/* Adds what another attempt at the same goal has learned, and keeps the better of the two paths. */
void finding_absorb(Finding *total, Finding attempt);

/* The whole state space. With clocks, `states` counts stored zones. */
typedef struct {
    Finding finding; /* a path leads to a fault; one to the goal shows that a net is unbounded */
    uint64_t states, transitions, deadlocks;
    uint32_t depth;
    uint32_t pump_start; /* the steps of that path from here on can repeat for ever */
} Census;

/* The supremum or infimum of one term. */
typedef struct {
    enum {
        EXTREME_NONE, /* no reachable state satisfies the condition */
        EXTREME_ATTAINED,
        EXTREME_APPROACHED, /* a clock comes arbitrarily close to the value */
        EXTREME_UNBOUNDED,
    } kind;
    int64_t value;
} Extreme;
