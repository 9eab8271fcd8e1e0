/* The frontier holds the nodes that wait to be expanded, and decides which are next. Nodes with an
 * infinite estimate come after all others.
 *
 * For A* it is one queue. For greedy search three take turns, because each fails on plateaus where
 * another succeeds, and one that sees a new best estimate has the next turn:
 *
 *   1. novel, distance, detail, oldest            keeps runs short
 *   2. switches, novel, detail, newest            follows chains of causes over wide plateaus
 *   3. its own, distance, no switch, newest       dives
 *
 * The longer a search goes without progress, the more nodes the first queue gives at once. Those
 * are expanded in bulk, so their successors have no marks and wait in that queue alone. */
#pragma once

#include "search/marks.h"

typedef enum {
    ORDER_GREEDY,
    ORDER_ASTAR, /* by depth plus distance */
} Order;

enum {
    LARGEST_BATCH = 128,
};

typedef struct {
    Node nodes[LARGEST_BATCH];
    uint32_t count;
    uint32_t cost; /* under A*, the depth plus distance of each; 0 if that is infinite */
    Marks marks;   /* if there are any, the batch is one node and its successors need them too */
} Batch;

typedef struct Frontier Frontier;

Frontier *frontier_new(Order order, const SpaceRequest *request);
void frontier_free(Frontier *frontier);

void frontier_add(Frontier *frontier, Node node, Note note);

/* False if no node is left. */
bool frontier_take(Frontier *frontier, Batch *batch);

#define ANY_COST UINT32_MAX

/* Under A*, the least cost of a waiting node; ANY_COST if none is finite. */
uint32_t frontier_least_cost(const Frontier *frontier);
