/* Formulas on the markings of a lowered workflow net. They go into the network's pool. */
#pragma once

#include "search/soundness/workflow.h"

/* The sink has one token, and no other place of the network has any. */
const Expr *goal_is_complete(const Network *network, uint32_t sink);

/* `kind` is FLAW_DEADLOCK or FLAW_LEFTOVER. */
const Expr *goal_shows_flaw(const Network *network, uint32_t sink, FlawKind kind);

/* Each place has at least these tokens, or exactly these. */
const Expr *goal_covers(const Network *network, const int32_t *marking);
const Expr *goal_equals(const Network *network, const int32_t *marking);

const Expr *goal_enables_any(const Network *network, const GArray *transitions);
