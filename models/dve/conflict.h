/* It is a fault for both sides of a rendezvous to assign one variable; an array counts as one.
 *
 * A variable is contested on a channel if a sender and a receiver in different processes assign it.
 * A sender saves a mask of the contested variables that it assigns, and a receiver tests its own
 * against that. So a channel with no contested variable costs nothing, and no pair is listed. */
#pragma once

#include "models/dve/scope.h"

/* Those of one channel. */
typedef struct DveConflicts DveConflicts;

DveConflicts *dve_conflicts_new(void);
void dve_conflicts_free(DveConflicts *conflicts);

/* Notes what a transition of the current process assigns. */
void dve_conflicts_survey(DveConflicts *conflicts, Elaborator *elaborator,
                          const Phrase *transition);

/* For a sender's `prepare`, and for a receiver's update. The mask takes the temps from `temp` on.
 */
const Expr *dve_conflicts_announce(const DveConflicts *conflicts, Elaborator *elaborator,
                                   const Phrase *transition, uint32_t temp);
const Expr *dve_conflicts_check(const DveConflicts *conflicts, Elaborator *elaborator,
                                const Phrase *transition, uint32_t temp);
