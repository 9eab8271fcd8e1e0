/* The whole state graph of a sample without clocks, in which stubborn sets mark the arrows that
 * they take. A property is then compared in every state, and not only in the initial one. */
#pragma once

#include "models/model.h"
#include "search/space.h"
#include "search/stubborn/stubborn.h"
#include "tests/support/sample.h"

#define FAR UINT32_MAX /* the distance to what cannot be reached */

typedef struct {
    uint32_t source, target; /* a step that faults has the target FAR */
    uint32_t step, edge;     /* its place in the list, and its first edge */
    bool is_taken;
} Arrow;

typedef struct {
    uint32_t seed;
    Sample *sample; /* or else a model of counters, with its text */
    Model *model;
    char *text, *query;
    Search search;
    Space *space;
    uint32_t state_count;
    GArray *arrows; /* in order of source */
    bool *is_dead, *has_fault;
    bool *is_patient;   /* its set lacks the up-sets */
    GPtrArray *scratch; /* owns what the functions below give */
} Graph;

/* Nets, counters and the usual samples take turns by seed. NULL if there are too many states. */
Graph *graph_new(uint32_t seed, Features features);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

/* Fails the test, and shows the model. */
void graph_fail(const Graph *graph);

#define FOR_EACH_ARROW(arrow, graph)                                                               \
    for (Arrow *arrow = (Arrow *)(graph)->arrows->data; /* NOLINT(bugprone-macro-parentheses) */   \
         (arrow) && (arrow) < (Arrow *)(graph)->arrows->data + (graph)->arrows->len; (arrow)++)

/* Says whether it has left out an arrow. */
bool graph_reduce(Graph *graph, Principles principles, const Expr *observed);

/* These are by state. A formula that faults counts as holding. */
bool *graph_set(Graph *graph, bool value);
bool *graph_where(Graph *graph, const Expr *formula);
bool *graph_not(Graph *graph, const bool *set);

/* The fewest steps to `targets` through states of `within`, which may be NULL for all. */
const uint32_t *graph_distances(Graph *graph, bool is_reduced, const bool *within,
                                const bool *targets);

/* E[within U targets], and EG within over maximal runs. */
bool *graph_until(Graph *graph, bool is_reduced, const bool *within, const bool *targets);
bool *graph_always(Graph *graph, bool is_reduced, const bool *within);
