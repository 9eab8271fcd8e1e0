/* Watches the sums of tokens that a layout has the room to wrap. Usually there are none. */
#pragma once

#include "models/layout.h"

/* It starts with only its layout set. */
typedef struct {
    const Layout *layout;
    GSList *risky; /* of Expr */
    int32_t *cells;
} Hazard;

/* Does nothing unless the network is a net. */
void hazard_add(Hazard *hazard, const Network *network, const Expr *expr);
void hazard_clear(Hazard *hazard);

bool hazard_examine(Hazard *hazard, const Word *state);

/* Whether one of the expressions wraps in this state. */
static inline bool hazard_strikes(Hazard *hazard, const Word *state)
{
    return G_UNLIKELY(hazard->risky) && hazard_examine(hazard, state);
}
