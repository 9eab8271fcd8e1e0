/* Translates a network and its goal into labels, each with a relation on the cells that it touches.
 * Whatever is left out permits: every real step is covered by a label, and every real goal state
 * satisfies a goal label and no blocker. */
#pragma once

#include "abstraction/label.h"
#include "abstraction/net/decomposition.h"
#include "abstraction/relation.h"
#include "base/budget.h"
#include "models/network.h"

typedef struct {
    uint32_t label;
    const Relation *relation;
} Touch;

typedef struct {
    const Network *network;       /* whose cells it speaks of; for a net, that of `decomposition` */
    Decomposition *decomposition; /* NULL unless it is of a net */
    Labels *labels;
    GArray **touches; /* by cell: of Touch; NULL if the cell is left out or no label touches it */
    Relations *relations;
    bool is_strained; /* a greater bound might give a finer one */
} Translation;

/* `allowed` is by cell, or NULL for all. The effort is in proportion to `bound`, that of the
 * abstraction. NULL if the budget runs out. */
Translation *translation_new(const Network *network, const Expr *goal, const bool *allowed,
                             uint32_t bound, Budget *budget);
void translation_free(Translation *translation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Translation, translation_free)

/* For making one: it starts with no labels, and touches come in order of label. */
Translation *translation_begin(const Network *network);
void translation_touch(Translation *translation, uint32_t cell, Touch touch);

bool goal_requires_deadlock(const Expr *goal);

/* Whether it has few enough values to take part. */
static inline bool cell_is_narrow(const Cell *cell)
{
    return cell->kind == CELL_LOCATION || interval_size(cell->range) <= MAX_DOMAIN;
}

/* Whether the cell may start with `value`, which counts from the least of its range. */
bool value_is_initial(const Network *network, uint32_t cell, uint32_t value);
