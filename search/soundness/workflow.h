/* A workflow net has one place that nothing fills, its source, and one that nothing empties, its
 * sink, and every node lies on a path from the one to the other. Inhibitor arcs are no part of a
 * path. A case starts with one token on the source, and has completed with one on the sink. */
#pragma once

#include "models/net/net.h"
#include "search/soundness/flaw.h"

typedef struct {
    const Net *net; /* its own marking and bounds mean nothing here */
    uint32_t source, sink;
} Workflow;

/* False if it is not a workflow net. Then the reasons go into `flaws`, unless that is NULL. */
bool workflow_read(const Net *net, Workflow *workflow, GPtrArray *flaws);

/* A copy with one token on the source, which is not finished yet. */
Net *workflow_draft(const Workflow *workflow);

/* Adds a transition with the arcs of `model`, and returns its number. `places` is NULL, or gives
 * the draft's number for each of the model's. */
uint32_t draft_add_transition(Net *draft, const NetTransition *model, const uint32_t *places);

/* The marking after a run, which is an array of transitions. The caller frees it. */
int32_t *workflow_follow(const Workflow *workflow, const GArray *run);

bool workflow_is_complete(const Workflow *workflow, const int32_t *marking);

typedef enum {
    FLOW_FORWARD,  /* from the source */
    FLOW_BACKWARD, /* from the sink, against the arcs */
    FLOW_ENABLING, /* forward, but through a transition only once all its inputs are reached */
} FlowKind;

#define UNREACHED UINT32_MAX

/* A breadth-first tree: by node, the one of the other kind that it is reached from, or UNREACHED.
 * The root counts as reached. */
typedef struct {
    uint32_t *of_place, *of_transition;
    uint32_t *order; /* the places that are reached, nearest first */
} Flow;

Flow workflow_flow(const Workflow *workflow, FlowKind kind);
void flow_clear(Flow *flow);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flow, flow_clear)
