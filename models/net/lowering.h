/* A net as a network: place p is cell p, and transition t is edge t of one process with one
 * location. No step faults. A cell's range is from 0 to its place's bound. */
#pragma once

#include "models/net/net.h"
#include "models/path.h"

/* Adds the parts of a finished net to an empty network, which takes the net over. The caller
 * finishes the network. */
void net_lower(Net *net, Network *network);

/* The finished network of a finished net, which it takes over. */
Network *net_network(Net *net);

/* The path from the initial marking that fires `run`, an array of transitions as uint32_t. */
Path *net_path(const Network *network, const GArray *run);
