/* Stubborn sets start from the first enabled transition. If that finishes one branch before it
 * starts on the next, the choices of n parallel branches add up; otherwise they multiply. */
#pragma once

#include "search/soundness/workflow.h"

/* By node of a copy, the node of its original. */
typedef struct {
    uint32_t *places, *transitions;
} Numbering;

/* A finished copy, in which the nodes of a branch are together and those further on come first. The
 * caller frees its net and the two arrays. */
Workflow workflow_sort_by_branch(const Workflow *workflow, Numbering *numbering);
