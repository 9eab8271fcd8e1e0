/* A scapegoat is one reason why an edge is disabled: it stays so unless one of its cures occurs. */
#pragma once

#include "search/stubborn/probe.h"

/* The trends whose causers a set already has, and which therefore cost nothing. */
typedef struct {
    const Mark *marks; /* by trend */
    Mark stamp;
} Covered;

/* Gives the cures of the cheapest one. False if there is none, because something else holds the
 * edge back, such as its clocks. */
bool scapegoat_choose(Probe *probe, uint32_t edge, Covered covered, List *cures);
