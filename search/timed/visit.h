/* A symbolic state and how it was reached, on its way to a store. */
#pragma once

#include "models/zones/key.h"

typedef struct {
    const Word *state;
    Key key;
    uint32_t depth;
    uint32_t parent; /* a name, or NO_NODE */
    const Move *moves;
    uint32_t move_count;
} Visit;

/* In one piece, for another thread, a visit is whole words that start with its state. */
size_t visit_packed_size(const Visit *visit, const Layout *layout);
void visit_pack(const Visit *visit, const Layout *layout, void *bytes);

/* The result points into `bytes`. */
Visit visit_unpack(const void *bytes, const Layout *layout);
