/* A heuristic estimates how many steps lie between a discrete state and the goal. It is immutable,
 * so threads share it; each asks through an estimator of its own. */
#pragma once

#include "abstraction/core.h"
#include "abstraction/lookup.h"

typedef struct {
    const Network *network;
    const Layout *layout;
    const Expr *goal;
    Budget *budget; /* counts the work of building, and outlives the heuristic */
} HeuristicRequest;

typedef struct Heuristic Heuristic;
typedef struct Estimator Estimator;

/* An estimate of UNREACHABLE is always a proof, admissible or not. With frozen cells, this and all
 * else holds only of the runs that leave them alone. */
struct Estimator {
    Estimate (*estimate)(Estimator *estimator, const Word *state);
    void (*free)(Estimator *estimator);
    uint64_t work; /* not yet counted, beyond the fixed price of a look-up */
};

struct Heuristic {
    /* The form that never overestimates, for A*: this one, one that this one owns, or NULL. */
    const Heuristic *admissible;

    bool is_final;        /* a greater bound would not improve it */
    uint32_t lower_bound; /* proved, for the initial states; UNREACHABLE if the goal is */
    Estimator *(*start)(const Heuristic *heuristic);
    void (*free)(Heuristic *heuristic);
};

static inline bool heuristic_is_admissible(const Heuristic *heuristic)
{
    return heuristic->admissible == heuristic;
}

/* What all abstractions for one goal share, whatever their bound. It is immutable, and a heuristic
 * may outlive it. */
typedef struct Groundwork Groundwork;

/* `pattern` is as in AbstractionOptions. NULL if the budget runs out. */
Groundwork *groundwork_new(const HeuristicRequest *request, const bool *pattern);
void groundwork_free(Groundwork *groundwork);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Groundwork, groundwork_free)

/* For choosing `AbstractionOptions.frozen`. As `core_new`. */
Core *groundwork_core(const Groundwork *groundwork, Budget *budget);

/* Each is NULL if the budget runs out. The second lays groundwork of its own. */
Heuristic *abstraction_heuristic_on(const Groundwork *groundwork, const HeuristicRequest *request,
                                    const AbstractionOptions *options);
Heuristic *abstraction_heuristic_new(const HeuristicRequest *request,
                                     const AbstractionOptions *options);
Heuristic *fsm_heuristic_new(const HeuristicRequest *request);
Heuristic *hamming_heuristic_new(const HeuristicRequest *request);

/* Takes `untimed`, and adds a database that keeps clocks if that raises the lower bound. NULL stays
 * NULL. */
Heuristic *heuristic_with_clocks(Heuristic *untimed, const HeuristicRequest *request,
                                 const AbstractionOptions *options);

/* The value of `hint`, an integer expression on the data. It is not admissible. It takes `pool`,
 * which is NULL or owns the hint. */
Heuristic *hint_heuristic_new(const HeuristicRequest *request, const Expr *hint, ExprPool *pool);

/* For a net: the tokens by which a marking misses the goal. It is not admissible. */
Heuristic *token_gap_heuristic_new(const HeuristicRequest *request);

/* 0 everywhere. */
Heuristic *blind_heuristic_new(void);

static inline void heuristic_free(Heuristic *heuristic)
{
    heuristic->free(heuristic);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Heuristic, heuristic_free)

static inline uint64_t estimator_take_work(Estimator *estimator)
{
    uint64_t work = estimator->work;
    estimator->work = 0;
    return work;
}

static inline void estimator_free(Estimator *estimator)
{
    estimator->free(estimator);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Estimator, estimator_free)
