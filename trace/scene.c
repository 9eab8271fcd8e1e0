#include "trace/scene.h"

Scene *scene_new(const Network *network)
{
    g_autofree int32_t *cells = g_new0(int32_t, network->cell_count);
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){.network = network,
                     .catalog = catalog_new(network),
                     .temps = g_new0(int32_t, network->pool->temp_count),
                     .bounds = differences_new(),
                     .next = concrete_state_new(network, cells, 1)};
    return scene;
}

void scene_free(Scene *scene)
{
    catalog_free(scene->catalog);
    g_free(scene->temps);
    g_array_unref(scene->bounds);
    concrete_state_free(scene->next);
    g_free(scene);
}

Valuation scene_valuation(const Scene *scene, int32_t *cells)
{
    return (Valuation){.pool = scene->network->pool, .cells = cells, .temps = scene->temps};
}

/* Evaluates one of a series of expressions, which the first fault ends. */
static int32_t evaluate_next(const Expr *expr, Valuation *valuation)
{
    if (valuation->fault.check)
        return 0;
    return expr_is_constant(expr) ? expr->range.min : evaluate(expr, valuation);
}

Difference difference_evaluate(const Expr *atom, Valuation *valuation)
{
    Difference bound = {.is_strict = atom->op == OP_LESS};
    bound.left = (uint32_t)evaluate_next(atom->operands[0], valuation);
    bound.right = (uint32_t)evaluate_next(atom->operands[1], valuation);
    bound.limit = evaluate_next(atom->operands[2], valuation);
    return bound;
}

/* `is_stopped` is NULL when only the faults matter. */
static void read_rates(const Guard *invariant, Valuation *valuation, bool *is_stopped)
{
    for (uint32_t i = 0; i < invariant->rate_count; i++) {
        const Constraint *rate = &invariant->rates[i];
        if (!evaluate_next(rate->when, valuation))
            continue;
        int32_t clock = evaluate_next(rate->atom->operands[0], valuation);
        if (!evaluate_next(rate->atom->operands[1], valuation) && is_stopped)
            is_stopped[clock] = true;
    }
}

/* Keeps the first fault, and lets the valuation go on. */
static void collect_fault(Valuation *valuation, Fault *fault)
{
    if (!fault->check)
        *fault = valuation->fault;
    valuation->fault = (Fault){0};
}

static bool read_data(const Guard *guard, Valuation *valuation, Fault *fault)
{
    bool holds = evaluate_next(guard->data, valuation) || valuation->fault.check;
    collect_fault(valuation, fault);
    return holds;
}

static void read_bounds(const Guard *guard, Valuation *valuation, GArray *bounds, Fault *fault)
{
    for (uint32_t i = 0; i < guard->bound_count; i++) {
        if (evaluate_next(guard->bounds[i].when, valuation)) {
            Difference bound = difference_evaluate(guard->bounds[i].atom, valuation);
            if (!valuation->fault.check)
                g_array_append_val(bounds, bound);
        }
        collect_fault(valuation, fault);
    }
    read_rates(guard, valuation, NULL);
    collect_fault(valuation, fault);
}

static bool read_guard(const Guard *guard, Valuation valuation, GArray *bounds, Fault *fault)
{
    *fault = (Fault){0};
    if (!read_data(guard, &valuation, fault))
        return false;
    read_bounds(guard, &valuation, bounds, fault);
    return true;
}

static const Edge *bind_move(const Scene *scene, Move move)
{
    const Edge *edge = &scene->network->edges[move.edge];
    edge_bind_choice(edge, move.choice, scene->temps);
    return edge;
}

bool scene_read_guard(const Scene *scene, Move move, GArray *bounds, Fault *fault)
{
    return read_guard(&bind_move(scene, move)->guard, scene_valuation(scene, scene->cells), bounds,
                      fault);
}

bool scene_read_invariant(const Scene *scene, int32_t *cells, uint32_t process, GArray *bounds,
                          Fault *fault)
{
    return read_guard(&location_in(scene->network, cells, process)->invariant,
                      scene_valuation(scene, cells), bounds, fault);
}

bool scene_read_invariants(const Scene *scene, int32_t *cells, GArray *bounds, Fault *fault)
{
    const GArray *processes = scene->catalog->constrained;
    Valuation valuation = scene_valuation(scene, cells);
    Fault of_bounds = *fault = (Fault){0};
    bool holds = true;
    for (uint32_t i = 0; i < processes->len && !fault->check; i++) {
        uint32_t process = g_array_index(processes, uint32_t, i);
        const Guard *invariant = &location_in(scene->network, cells, process)->invariant;
        if (!guard_constrains(invariant))
            continue;
        holds &= read_data(invariant, &valuation, fault);
        if (holds)
            read_bounds(invariant, &valuation, bounds, &of_bounds);
    }
    if (holds && !fault->check)
        *fault = of_bounds;
    return holds || fault->check;
}

void scene_read_rates(const Scene *scene, bool *is_stopped)
{
    const Network *network = scene->network;
    for (uint32_t c = 0; c < network->clock_count; c++)
        is_stopped[c] = c == ZERO_CLOCK;
    Valuation valuation = scene_valuation(scene, scene->cells);
    for (uint32_t p = 0; p < network->process_count; p++)
        read_rates(&location_in(network, scene->cells, p)->invariant, &valuation, is_stopped);
}

uint32_t scene_read_channel(const Scene *scene, Move move, Fault *fault)
{
    Valuation valuation = scene_valuation(scene, scene->cells);
    int32_t channel = evaluate_next(bind_move(scene, move)->channel, &valuation);
    *fault = valuation.fault;
    return (uint32_t)channel;
}

int32_t scene_hurried_process(const Scene *scene)
{
    const GArray *processes = scene->catalog->hurried;
    int32_t urgent = NO_PROCESS;
    for (uint32_t i = 0; i < processes->len; i++) {
        uint32_t process = g_array_index(processes, uint32_t, i);
        const Location *location = location_in(scene->network, scene->cells, process);
        if (location->is_committed)
            return (int32_t)process;
        if (location->is_urgent)
            urgent = (int32_t)process;
    }
    return urgent;
}

Fault scene_run(const Scene *scene, const Move *moves, uint32_t count, ConcreteState *state)
{
    Valuation valuation = scene_valuation(scene, state->cells);
    valuation.clocks = state->clocks;
    valuation.ticks = state->ticks;
    for (uint32_t i = 0; i < count; i++) {
        const Edge *edge = bind_move(scene, moves[i]);
        if (edge->prepare)
            evaluate_next(edge->prepare, &valuation);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Edge *edge = bind_move(scene, moves[i]);
        state->cells[scene->network->processes[edge->process].cell] = (int32_t)edge->target;
        evaluate_next(edge->update, &valuation);
    }
    return valuation.fault;
}
