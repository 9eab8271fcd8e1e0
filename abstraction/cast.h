/* A cast names the edges that may fire together, without listing their combinations. Every step of
 * the network belongs to some cast, and the casts together are linear in the size of the network.
 */
#pragma once

#include "models/network.h"

enum {
    ANY_CHOICE = -1, /* in a move: the edge has too many choices to list */
    NO_CHANNEL = -1,
};

typedef enum {
    DUTY_ALWAYS,
    DUTY_IF_ABLE,
    DUTY_FREE, /* may stay out at will, so the cast holds more than the real steps */
} Duty;

/* One process, which makes at most one of `moves`. */
typedef struct {
    const Move *moves;
    uint32_t move_count;
    Duty duty;
} Role;

typedef struct {
    const Role *roles; /* in the order in which they move */
    uint32_t role_count;
    int32_t channel; /* that senders and receivers must name, or NO_CHANNEL */
} Cast;

/* An array of Cast, whose parts live in `arena`. */
GArray *casts_list(const Network *network, Arena *arena);
