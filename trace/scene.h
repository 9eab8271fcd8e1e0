/* A scene reads a network's guards and invariants in one discrete state, and runs its updates.
 * Clock bounds come out as lists of Difference, for concrete clocks or for time stamps. */
#pragma once

#include "models/evaluate.h"
#include "trace/catalog.h"
#include "trace/concrete_state.h"
#include "trace/difference.h"

typedef struct {
    const Network *network;
    Catalog *catalog;
    int32_t *cells;      /* borrowed, and only read */
    TruthOracle *oracle; /* NULL if the clocks may have any values */
    const void *oracle_data;
    int32_t *temps;
    GArray *bounds;      /* scratch */
    ConcreteState *next; /* scratch */
} Scene;

Scene *scene_new(const Network *network);
void scene_free(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)

Valuation scene_valuation(const Scene *scene, int32_t *cells);

/* The bound that an EXPR_CLOCK_BOUND stands for. It means nothing if the valuation has a fault. */
Difference difference_evaluate(const Expr *atom, Valuation *valuation);

/* Whether the data allow the move's guard; if so its bounds are appended. A part that faults
 * counts as holding. */
bool scene_read_guard(const Scene *scene, Move move, GArray *bounds, Fault *fault);

/* The same for the invariant of one process in `cells`, and for those of all. Among these, a fault
 * in the data outweighs false data, and that outweighs a fault in a bound. */
bool scene_read_invariant(const Scene *scene, int32_t *cells, uint32_t process, GArray *bounds,
                          Fault *fault);
bool scene_read_invariants(const Scene *scene, int32_t *cells, GArray *bounds, Fault *fault);

/* Writes, by clock, whether an invariant stops it. */
void scene_read_rates(const Scene *scene, bool *is_stopped);

/* The channel of a move that has one. It means nothing if there is a fault. */
uint32_t scene_read_channel(const Scene *scene, Move move, Fault *fault);

/* A process in a committed location, or else in an urgent one, or NO_PROCESS. */
int32_t scene_hurried_process(const Scene *scene);

/* Runs the moves on `state`, which a fault leaves half done. */
Fault scene_run(const Scene *scene, const Move *moves, uint32_t count, ConcreteState *state);
