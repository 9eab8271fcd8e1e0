/* Stubborn sets: in each state, a part of the steps that is enough for the search. Every set obeys
 * commutativity (closure.h), and the caller adds the principles that its question needs. See
 * docs/stubborn.md for what each combination preserves.
 *
 * Each choice is valid by itself, so threads need not agree, and any state may be expanded fully.
 * That is also how a search obeys non-ignoring, which no single set can. */
#pragma once

#include "models/layout.h"
#include "models/steps/stepper.h"
#include "search/stubborn/dependence.h"

typedef enum {
    /* Each run to the goal touches the set. So some step in it starts a shortest run, and no search
     * can ignore the goal for ever. Where the goal needs a deadlock, a key is the up-set. */
    PRINCIPLE_UP_SET = 1 << 0,

    PRINCIPLE_FAULTS = 1 << 1, /* so does each run to a fault */

    /* In a shortest run, the effect of each step is needed later. Those who need it may therefore
     * serve as the up-set, if the search expands each state again whenever it finds a shorter way
     * there. */
    PRINCIPLE_CONSEQUENCE = 1 << 2,

    PRINCIPLE_KEY = 1 << 3,         /* some step in the set stays possible along runs outside it */
    PRINCIPLE_PERSISTENCE = 1 << 4, /* there is a key, and each possible step in the set is one */
    PRINCIPLE_VISIBILITY = 1 << 5,  /* it has all steps, or none that may change an observed atom */
    PRINCIPLE_BRANCHING = 1 << 6,   /* it has all steps, or a key alone */

    /* Instead of up-sets, a persistent set whose steps cannot harm the goal may do. The search must
     * then insist on the up-sets in some state of each terminal component. It needs a goal
     * that cannot fault, and no principles but the first two. */
    PRINCIPLE_PATIENCE = 1 << 7,
} Principle;

typedef unsigned Principles;

/* One thread's scratch space. */
typedef struct Stubborn Stubborn;

/* `observed` is a formula for PRINCIPLE_VISIBILITY, and otherwise NULL. The last five principles
 * give NULL unless `dependence_allows_keys`. */
Stubborn *stubborn_new(const Dependence *dependence, const Layout *layout, Principles principles,
                       const Expr *observed);
void stubborn_free(Stubborn *stubborn);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stubborn, stubborn_free)

/* A state and all of its steps. */
typedef struct {
    const Word *state;
    const Word *previous; /* on the shortest known path to it, or NULL */
    const Step *steps;
    uint32_t step_count;
    const Step *key; /* NULL, or one of them, on which a set that needs a key must be built */
    bool insists;    /* on the up-sets, under PRINCIPLE_PATIENCE */
} Expansion;

/* For a search that can do without sets: whether to call `stubborn_select` for the next `count`
 * states. While they prune little, that is ever more rarely so. */
bool stubborn_is_due(Stubborn *stubborn, uint32_t count);

/* Whether all sets so far, which are many, have together pruned too little to repay their cost. */
bool stubborn_is_hopeless(const Stubborn *stubborn);

/* By step, whether to take it; NULL takes all. Lasts until the next call. Adds its cost to `work`.
 */
const bool *stubborn_select(Stubborn *stubborn, const Expansion *expansion, uint64_t *work);

/* Whether the last set lacks the up-sets. */
bool stubborn_was_patient(const Stubborn *stubborn);
