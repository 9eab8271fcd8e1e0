/* A heuristic estimates how many steps lie between a discrete state and the goal. It is immutable,
 * so threads share it; each asks through an estimator of its own. */
#pragma once

#include "abstraction/lookup.h"

typedef struct {
    const Network *network;
    const Layout *layout;
    const Expr *goal;
    Budget *budget;
    bool must_be_admissible; /* take the form that never overestimates, if there is one */
} HeuristicRequest;

typedef struct Heuristic Heuristic;
typedef struct Estimator Estimator;

/* An estimate of UNREACHABLE is always a proof, admissible or not. */
struct Estimator {
    Estimate (*estimate)(Estimator *estimator, const Word *state);
    void (*free)(Estimator *estimator);
};

struct Heuristic {
    bool is_admissible;
    uint32_t lower_bound; /* proved, for the initial states; UNREACHABLE if the goal is */
    Estimator *(*start)(const Heuristic *heuristic);
    void (*free)(Heuristic *heuristic);
};

/* Each is NULL if the budget runs out. */
Heuristic *abstraction_heuristic_new(const HeuristicRequest *request,
                                     const AbstractionOptions *options);
Heuristic *fsm_heuristic_new(const HeuristicRequest *request);
Heuristic *hamming_heuristic_new(const HeuristicRequest *request);

/* The value of `hint`, an integer expression on the data. It is not admissible. */
Heuristic *hint_heuristic_new(const HeuristicRequest *request, const Expr *hint);

/* 0 everywhere. */
Heuristic *blind_heuristic_new(void);

static inline void heuristic_free(Heuristic *heuristic)
{
    heuristic->free(heuristic);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Heuristic, heuristic_free)

static inline void estimator_free(Estimator *estimator)
{
    estimator->free(estimator);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Estimator, estimator_free)
