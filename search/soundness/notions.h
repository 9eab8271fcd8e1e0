/* The questions that decide each notion of soundness. */
#pragma once

#include "search/soundness/audit.h"

/* What a miniature has shown about a net that is not sound. */
typedef struct {
    GArray *runs[FLAW_KINDS]; /* NULL, or one in or after which that flaw should show */
    GArray *busy;             /* transitions that can fire */
    FlawKinds absent;         /* the net has none of these */
    uint64_t tour_work;       /* a tour that needs more is lost in interleavings */
} Clue;

/* Once there is a ruling, the other kinds of flaw get bounded effort. `clue` may be NULL. */
void audit_classical(Audit *audit, const Clue *clue);

void audit_relaxed(Audit *audit);
