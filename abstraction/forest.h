/* A forest records how factors were merged and shrunk, as trees of look-up tables that map a state
 * of the network to a state of each factor. Only a root still has its factor. */
#pragma once

#include "abstraction/options.h"
#include "abstraction/translation.h"
#include "abstraction/trial.h"

enum {
    NO_TREE = -1,
    NO_FOCUS = -1,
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
    bool prunes;   /* some reachable state has been pruned in this tree */
    bool is_exact; /* no shrinking in this tree has lost anything */

    int32_t partner;      /* the best in the root's last trials, or NO_TREE */
    double gain;          /* of that trial */
    uint32_t idle_merges; /* since a trial last promised a gain */
} Tree;

typedef struct {
    const Network *network;       /* as in its translation */
    Decomposition *decomposition; /* likewise */
    AbstractionOptions options;   /* with a definite bound */
    Meter meter;                  /* its budget serves only while the forest is built */
    Labels *labels;
    GArray *trees;
    Scout scout;     /* its neighbours are the roots, by index */
    int32_t focus;   /* as given to `forest_copy` */
    bool is_cramped; /* a greater bound might have given more */
} Forest;

/* A leaf for each cell that takes part. NULL if the budget runs out. */
Forest *forest_new(const Translation *translation, const AbstractionOptions *options,
                   Budget *budget);

/* Copies a forest whose goal is still in its leaves. With a `focus`, the goal asks only for what it
 * needs of that cell. */
Forest *forest_copy(const Forest *leaves, int32_t focus);

void forest_free(Forest *forest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Forest, forest_free)

static inline Tree *forest_tree(const Forest *forest, uint32_t index)
{
    return &g_array_index(forest->trees, Tree, index);
}

/* Sets the `partner` and `gain` of a root. */
void forest_scout(Forest *forest, uint32_t root);

/* Merges two roots into a new last tree, and shrinks it, unless their product is too large. False
 * if the budget runs out, which leaves the forest fit only to be freed. So it is with the next
 * function. */
bool forest_merge(Forest *forest, uint32_t left, uint32_t right);

/* Merges two roots that bear on no goal if their bisimulation is small, and otherwise leaves them.
 * If it `hides` private steps, the bisimulation is a branching one. */
bool forest_summarise(Forest *forest, uint32_t stem, uint32_t twig, bool hides);

/* Removes the trees that no estimate needs: those whose root neither mentions a goal label nor
 * prunes. Nothing can be merged afterwards. */
void forest_trim(Forest *forest);

/* Brings a root up to date with the labels that have retired, or become its own, since it was made.
 */
bool forest_settle(Forest *forest, uint32_t root);
