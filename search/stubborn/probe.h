/* A probe says what is surely false in one state: requirements, edges and whole ports. Whatever it
 * cannot refute is taken to hold, which is safe for a closure. It looks only at the cells that
 * differ from its last state, at the listed steps, and at what it is asked about. */
#pragma once

#include "models/evaluate.h"
#include "models/layout.h"
#include "models/steps/stepper.h"
#include "search/stubborn/dependence.h"

/* A mark is set if it equals its owner's stamp, so that all are cleared at once. */
typedef uint32_t Mark;

enum {
    COST_OF_LISTED_EDGE = 64, /* besides the 1 that any edge costs */
};

typedef struct {
    Mark is_tested;
    bool is_refuted;
} Ruling;

typedef struct {
    const Dependence *dependence;
    const Layout *layout;
    Word *state;
    Valuation valuation; /* its cells are the state */
    uint64_t work;       /* for the user to take */

    uint32_t *step_counts; /* by edge: the listed steps that start with it */
    uint32_t *last_blamed; /* by edge: the threshold that was last its scapegoat */
    uint32_t *costs;       /* by trend: roughly how much its causers would add to a set */
    uint32_t *starters, starter_count;

    Mark stamp;
    Ruling *edges, *ports;
} Probe;

void probe_init(Probe *probe, const Dependence *dependence, const Layout *layout);
void probe_clear(Probe *probe);

void probe_enter(Probe *probe, const Word *state, const Step *steps, uint32_t step_count);

/* Until the next state, an edge that starts a step counts as starting more than any set may have.
 */
static inline void probe_shun(Probe *probe, uint32_t edge)
{
    probe->step_counts[edge] = INT32_MAX;
}

static inline bool probe_shuns(const Probe *probe, uint32_t edge)
{
    return probe->step_counts[edge] == INT32_MAX;
}

static inline bool probe_misses(const Probe *probe, Threshold threshold)
{
    int32_t value = probe->valuation.cells[trend_cell(threshold.cure)];
    return trend_falls(threshold.cure) ? value > threshold.level : value < threshold.level;
}

/* False if `premise` holds, faults, or loops for long. */
bool probe_refutes(Probe *probe, const Premise *premise);

static inline const Location *probe_location(const Probe *probe, int32_t process)
{
    const Process *owner = &probe->dependence->network->processes[process];
    return &owner->locations[probe->valuation.cells[owner->cell]];
}

/* Whether the edge's process is at its source. */
static inline bool probe_is_present(const Probe *probe, const EdgeFacts *facts)
{
    return probe->valuation.cells[trend_cell(facts->departure)] == facts->source;
}

/* These test each edge and port once at most. A port is idle if all of its edges are disabled. */
bool probe_is_disabled(Probe *probe, uint32_t edge);
bool probe_is_idle(Probe *probe, uint32_t port);
