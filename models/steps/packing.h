/* A denser form of a net's markings, by its invariants. A place that others imply is left out, and
 * places of which at most one is ever marked share one field, which holds the number of that one.
 * A transition still adds constants to the words, so successors come out in this form at once. Only
 * a marking that is expanded or tested is unpacked, by adding up one table row for each byte. */
#pragma once

#include "models/steps/stepper.h"
#include "models/steps/token_effects.h"

enum {
    PACKING_PADDING = 4,
};

typedef struct {
    const Layout *layout; /* of unpacked markings */
    uint32_t word_count, bit_count;
    TokenCode *codes;      /* by place */
    TokenEffects *effects; /* they overflow exactly when those on the layout do */
    GArray *chunks;
    GArray *rows;
} Packing;

/* NULL unless the network is a net, and it would pay. */
Packing *packing_new(const Network *network, const Layout *layout);
void packing_free(Packing *packing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Packing, packing_free)

/* These are only for reachable markings. Unpacking may write up to PACKING_PADDING words too many.
 */
void packing_pack(const Packing *packing, const Word *marking, Word *packed);
void packing_unpack(const Packing *packing, const Word *packed, Word *marking);

/* As `stepper_expand` for a marking that is given in both forms, but the successors are packed. */
bool stepper_expand_packed(Stepper *stepper, const Packing *packing, const Word *marking,
                           const Word *packed, Successors *successors);

/* The work of unpacking. */
static inline uint64_t packing_price(const Packing *packing)
{
    return (uint64_t)packing->chunks->len * (2 + packing->layout->word_count / 2);
}
