/* The one form of model that every engine sees: cells, clocks, and processes whose edges fire alone
 * or together. A reader adds the parts and calls `network_finish`; after that only its pool grows.
 *
 * A step is a list of moves. Their guards hold in the old state. Every move's `prepare` runs; then,
 * move by move, the process enters its target and `update` runs; then all invariants must hold.
 *
 *   SYNC_NONE    The edge is a step by itself.
 *   binary       A sender, then one receiver from another process (or see `receiver_first`).
 *   broadcast    A sender, then in process order one receiving edge of each other process that has
 *                one whose guard holds.
 *   vector       An edge of each participant, in the vector's order. A weak participant stays out
 *                if it has no such edge whose guard holds, but one process at least must move.
 *
 * While a process is in a committed location, a step must move such a process. Time does not pass
 * in a committed or urgent location, nor while the guards of a step on an urgent channel hold. A
 * step that is possible now blocks those of lower priority: its channel's priority, and then the
 * highest of its processes'. A deadlock has no possible step, now or after any delay.
 *
 * Faults belong to steps. A guard that faults counts as holding, and the step that uses it faults
 * if its other guards and clock bounds allow it. A sender or receiver whose channel index faults is
 * such a step by itself. So is any step whose updates or new invariants fault. */
#pragma once

#include "models/drawing.h"
#include "models/guard.h"

enum {
    NO_PROCESS = -1,
    MAX_CELLS = 1 << 22,
    MAX_CLOCKS = 1 << 15,
    MAX_CHANNELS = 1 << 22,
    MAX_PROCESSES = 1 << 17,
    MAX_EDGES = 1 << 22,
    MAX_CHOICES = 1 << 24, /* of one edge */
};

typedef enum {
    CELL_INTEGER,
    CELL_BOOLEAN,
    CELL_LOCATION,
} CellKind;

/* One integer of the state. */
typedef struct {
    const char *name; /* in full, such as "Gate.list[2]"; for a location, the process's name */
    CellKind kind;
    int32_t owner; /* the process that declares it, or NO_PROCESS */
    int32_t initial;
    Interval range; /* as declared; `network_finish` narrows it to what can ever be stored */
} Cell;

typedef struct {
    const char *name;
    bool is_broadcast, is_urgent;
    int32_t priority;
} Channel;

typedef struct {
    const char *name; /* unique in its process */
    Guard invariant;
    bool is_initial, is_urgent, is_committed;
    uint32_t first_edge, edge_count; /* those that leave it; set by `network_finish` */
    const LocationDrawing *drawing;  /* or NULL */
} Location;

typedef struct {
    const char *name;
    uint32_t cell; /* holds an index into `locations` */
    Location *locations;
    uint32_t location_count;
    int32_t priority;
    const Drawing *drawing; /* NULL unless it is an instance of a template */
} Process;

/* A name that an edge binds to any one of `values`, in a temp, before each of its expressions runs.
 * A reader makes an edge for each value of a small `select`, whose `values` is then that point. */
typedef struct {
    const char *name;
    Interval values;
    uint32_t temp;
} Selection;

typedef enum {
    SYNC_NONE,
    SYNC_SEND,
    SYNC_RECEIVE,
    SYNC_EVENT, /* fires only in vectors; its channel is a constant */
} Sync;

typedef struct {
    uint32_t process;
    uint32_t source, target;
    uint32_t ordinal; /* from 0, among the edges as written from this source to this target */
    const Selection *selections;
    uint32_t selection_count;
    Guard guard;
    Sync sync;
    const Expr *channel; /* evaluated in the old state, after the guard; NULL under SYNC_NONE */
    const Expr *prepare; /* NULL, or saves old values in temps that any update of the step reads */
    const Expr *update;
    Position position;
    const EdgeDrawing *drawing; /* or NULL */
} Edge;

typedef struct {
    uint32_t process, channel;
    bool is_weak;
} Participant;

typedef struct {
    const Participant *participants; /* of distinct processes */
    uint32_t count;
} SyncVector;

/* A process's part in a step: an edge, and which of the combinations of its selections. */
typedef struct {
    uint32_t edge, choice;
} Move;

typedef struct Net Net;

typedef struct {
    ExprPool *pool; /* its arena also owns names, selections and participants */
    Cell *cells;
    const char **clocks; /* their names; the first is ZERO_CLOCK */
    Channel *channels;
    Process *processes;
    Edge *edges; /* when finished, in order of process and source, and otherwise as added */
    SyncVector *vectors;
    uint32_t cell_count, clock_count, channel_count, process_count, edge_count, vector_count;
    Net *net; /* NULL, or the Petri net that it is, which it owns: see `models/net/lowering.h` */

    bool receiver_first;      /* on a binary channel, the receiver moves before the sender */
    bool commits_all_moves;   /* while a process is committed, every move must be a committed one */
    int32_t default_priority; /* stands for the channel's in a step that has none */

    /* Set by `network_finish`. */
    bool has_priorities, has_stopwatches;
    bool may_fault; /* false if range analysis shows that no step can fault */
} Network;

Network *network_new(void);
void network_free(Network *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Network, network_free)

/* Each returns the number of the new part. Readers enforce the limits above, and names live in the
 * pool's arena. */
uint32_t network_add_cell(Network *network, Cell cell);
uint32_t network_add_clock(Network *network, const char *name);
uint32_t network_add_channel(Network *network, Channel channel);
uint32_t network_add_vector(Network *network, SyncVector vector);
uint32_t network_add_edge(Network *network, Edge edge);

/* Adds the process and its cell. The caller names its locations and marks the initial ones. */
uint32_t network_add_process(Network *network, const char *name, uint32_t location_count);

void network_finish(Network *network);

static inline bool network_is_timed(const Network *network)
{
    return network->clock_count > 1;
}

/* The process whose location is `cell`, or NO_PROCESS. */
static inline int32_t cell_process(const Network *network, uint32_t cell)
{
    return network->cells[cell].kind == CELL_LOCATION ? network->cells[cell].owner : NO_PROCESS;
}

static inline const Location *edge_source(const Network *network, const Edge *edge)
{
    return &network->processes[edge->process].locations[edge->source];
}

static inline const Location *edge_target(const Network *network, const Edge *edge)
{
    return &network->processes[edge->process].locations[edge->target];
}

/* Expressions for the value of a cell, and for "the process is in this location". */
const Expr *network_read_cell(const Network *network, uint32_t cell);
const Expr *network_at_location(const Network *network, uint32_t process, uint32_t location);

/* Go through the initial cells, one for each combination of initial locations. Clocks start at 0,
 * and a combination counts only if its invariants hold. */
void network_first_initial(const Network *network, int32_t *cells);
bool network_next_initial(const Network *network, int32_t *cells);

/* By edge, whether its channel may be an urgent one. The caller frees the array. */
bool *network_urgent_edges(const Network *network);

/* The priority of a step on `channel`, which is NULL if it has none. Greater ones block lesser. */
int64_t network_step_priority(const Network *network, const Channel *channel, const Move *moves,
                              uint32_t count);

/* The number of combinations of the edge's selections. */
uint32_t edge_choice_count(const Edge *edge);

/* Writes the values that `choice` selects into their temps. */
void edge_bind_choice(const Edge *edge, uint32_t choice, int32_t *temps);

/* NULL if the process has no such location. */
const Location *location_named(const Process *process, const char *name);
