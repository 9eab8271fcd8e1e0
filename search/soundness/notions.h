/* The questions that decide each notion of soundness. */
#pragma once

#include "search/soundness/audit.h"

/* What a smaller net has shown about one that is not sound. It decides nothing but the order of the
 * questions, and which transitions are beyond suspicion. */
typedef struct {
    GArray *run;  /* NULL, or a run after which the case should not complete properly */
    GArray *busy; /* transitions that can fire */
} Clue;

/* `clue` may be NULL. */
void audit_classical(Audit *audit, const Clue *clue);

/* After a classical ruling, seeks the kinds of flaw that are still unchecked, with bounded effort.
 */
void audit_side_questions(Audit *audit);

void audit_relaxed(Audit *audit);
