/* Labels synchronise factors. A factor that does not mention a label allows it in every state, and
 * stays there. A state of the product of all factors is an error if it allows some goal label and
 * no blocker. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    LABEL_STEP,
    LABEL_FREE,    /* a step that costs nothing here, because another database counts it */
    LABEL_GOAL,    /* loops where one disjunct of the goal may hold */
    LABEL_BLOCKER, /* loops where some step is surely possible, which rules out a deadlock */
    LABEL_KIND_COUNT,
} LabelKind;

static inline bool label_kind_moves(LabelKind kind)
{
    return kind == LABEL_STEP || kind == LABEL_FREE;
}

/* A sum of random keys, one for each member of a set. At 128 bits, equal sums mean equal sets. */
__extension__ typedef unsigned __int128 Signature;

typedef struct {
    Signature signature; /* of the groups that hold the label, over all enrolled factors */
    LabelKind kind;
    bool is_retired; /* it can never happen, or another label stands for it */
    int32_t slot;    /* scratch for whoever is going through labels; -1 at rest */
} Label;

typedef struct {
    GArray *all;         /* of Label */
    GArray *goals;       /* of uint32_t: the goal labels, retired ones too */
    uint32_t goal_count; /* without those */
    uint64_t key_count;
} Labels;

Labels *labels_new(void);
Labels *labels_copy(const Labels *labels);
void labels_free(Labels *labels);

uint32_t labels_add(Labels *labels, LabelKind kind);
void labels_retire(Labels *labels, uint32_t label);

static inline Label *labels_at(const Labels *labels, uint32_t label)
{
    return &g_array_index(labels->all, Label, label);
}

/* The random key of a number. */
Signature signature_of(uint64_t number);
