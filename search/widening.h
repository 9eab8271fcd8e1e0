/* A net's layout starts narrower than the ranges of its places, most of which never hold a second
 * token. To the engines a step that overflows a field is a fault, so they stop with a path to it
 * and claim nothing about what lies beyond. No step of a net really faults. Whoever runs a method
 * on a search that may be of a net therefore widens and tries again:
 *
 *     g_auto(Widening) widening = widening_make(search);
 *     do
 *         finding = method(&widening.search);
 *     while (widening_retry(&widening, &finding));
 *
 * The sweep and shortening do that for themselves. On other networks it does nothing. */
#pragma once

#include "search/search.h"

typedef struct {
    Search search;   /* the caller's, with a layout and rules of its own once it has widened */
    uint32_t rounds; /* of widening so far */
    Finding earlier; /* what the attempts that overflowed had learned */
} Widening;

static inline Widening widening_make(const Search *search)
{
    return (Widening){.search = *search};
}

void widening_clear(Widening *widening);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Widening, widening_clear)

/* Drops a path that ends in an overflow, and says whether to try again with the wider layout.
 * Otherwise `finding` takes in the earlier attempts, and `has_overflowed` if no layout would do. */
bool widening_retry(Widening *widening, Finding *finding);

/* The loop above, for a method that takes nothing else. */
Finding search_widening(const Search *search, Finding (*method)(const Search *search));

/* Makes room for every marking on a path that was found by other means. */
void widening_fit(Widening *widening, const Path *path);

/* The layout with which a search starts. */
Layout *widening_first_layout(const Network *network);

static inline bool path_overflows(const Network *network, const Path *path)
{
    return network->net && path && path->end == PATH_TO_STEP_FAULT;
}
