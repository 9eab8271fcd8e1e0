/* How the cells of a network are told by tokens in its skeleton. */
#pragma once

#include "base/budget.h"
#include "models/net/net.h"
#include "models/ranges/approximation.h"

typedef enum {
    TRACK_NONE,    /* it may have any value */
    TRACK_VALUES,  /* a place for each value, and one token */
    TRACK_COUNTER, /* it changes only by constants: its distances from both ends of its range */
} Tracking;

typedef struct {
    const Network *network;
    Meter meter;
    Net *net;              /* still being made */
    Tracking *tracking;    /* by cell */
    uint32_t *first_place; /* by cell */
    bool *has_values;      /* by cell: TRACK_VALUES */
    GArray *transients;    /* of uint32_t: the places that are empty between the network's steps */

    /* Between uses, its box holds every state. It doubts the cells with TRACK_VALUES. */
    Approximation *approximation;
} Tokens;

/* Starts a net with the places of the cells. The caller takes it over. */
void tokens_init(Tokens *tokens, const Network *network, Budget *budget);
void tokens_clear(Tokens *tokens);

static inline uint32_t tokens_value_place(const Tokens *tokens, uint32_t cell, int64_t value)
{
    return tokens->first_place[cell] + (uint32_t)(value - tokens->network->cells[cell].range.min);
}

uint32_t tokens_add_transient(Tokens *tokens, int32_t initial);

/* Adds a transition that moves one token. */
void tokens_add_move(Tokens *tokens, uint32_t from, uint32_t to);

/* The cell that the statement changes by the constant `step`, or NO_CELL. */
int32_t counting_statement(const Expr *statement, int32_t *step);

/* Counts the approximation's work and gives it more effort. Says whether to go on. */
bool tokens_count_effort(Tokens *tokens);
