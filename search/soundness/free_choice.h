/* The short cut for free-choice nets, in which transitions that share an input share them all. With
 * a transition from the sink back to the source, such a net is live and bounded, and so sound, just
 * if state machines cover it, its rank is one less than its number of clusters, and every siphon
 * holds the source. This is the rank theorem, in the form of Kemper and Bause. */
#pragma once

#include "search/soundness/soundness.h"

/* RULING_NONE for other nets, with weights or inhibitor arcs, and if the budget runs out. */
Ruling free_choice_ruling(const Workflow *workflow, Budget *budget);
