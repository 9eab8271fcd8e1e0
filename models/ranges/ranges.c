#include "models/ranges/ranges.h"

#include "models/access.h"
#include "models/ranges/approximation.h"

enum {
    EFFORT = 1500000,
    PATIENT_ROUNDS = 20, /* before bounds that still move start to double */
    MAX_PRIVATE_CELLS = 24,
    MAX_MESSAGE_TEMPS = 8,
    NO_WRITER = -1,
    MANY_WRITERS = -2,
};

/* A cell that only one process writes is followed location by location, because a counter is often
 * tested on one edge and raised on a later one. */
typedef struct {
    uint32_t cells[MAX_PRIVATE_CELLS];
    uint32_t cell_count;
    bool *is_reached; /* by location */
    Interval *values; /* by location, then as `cells` */
} Privates;

typedef struct {
    const Network *network;
    Arena *arena;
    Approximation *approximation;
    int32_t *writers;   /* by cell */
    int32_t process;    /* whose accesses are being visited */
    Privates *privates; /* by process */
    Interval *messages; /* by channel, then temp: what `prepare` leaves there; NULL if unknown */
    uint32_t message_size;
    uint32_t round;
    bool has_grown;
} Analysis;

static void note_writer(Access access, void *data)
{
    Analysis *analysis = data;
    if (!access.is_write || access.storage != STORAGE_CELL || analysis->approximation->effort < 0)
        return;
    for (uint32_t cell = access.first; cell <= access.last; cell += access.stride) {
        analysis->approximation->effort--;
        int32_t *writer = &analysis->writers[cell];
        bool is_sole = *writer == NO_WRITER || *writer == analysis->process;
        *writer = is_sole && access.first == access.last ? analysis->process : MANY_WRITERS;
    }
}

static void find_privates(Analysis *analysis)
{
    const Network *network = analysis->network;
    for (uint32_t c = 0; c < network->cell_count; c++)
        analysis->writers[c] = NO_WRITER;
    for (uint32_t e = 0; e < network->edge_count && analysis->approximation->effort > 0; e++) {
        analysis->process = (int32_t)network->edges[e].process;
        analysis->approximation->effort -= network->edges[e].update->size;
        expr_visit_accesses(network->edges[e].update, note_writer, analysis);
    }
    for (uint32_t c = 0; c < network->cell_count; c++) {
        Privates *own =
            analysis->writers[c] >= 0 ? &analysis->privates[analysis->writers[c]] : NULL;
        if (own && own->cell_count < MAX_PRIVATE_CELLS &&
            interval_size(network->cells[c].range) > 2)
            own->cells[own->cell_count++] = c;
    }
    for (uint32_t p = 0; p < network->process_count; p++) {
        const Process *process = &network->processes[p];
        Privates *own = &analysis->privates[p];
        own->is_reached = ARENA_NEW(analysis->arena, bool, process->location_count);
        own->values =
            ARENA_NEW(analysis->arena, Interval, (size_t)process->location_count * own->cell_count);
        Interval *value = own->values;
        for (uint32_t l = 0; l < process->location_count; l++) {
            own->is_reached[l] = process->locations[l].is_initial;
            for (uint32_t k = 0; k < own->cell_count; k++)
                *value++ = own->is_reached[l]
                               ? interval_point(network->cells[own->cells[k]].initial)
                               : INTERVAL_EMPTY;
        }
    }
}

static void note_message_temp(Access access, void *data)
{
    Analysis *analysis = data;
    if (access.is_write && access.storage == STORAGE_TEMP)
        analysis->message_size = MAX(analysis->message_size, access.last + 1);
}

/* Values can be followed from sender to receiver if every `prepare` is on a known channel. */
static void find_messages(Analysis *analysis)
{
    const Network *network = analysis->network;
    for (uint32_t e = 0; e < network->edge_count; e++) {
        const Edge *edge = &network->edges[e];
        if (!edge->prepare)
            continue;
        if (edge->sync == SYNC_EVENT || (edge->channel && !expr_is_constant(edge->channel)))
            return;
        expr_visit_accesses(edge->prepare, note_message_temp, analysis);
    }
    if (analysis->message_size == 0 || analysis->message_size > MAX_MESSAGE_TEMPS)
        return;
    size_t count = (size_t)network->channel_count * analysis->message_size;
    analysis->messages = ARENA_NEW(analysis->arena, Interval, count);
    for (size_t i = 0; i < count; i++)
        analysis->messages[i] = INTERVAL_EMPTY;
}

/* The least 2^k - 1 that is at least `bound`. */
static int32_t rounded_up(int32_t bound)
{
    return bound <= 0 ? 0 : (int32_t)((1U << g_bit_storage((gulong)bound)) - 1);
}

static void grow(Analysis *analysis, Interval *known, Interval values, Interval limit)
{
    values = interval_meet(values, limit);
    if (interval_includes(*known, values))
        return;
    if (analysis->round > PATIENT_ROUNDS && !interval_is_empty(*known)) {
        if (values.max > known->max)
            values.max = rounded_up(values.max);
        if (values.min < known->min)
            values.min = values.min >= 0 ? 0 : ~rounded_up(~values.min);
    }
    *known = interval_join(*known, interval_meet(values, limit));
    analysis->has_grown = true;
}

static void bind_selections(Approximation *approximation, const Edge *edge)
{
    for (uint32_t i = 0; i < edge->selection_count; i++)
        box_write(approximation->box, approximation->cell_count + edge->selections[i].temp,
                  edge->selections[i].values);
}

static void seek_faults(Approximation *approximation, const Constraint *constraints, uint32_t count)
{
    BoxMark mark = box_mark(approximation->box);
    for (uint32_t i = 0; i < count; i++) {
        approximation_assume(approximation, constraints[i].when, true);
        approximate(approximation, constraints[i].atom);
        box_undo(approximation->box, mark);
    }
}

static void pass_guard(Approximation *approximation, const Guard *guard)
{
    approximation_assume(approximation, guard->data, true);
    if (approximation->box->is_empty)
        return;
    seek_faults(approximation, guard->bounds, guard->bound_count);
    seek_faults(approximation, guard->rates, guard->rate_count);
}

/* What the edge's `prepare` may leave in each message temp of its channel, or NULL if unknown. */
static Interval *edge_messages(const Analysis *analysis, const Edge *edge)
{
    if (!analysis->messages || edge->sync == SYNC_EVENT || !expr_is_constant(edge->channel))
        return NULL;
    return analysis->messages + (size_t)edge->channel->range.min * analysis->message_size;
}

/* Exchanges messages, and forgets what the guard said about all that a partner may have changed. */
static void meet_partners(Analysis *analysis, const Edge *edge, BoxMark guarded)
{
    const Network *network = analysis->network;
    Box *box = analysis->approximation->box;
    Interval *messages = edge_messages(analysis, edge);
    const GArray *changes = box_changes(box, guarded);
    for (uint32_t i = 0; i < changes->len && messages; i++) {
        SlotChange change = g_array_index(changes, SlotChange, i);
        uint32_t temp = change.index - network->cell_count;
        if (change.index >= network->cell_count && temp < analysis->message_size)
            grow(analysis, &messages[temp], change.slot.values, INTERVAL_ALL);
    }
    bool moves_first = edge->sync == SYNC_SEND && !network->receiver_first;
    changes = box_changes(box, 0);
    for (uint32_t i = 0; i < changes->len; i++) {
        uint32_t index = g_array_index(changes, SlotChange, i).index;
        if (index >= network->cell_count)
            box_write(box, index, INTERVAL_ALL);
        else if (!moves_first && analysis->writers[index] != (int32_t)edge->process)
            box_write(box, index, analysis->approximation->stored[index]);
    }
    for (uint32_t t = 0; t < analysis->message_size && messages; t++)
        box_write(box, network->cell_count + t, messages[t]);
    bind_selections(analysis->approximation, edge);
}

static void follow_edge(Analysis *analysis, const Edge *edge)
{
    Approximation *approximation = analysis->approximation;
    Box *box = approximation->box;
    Privates *own = &analysis->privates[edge->process];
    approximation->effort -= own->cell_count;
    for (uint32_t k = 0; k < own->cell_count; k++)
        box_write(box, own->cells[k], own->values[(size_t)edge->source * own->cell_count + k]);
    bind_selections(approximation, edge);
    pass_guard(approximation, &edge->guard);
    if (edge->channel)
        approximate(approximation, edge->channel);
    BoxMark guarded = box_mark(box);
    if (edge->prepare)
        approximate(approximation, edge->prepare);
    if (edge->sync != SYNC_NONE && !box->is_empty)
        meet_partners(analysis, edge, guarded);
    if (!box->is_empty)
        box_write(box, analysis->network->processes[edge->process].cell,
                  interval_point((int32_t)edge->target));
    approximate(approximation, edge->update);
    if (box->is_empty)
        return;
    analysis->has_grown |= !own->is_reached[edge->target];
    own->is_reached[edge->target] = true;
    for (uint32_t k = 0; k < own->cell_count; k++)
        grow(analysis, &own->values[(size_t)edge->target * own->cell_count + k],
             box->slots[own->cells[k]].values, analysis->network->cells[own->cells[k]].range);
}

/* Takes every edge once. At rest, the box holds the ranges known so far. */
static void run_round(Analysis *analysis)
{
    const Network *network = analysis->network;
    Approximation *approximation = analysis->approximation;
    for (uint32_t e = 0; e < network->edge_count && approximation->effort > 0; e++) {
        const Edge *edge = &network->edges[e];
        if (analysis->privates[edge->process].is_reached[edge->source])
            follow_edge(analysis, edge);
        box_undo(approximation->box, 0);
    }
    for (uint32_t c = 0; c < network->cell_count; c++) {
        Interval *known = &approximation->box->slots[c].values;
        grow(analysis, known, approximation->stored[c], network->cells[c].range);
        approximation->stored[c] = *known;
    }
    approximation->effort -= network->cell_count;
}

static void check_invariants(Analysis *analysis)
{
    const Network *network = analysis->network;
    for (uint32_t p = 0; p < network->process_count; p++) {
        for (uint32_t l = 0; l < network->processes[p].location_count; l++) {
            pass_guard(analysis->approximation, &network->processes[p].locations[l].invariant);
            box_undo(analysis->approximation->box, 0);
        }
    }
}

void network_narrow_ranges(Network *network)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Approximation) approximation =
        approximation_new(network->pool, network->cell_count, network->pool->temp_count);
    approximation->effort = EFFORT;
    approximation->stored = ARENA_NEW(arena, Interval, network->cell_count);
    for (uint32_t c = 0; c < network->cell_count; c++) {
        const Cell *cell = &network->cells[c];
        approximation->box->slots[c].values = approximation->stored[c] =
            cell->kind == CELL_LOCATION ? cell->range : interval_point(cell->initial);
    }
    Analysis analysis = {.network = network,
                         .arena = arena,
                         .approximation = approximation,
                         .writers = ARENA_NEW(arena, int32_t, network->cell_count),
                         .privates = ARENA_NEW(arena, Privates, network->process_count)};
    find_privates(&analysis);
    find_messages(&analysis);
    do {
        analysis.has_grown = false;
        run_round(&analysis);
        analysis.round++;
    } while (analysis.has_grown && approximation->effort > 0);

    network->may_fault = true;
    if (approximation->effort <= 0)
        return;
    check_invariants(&analysis);
    network->may_fault = approximation->may_fault;
    for (uint32_t c = 0; c < network->cell_count; c++)
        network->cells[c].range = approximation->stored[c];
}
