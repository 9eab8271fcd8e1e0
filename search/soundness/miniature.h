/* A miniature is a workflow net that structural rules have made smaller. They keep the net live and
 * bounded, or not, when a transition leads from its sink back to its source. Without inhibitor arcs
 * that is classical soundness. With them it is not, so more is asked of the rules: they only fuse
 * steps in series and drop what is redundant, and the miniature has the same families of flaws. */
#pragma once

#include "search/reduce/net_reduction.h"
#include "search/soundness/workflow.h"

typedef struct {
    Workflow workflow;
    uint32_t *numbers; /* by its transition: that in the reduction */
    NetReduction *reduction;
    Net *circuit; /* the original, with the transition back */
} Miniature;

/* NULL if no rule applies. */
Miniature *miniature_new(const Workflow *original, Budget *budget);
void miniature_free(Miniature *miniature);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Miniature, miniature_free)

/* The original transitions that a sequence stands for, or NULL if the budget runs out. */
GArray *miniature_lift(const Miniature *miniature, const GArray *sequence, Budget *budget);
