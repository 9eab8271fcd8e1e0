#include "search/stubborn/probe.h"

#include "models/access.h"

enum {
    PRICE_OF_CELL = 5,
    PRICE_OF_CAUSE = 2,
    PRICE_OF_TEST = 6,
    PRICE_OF_OPERATION = 6,
    PRICE_OF_ROUND = 30,

    /* A premise is also tried in states where no run evaluates it, and there it may never end. */
    MOST_ROUNDS = 1024,
};

/* The part of the cost of leaving a location that does not depend on the steps; 0 for other cells.
 */
static uint32_t present_edges(const Probe *probe, uint32_t cell)
{
    int32_t process = cell_process(probe->dependence->network, cell);
    return process == NO_PROCESS ? 0 : probe_location(probe, process)->edge_count;
}

void probe_init(Probe *probe, const Dependence *dependence, const Layout *layout)
{
    const Network *network = dependence->network;
    *probe =
        (Probe){dependence,
                layout,
                g_new0(Word, layout->word_count),
                {network->pool, .cells = g_new(int32_t, network->cell_count),
                 .temps = g_new0(int32_t, network->pool->temp_count), .round_limit = MOST_ROUNDS},
                .step_counts = g_new0(uint32_t, network->edge_count),
                .last_blamed = g_new0(uint32_t, network->edge_count),
                .costs = g_new(uint32_t, trend_count(network)),
                .starters = g_new(uint32_t, network->edge_count),
                .edges = g_new0(Ruling, network->edge_count),
                .ports = g_new0(Ruling, dependence->wiring->port_count)};
    layout_unpack(layout, probe->state, probe->valuation.cells);
    for (Trend trend = 0; trend < trend_count(network); trend++)
        probe->costs[trend] = cell_process(network, trend_cell(trend)) == NO_PROCESS
                                  ? dependence->footprints.causers[trend].count
                                  : present_edges(probe, trend_cell(trend));
}

void probe_clear(Probe *probe)
{
    g_free(probe->state);
    g_free(probe->valuation.cells);
    g_free(probe->valuation.temps);
    g_free(probe->step_counts);
    g_free(probe->last_blamed);
    g_free(probe->costs);
    g_free(probe->starters);
    g_free(probe->edges);
    g_free(probe->ports);
}

static void follow_cells(Probe *probe, const Word *state)
{
    const Layout *layout = probe->layout;
    Differences differences = layout_differences(layout, probe->state, state);
    for (uint32_t cell = 0; differences_next(&differences, &cell); probe->work += PRICE_OF_CELL) {
        uint32_t *cost = &probe->costs[trend_of(probe->dependence->network, cell, false)];
        *cost -= present_edges(probe, cell);
        probe->valuation.cells[cell] = field_get(layout->fields[cell], state);
        *cost += present_edges(probe, cell);
    }
    memcpy(probe->state, state, layout->word_count * sizeof(Word));
    probe->work += layout->word_count;
}

static void count_causes(Probe *probe, uint32_t edge, uint32_t change)
{
    List causes = probe->dependence->footprints.causes[edge];
    FOR_EACH_ITEM (trend, causes)
        probe->costs[trend] += COST_OF_LISTED_EDGE * change;
    probe->work += (uint64_t)PRICE_OF_CAUSE * causes.count;
}

/* Most steps of one state are also steps of the next, so only the others are counted. */
static void follow_steps(Probe *probe, const Step *steps, uint32_t step_count)
{
    const uint32_t was_listed = 1U << 31;
    uint32_t *counts = probe->step_counts;
    for (uint32_t i = 0; i < probe->starter_count; i++)
        counts[probe->starters[i]] = was_listed;
    for (uint32_t s = 0; s < step_count; s++) {
        uint32_t edge = steps[s].moves[0].edge;
        if (counts[edge]++ == 0) {
            probe->starters[probe->starter_count++] = edge;
            count_causes(probe, edge, 1);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < probe->starter_count; i++) {
        uint32_t edge = probe->starters[i];
        counts[edge] &= ~was_listed;
        if (counts[edge] > 0)
            probe->starters[kept++] = edge;
        else
            count_causes(probe, edge, -1U);
    }
    probe->starter_count = kept;
    probe->work += (uint64_t)PRICE_OF_TEST * step_count;
}

void probe_enter(Probe *probe, const Word *state, const Step *steps, uint32_t step_count)
{
    if (++probe->stamp == 0) {
        memset(probe->edges, 0, probe->dependence->network->edge_count * sizeof(Ruling));
        memset(probe->ports, 0, probe->dependence->wiring->port_count * sizeof(Ruling));
        probe->stamp++;
    }
    follow_cells(probe, state);
    follow_steps(probe, steps, step_count);
}

bool probe_refutes(Probe *probe, const Premise *premise)
{
    const Expr *expr = premise->expr;
    int32_t cell = expr_compared_cell(expr);
    if (cell != NO_CELL) {
        probe->work += PRICE_OF_OPERATION;
        return !operator_apply(expr->op, probe->valuation.cells[cell],
                               expr->operands[1]->range.min);
    }
    Valuation *valuation = &probe->valuation;
    bool is_false = !evaluate(expr, valuation) && !valuation->fault.check;
    probe->work +=
        (uint64_t)PRICE_OF_OPERATION * expr->size + (uint64_t)PRICE_OF_ROUND * valuation->rounds;
    return is_false;
}

static bool refutes_edge(Probe *probe, uint32_t edge)
{
    const Requirements *needs = &probe->dependence->footprints.requirements[edge];
    if (probe->step_counts[edge] > 0)
        return false;
    bool is_refuted = !probe_is_present(probe, &probe->dependence->edges[edge]);
    for (uint32_t i = 0; i < needs->threshold_count && !is_refuted; i++)
        is_refuted = probe_misses(probe, needs->thresholds[i]);
    for (uint32_t i = 0; i < needs->premise_count && !is_refuted; i++)
        is_refuted = probe_refutes(probe, &needs->premises[i]);
    return is_refuted;
}

bool probe_is_disabled(Probe *probe, uint32_t edge)
{
    Ruling *ruling = &probe->edges[edge];
    probe->work += PRICE_OF_TEST;
    if (ruling->is_tested != probe->stamp)
        *ruling = (Ruling){probe->stamp, refutes_edge(probe, edge)};
    return ruling->is_refuted;
}

bool probe_is_idle(Probe *probe, uint32_t port)
{
    Ruling *ruling = &probe->ports[port];
    probe->work += PRICE_OF_TEST;
    if (ruling->is_tested != probe->stamp) {
        List edges = probe->dependence->wiring->port_edges[port];
        uint32_t i = 0;
        while (i < edges.count && probe_is_disabled(probe, edges.items[i]))
            i++;
        *ruling = (Ruling){probe->stamp, i == edges.count};
    }
    return ruling->is_refuted;
}
