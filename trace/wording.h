/* Moves and amounts of time in the model's own terms. */
#pragma once

#include "models/network.h"

/* "Gate: Free -> Occ", then "#1" for an ordinal other than 0, then selections such as "(e=2)". */
void wording_append_move(GString *out, const Network *network, Move move);

/* `amount / ticks` in lowest terms: "3" or "7/2". */
void wording_append_time(GString *out, int64_t amount, int64_t ticks);

/* The value that a move gives to one of its edge's selections. */
int32_t move_selected_value(const Network *network, Move move, uint32_t selection);

int64_t greatest_common_divisor(int64_t a, int64_t b);
