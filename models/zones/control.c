#include "models/zones/control.h"

#include "models/access.h"

enum {
    MAX_ARCS = 1 << 14, /* in the worst case, for a process with a variable */
    NO_WRITER = -1,
    MANY_WRITERS = -2,
};

typedef struct {
    const Network *network;
    int32_t process;
    int32_t *writers; /* by cell: the one process that writes it, and only at a constant address */
    int32_t *opened;  /* by cell: the variable addresses that start there, less those that ended */
    uint32_t *votes;  /* by cell: how often the process's clock bounds depend on it */
    uint32_t edge_count;
    uint32_t best_cell, best_votes;
} Election;

static void note_write(Access access, void *data)
{
    Election *election = data;
    if (!access.is_write || access.storage != STORAGE_CELL)
        return;
    int32_t *writer = &election->writers[access.first];
    *writer =
        *writer == NO_WRITER || *writer == election->process ? election->process : MANY_WRITERS;
    if (access.last > access.first) {
        election->opened[access.first]++;
        election->opened[access.last + 1]--;
    }
}

static void find_writers(Election *election)
{
    const Network *network = election->network;
    for (uint32_t c = 0; c < network->cell_count; c++)
        election->writers[c] = NO_WRITER;
    for (uint32_t e = 0; e < network->edge_count; e++) {
        const Edge *edge = &network->edges[e];
        election->process = (int32_t)edge->process;
        expr_visit_accesses(edge->update, note_write, election);
        /* What is written before all updates would be missed by looking at one of them. */
        election->process = MANY_WRITERS;
        if (edge->prepare)
            expr_visit_accesses(edge->prepare, note_write, election);
    }
    int32_t open = 0;
    for (uint32_t c = 0; c < network->cell_count; c++) {
        open += election->opened[c];
        if (open > 0)
            election->writers[c] = MANY_WRITERS;
    }
}

static void note_read(Access access, void *data)
{
    Election *election = data;
    if (access.storage != STORAGE_CELL || access.last > access.first ||
        election->writers[access.first] != election->process)
        return;
    uint64_t size = interval_size(election->network->cells[access.first].range);
    if (size < 2 || size > MAX_ARCS || size * size * election->edge_count > MAX_ARCS)
        return;
    if (++election->votes[access.first] > election->best_votes) {
        election->best_votes = election->votes[access.first];
        election->best_cell = access.first;
    }
}

static void vote(Election *election, const Guard *guard)
{
    if (guard->bound_count > 0)
        expr_visit_accesses(guard->data, note_read, election);
    for (uint32_t i = 0; i < guard->bound_count; i++) {
        expr_visit_accesses(guard->bounds[i].when, note_read, election);
        expr_visit_accesses(guard->bounds[i].atom, note_read, election);
    }
}

/* A control graph with its variable, and as yet no arcs. */
static Control elect(Election *election, uint32_t index)
{
    const Network *network = election->network;
    const Process *process = &network->processes[index];
    const Location *end = process->locations + process->location_count;
    election->process = (int32_t)index;
    election->best_votes = 0;
    election->edge_count = process->location_count;
    for (const Location *location = process->locations; location < end; location++)
        election->edge_count += location->edge_count;
    for (const Location *location = process->locations; location < end; location++) {
        vote(election, &location->invariant);
        for (uint32_t i = 0; i < location->edge_count; i++)
            vote(election, &network->edges[location->first_edge + i].guard);
    }
    Interval values =
        election->best_votes > 0 ? network->cells[election->best_cell].range : interval_point(0);
    uint32_t count = (uint32_t)interval_size(values);
    return (Control){election->best_cell, values.min, count,
                     .point_count = process->location_count * count};
}

void control_focus(const Control *control, uint32_t point, Lens *lens)
{
    if (control->value_count > 1)
        lens_focus(lens, control->cell, control->least + (int32_t)(point % control->value_count));
    else
        lens_unfocus(lens);
}

static void add_arcs(const Network *network, const Control *control, Lens *lens, Arc arc,
                     GArray *arcs)
{
    const Edge *edge = &network->edges[arc.edge];
    Interval after = INTERVAL_EMPTY;
    if (control->value_count > 1) {
        if (!lens_may_pass(lens, edge->guard.data))
            return;
        after = interval_meet(lens_after(lens, edge, control->cell),
                              network->cells[control->cell].range);
    }
    if (interval_is_empty(after))
        after = interval_point(control->least);
    for (int64_t value = after.min; value <= after.max; value++) {
        arc.target = edge->target * control->value_count + (uint32_t)(value - control->least);
        g_array_append_val(arcs, arc);
    }
}

static int compare_targets(const void *left, const void *right)
{
    return (int)((const Arc *)left)->target - (int)((const Arc *)right)->target;
}

static void find_arcs(const Network *network, const Process *process, Lens *lens, Control *control)
{
    GArray *arcs = g_array_new(FALSE, FALSE, sizeof(Arc));
    for (uint32_t point = 0; point < control->point_count; point++) {
        const Location *location = &process->locations[point / control->value_count];
        control_focus(control, point, lens);
        for (uint32_t i = 0; i < location->edge_count; i++)
            add_arcs(network, control, lens, (Arc){point, .edge = location->first_edge + i}, arcs);
    }
    g_array_sort(arcs, compare_targets);
    control->first_arc = g_new0(uint32_t, control->point_count + 1);
    for (uint32_t i = 0; i < arcs->len; i++)
        control->first_arc[g_array_index(arcs, Arc, i).target + 1]++;
    for (uint32_t point = 0; point < control->point_count; point++)
        control->first_arc[point + 1] += control->first_arc[point];
    control->arcs = (Arc *)g_array_free(arcs, FALSE);
}

Control *controls_new(const Network *network, Lens *lens)
{
    g_autofree int32_t *writers = g_new(int32_t, network->cell_count);
    g_autofree int32_t *opened = g_new0(int32_t, network->cell_count + 1);
    g_autofree uint32_t *votes = g_new0(uint32_t, network->cell_count);
    Election election = {network, .writers = writers, .opened = opened, .votes = votes};
    find_writers(&election);
    Control *controls = g_new(Control, network->process_count);
    for (uint32_t p = 0; p < network->process_count; p++) {
        controls[p] = elect(&election, p);
        find_arcs(network, &network->processes[p], lens, &controls[p]);
    }
    lens_unfocus(lens);
    return controls;
}

void controls_free(Control *controls, uint32_t count)
{
    for (uint32_t p = 0; p < count; p++) {
        g_free(controls[p].arcs);
        g_free(controls[p].first_arc);
    }
    g_free(controls);
}
