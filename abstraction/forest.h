/* A forest records how factors were merged and shrunk, as trees of look-up tables that map a state
 * of the network to a state of each factor. Only a root still has its factor. */
#pragma once

#include "abstraction/factor.h"
#include "abstraction/options.h"
#include "base/budget.h"

enum {
    NO_TREE = -1,
};

/* In a table, the state `state_count` stands for all that were pruned. */
typedef struct {
    Factor *factor; /* settled and enrolled; NULL once it has been merged */
    int32_t parent;
    int32_t left, right; /* earlier trees; NO_TREE for a leaf */
    uint32_t cell;       /* of a leaf */

    /* A leaf's is by value, from the least. A product's is by `left_state * width + right_state`.
     */
    uint32_t *table;
    size_t table_size;
    uint32_t width;

    uint32_t state_count;
    uint32_t product_count; /* of states before shrinking */
    uint32_t *distances;    /* the factor's, and 0 for the pruned state */
    uint32_t initial_distance;
} Tree;

typedef struct {
    const Network *network;
    AbstractionOptions options; /* with a definite bound */
    Budget *budget;
    Labels *labels;
    GArray *trees;
} Forest;

/* A leaf for each cell that takes part. NULL if the budget runs out. */
Forest *forest_new(const Network *network, const Expr *goal, const AbstractionOptions *options,
                   Budget *budget);
void forest_free(Forest *forest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Forest, forest_free)

static inline Tree *forest_tree(const Forest *forest, uint32_t index)
{
    return &g_array_index(forest->trees, Tree, index);
}

/* Whether the product of two roots is small enough to build. */
bool forest_can_merge(const Forest *forest, uint32_t left, uint32_t right);

/* Merges two roots into a new last tree, and shrinks it. False if the budget runs out, which leaves
 * the forest fit only to be freed. So it is with the next function. */
bool forest_merge(Forest *forest, uint32_t left, uint32_t right);

/* Brings a root up to date with the labels that have retired, or become its own, since it was made.
 */
bool forest_settle(Forest *forest, uint32_t root);
