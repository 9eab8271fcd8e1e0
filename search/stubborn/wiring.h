/* What joins the edges of a network: the cells that they read and write, and the junctions at which
 * they fire together. A junction is a channel or a vector, and each of its ports holds the edges
 * that can play one part in it. So the size is linear where the number of steps is not. */
#pragma once

#include "base/budget.h"
#include "base/lists.h"
#include "models/network.h"

typedef struct {
    uint32_t first, end; /* the ports of its junction */
    bool is_weak;        /* a step can do without it */
    bool is_elastic;     /* some port of its junction is weak */
} Port;

typedef struct {
    const Network *network;
    Arena *arena;

    /* By edge: the cells that its expressions may use. That leaves out its own location. */
    const List *reads, *writes;
    const List *readers, *writers; /* by cell */

    const Port *ports;
    uint32_t port_count;
    const List *port_edges; /* by port */
    const List *edge_ports; /* by edge */
} Wiring;

/* NULL if the budget runs out, or if variable indices join nearly everything to everything. */
Wiring *wiring_new(const Network *network, Budget *budget);
void wiring_free(Wiring *wiring);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wiring, wiring_free)

/* The channel of a port of senders or receivers. */
static inline uint32_t port_channel(uint32_t port)
{
    return port / 2;
}
