/* The inside of `Rules`: a network's edges in the form that the stepper runs.
 *
 * A port is where edges wait for partners: there is one for the receivers of each channel, and
 * after those one for each pair of a process and an event that some vector names. */
#pragma once

#include "models/steps/masks.h"
#include "models/steps/native/native.h"
#include "models/steps/token_rules.h"
#include "models/steps/watches.h"

#define NO_ROUTINE UINT32_MAX
#define NO_PORT UINT32_MAX

/* What listing needs of an edge. */
typedef struct {
    Filter filter;
    Span more_filters;
    Routine guard;   /* what the filters leave */
    Routine channel; /* NO_ROUTINE if the port is fixed */
    uint32_t process, port;
    uint32_t choice_count;
    Sync sync : 8;
    bool has_selections;
    bool may_be_urgent;
} EdgeTest;

/* What firing needs of it. */
typedef struct {
    Patch patch;
    Span more_patches;
    Routine prepare;
    Routine update; /* what the patches leave */
    bool has_selections;
} EdgeEffect;

typedef struct {
    Span edges;
    Routine invariant;
    bool is_committed, stops_time;
} LocationRule;

typedef struct {
    Field field;
    LocationRule *locations;
} ProcessRule;

struct Rules {
    const Network *network;
    const Layout *layout;
    ExprPool *pool; /* its arena owns the plain arrays below */
    Program *program;
    Native *native;
    TokenRules *tokens; /* only of a net, which then needs no `tests` and no `effects` */
    ProcessRule *processes;
    EdgeTest *tests;
    EdgeEffect *effects;
    GArray *filters, *patches;
    Watches watches; /* by processes, on all that their data invariants depend on */

    /* Of uint32_t: the processes with a committed location, with one that stops time, and with an
     * edge that may be on an urgent channel. */
    GArray *committing, *time_stopping, *urging;

    uint32_t port_count;
    uint32_t **vector_ports; /* by vector and participant */

    /* A vector is tried when the port of its first strong participant has an offer. These are
     * chains of vectors, which end in NO_VECTOR. */
    uint32_t *first_vector; /* by port */
    uint32_t *next_vector;
    uint32_t first_weak_vector; /* those with no strong participant */
};

#define NO_VECTOR UINT32_MAX

/* As `rules_new`, but even a net gets `tests` and `effects`. */
Rules *rules_new_with_edges(const Network *network, const Layout *layout);

static inline const LocationRule *rules_location(const Rules *rules, uint32_t process,
                                                 const Word *state)
{
    const ProcessRule *rule = &rules->processes[process];
    return &rule->locations[field_get(rule->field, state)];
}

static inline bool rules_filters_pass(const Rules *rules, const EdgeTest *test, const Word *state)
{
    if (!filter_passes(&test->filter, state))
        return false;
    for (uint32_t i = 0; i < test->more_filters.count; i++)
        if (!filter_passes(&g_array_index(rules->filters, Filter, test->more_filters.first + i),
                           state))
            return false;
    return true;
}
