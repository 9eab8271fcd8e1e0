/* Moves and amounts of time in the model's own terms. */
#pragma once

#include "models/network.h"

/* "Gate: Free -> Occ", then "#1" for an ordinal other than 0, then selections such as "(e=2)".
 * In a net, the title of the transition. */
void wording_append_move(GString *out, const Network *network, Move move);

/* Only the selections, after a space, if there are any. */
void wording_append_selections(GString *out, const Network *network, Move move);

/* Its name or, in a net, the title of its place. */
const char *cell_title(const Network *network, uint32_t cell);

/* The value of a cell: a number, "true" or "false", or the name of a location. */
void wording_append_cell(GString *out, const Network *network, const int32_t *cells, uint32_t cell);

/* `indent`, then `text` made safe for a terminal, then a line's end. */
void wording_append_line(GString *out, const char *indent, const char *text);

/* A copy of `text` that is safe in the same way. */
char *wording_printable(const char *text);

/* `amount / ticks` in lowest terms: "3" or "7/2". */
void wording_append_time(GString *out, int64_t amount, int64_t ticks);

/* The value that a move gives to one of its edge's selections. */
int32_t move_selected_value(const Network *network, Move move, uint32_t selection);

/* NULL if the move has no channel, or if its index faults. `temps` is scratch. */
const char *move_channel_name(const Network *network, Move move, int32_t *cells, int32_t *temps);
