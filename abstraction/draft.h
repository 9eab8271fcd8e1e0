/* A draft is a product on its way to becoming a factor. Its parts are withdrawn meanwhile. */
#pragma once

#include "abstraction/reduction.h"
#include "abstraction/shrink.h"

typedef struct {
    const Factor *left, *right;
    Labels *labels;
    Meter *meter;
    Reduction reduction;
    Factor *product; /* with its distances; NULL if it is too large, or the budget has run out */
    int32_t *states; /* as `factor_product` gives them */
    int32_t *classes;
    uint32_t class_count;
} Draft;

/* Both parts are enrolled. */
Draft draft_begin(const Factor *left, const Factor *right, Labels *labels, uint64_t max_arcs,
                  Meter *meter);
void draft_clear(Draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

/* Retires the labels that the product has reduced, after which the parts are of no more use. */
void draft_commit(const Draft *draft);

/* Enrols the parts again instead. */
void draft_abandon(const Draft *draft);

/* Sets the classes. */
void draft_shrink(Draft *draft, Shrinking shrinking);

/* The class of any two states of the parts. In all three, the count stands for the pruned state. */
uint32_t draft_state(const Draft *draft, size_t left, size_t right);
