/* Exact label reduction. Labels that all other factors treat alike become one label in a product,
 * which changes no distance in any later product, and lets more states be bisimilar. */
#pragma once

#include "abstraction/factor.h"

enum {
    NO_GROUP = -1,
};

/* The product's `group` has an arc wherever both of these have one. A part whose group is NO_GROUP
 * stays where it is. */
typedef struct {
    int32_t left, right;
    uint32_t group;
} Pairing;

typedef struct {
    GArray *pairings; /* in order of `left` */
    GArray *groups;
    GArray *labels;
    GArray *replaced; /* of uint32_t: the labels that others now stand for */

    /* The groups of the step and of the blocker that no other factor mentions, or NO_GROUP. */
    int32_t private_step, sure_blocker;

    bool sees_whole_goal;
} Reduction;

/* Plans the groups of the product of two factors that are not enrolled. It retires no label. */
Reduction reduce_labels(const Factor *left, const Factor *right, Labels *labels);
void reduction_clear(Reduction *reduction);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reduction, reduction_clear)
