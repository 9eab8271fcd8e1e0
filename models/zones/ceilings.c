#include "models/zones/ceilings.h"

#include "models/zones/atoms.h"

/* At `point`, the clock is compared with `value`. */
typedef struct {
    uint32_t clock, point;
    bool is_upper;
    int64_t value;
} Need;

typedef struct {
    const Network *network;
    Ceilings *ceilings;
    bool is_exact;         /* states must be told apart by what they cannot do, too */
    uint32_t *weak_before; /* by channel, and one more: how many before it a process may refuse */
    Ceiling *overall;      /* by clock, over all states; only where clocks are copied */

    GArray *needs;
    uint32_t point;    /* of the needs being added */
    bool is_two_sided; /* their comparison also matters where it fails */
} Analysis;

static void add_need(Analysis *analysis, uint32_t clock, bool is_upper, int64_t value)
{
    Need need = {clock, analysis->point, is_upper, value};
    if (clock != ZERO_CLOCK && value >= 0)
        g_array_append_val(analysis->needs, need);
}

static void add_ceiling(Analysis *analysis, Ceiling ceiling)
{
    int64_t greater = MAX(ceiling.lower, ceiling.upper);
    bool is_two_sided = analysis->is_two_sided || analysis->is_exact;
    add_need(analysis, ceiling.clock, false, is_two_sided ? greater : ceiling.lower);
    add_need(analysis, ceiling.clock, true, is_two_sided ? greater : ceiling.upper);
}

static void add_diagonal_clock(Analysis *analysis, uint32_t clock)
{
    int64_t ceiling = analysis->ceilings->diagonals->ceilings[clock];
    add_ceiling(analysis, (Ceiling){clock, ceiling, ceiling});
}

/* A comparison that every value of a clock decides alike needs nothing. The clock may then be
 * inactive, and the zero clock stands in for it. */
static void add_atom(void *data, const Expr *atom)
{
    Analysis *analysis = data;
    const Expr *left = atom->operands[0];
    const Expr *right = atom->operands[1];
    Interval values = atom->operands[2]->range;
    bool is_strict = atom->op == OP_LESS;
    bool may_be_upper = right->range.min == 0 && bound_make(values.max, is_strict) >= BOUND_ZERO;
    bool may_be_lower = left->range.min == 0 && bound_make(values.min, is_strict) < BOUND_ZERO;
    FOR_EACH_CLOCK (clock, left) {
        if (may_be_upper)
            add_ceiling(analysis, (Ceiling){clock, NO_CEILING, values.max});
        if (right->range.max != ZERO_CLOCK)
            add_diagonal_clock(analysis, clock);
    }
    FOR_EACH_CLOCK (clock, right) {
        if (may_be_lower)
            add_ceiling(analysis, (Ceiling){clock, -(int64_t)values.min, NO_CEILING});
        if (left->range.max != ZERO_CLOCK)
            add_diagonal_clock(analysis, clock);
    }
}

static int64_t before_offset(int64_t ceiling, int32_t offset)
{
    return ceiling == NO_CEILING ? NO_CEILING : MAX(ceiling - offset, 0);
}

/* Any process may test the copy later, so its source answers for the copy's overall ceilings. */
static void add_copy(Analysis *analysis, const Assignment *copy)
{
    Ceiling wanted = {.lower = NO_CEILING, .upper = NO_CEILING};
    FOR_EACH_CLOCK (clock, copy->clock) {
        wanted.lower = MAX(wanted.lower, analysis->overall[clock].lower);
        wanted.upper = MAX(wanted.upper, analysis->overall[clock].upper);
    }
    FOR_EACH_CLOCK (source, copy->source) {
        add_ceiling(analysis, (Ceiling){source, before_offset(wanted.lower, copy->offset.min),
                                        before_offset(wanted.upper, copy->offset.min)});
        add_diagonal_clock(analysis, source);
    }
}

static void add_copies(Analysis *analysis, uint32_t first_edge, uint32_t end_edge)
{
    const Assignments *assignments = analysis->ceilings->assignments;
    analysis->is_two_sided = false;
    for (uint32_t i = assignments->first[first_edge]; i < assignments->first[end_edge]; i++)
        if (assignment_copies(&assignments->all[i]))
            add_copy(analysis, &assignments->all[i]);
}

static uint32_t *count_refusable(const Network *network)
{
    uint32_t *before = g_new0(uint32_t, network->channel_count + 1);
    for (uint32_t v = 0; v < network->vector_count; v++)
        for (uint32_t i = 0; i < network->vectors[v].count; i++)
            if (network->vectors[v].participants[i].is_weak)
                before[network->vectors[v].participants[i].channel + 1] = 1;
    for (uint32_t c = 0; c < network->channel_count; c++)
        before[c + 1] = before[c] + (before[c + 1] || network->channels[c].is_broadcast);
    return before;
}

static void add_guard(Analysis *analysis, const Edge *edge)
{
    analysis->is_two_sided = (edge->sync == SYNC_RECEIVE || edge->sync == SYNC_EVENT) &&
                             analysis->weak_before[edge->channel->range.max + 1] >
                                 analysis->weak_before[edge->channel->range.min];
    atoms_of_guard(&edge->guard, add_atom, analysis);
}

static void add_process(Analysis *analysis, uint32_t process)
{
    const Control *control = &analysis->ceilings->controls[process];
    const Location *locations = analysis->network->processes[process].locations;
    for (uint32_t point = 0; point < control->point_count; point++) {
        analysis->point = point;
        analysis->is_two_sided = false;
        atoms_of_guard(&locations[point / control->value_count].invariant, add_atom, analysis);
    }
    for (uint32_t i = 0; i < control->first_arc[control->point_count]; i++) {
        Arc arc = control->arcs[i];
        analysis->point = arc.source;
        add_guard(analysis, &analysis->network->edges[arc.edge]);
        if (analysis->overall)
            add_copies(analysis, arc.edge, arc.edge + 1);
    }
}

/* Whether a part of the goal is evaluated, and so whether it faults, depends on the parts before.
 */
static void add_observation(Analysis *analysis, const Observation *observation)
{
    analysis->is_two_sided = false;
    for (uint32_t i = 0; i < observation->ceiling_count; i++)
        add_ceiling(analysis, observation->ceilings[i]);
    if (observation->goal) {
        analysis->is_two_sided = observation->goal->flags & EXPR_MAY_FAULT;
        atoms_of_formula(observation->goal, add_atom, analysis);
    }
}

static bool raise_ceiling(Ceiling *ceiling, const Need *need)
{
    int64_t *side = need->is_upper ? &ceiling->upper : &ceiling->lower;
    bool rises = need->value > *side;
    *side = MAX(*side, need->value);
    return rises;
}

static Ceiling *table_new(const Network *network)
{
    Ceiling *table = g_new(Ceiling, network->clock_count + 1);
    for (uint32_t clock = 0; clock <= network->clock_count; clock++)
        table[clock] = (Ceiling){clock, NO_CEILING, NO_CEILING};
    return table;
}

/* Empties the needs into a table by clock, and says whether that changed. */
static bool drain_needs(Analysis *analysis, Ceiling *table)
{
    bool has_risen = false;
    for (uint32_t i = 0; i < analysis->needs->len; i++) {
        const Need *need = &g_array_index(analysis->needs, Need, i);
        has_risen |= raise_ceiling(&table[need->clock], need);
    }
    g_array_set_size(analysis->needs, 0);
    return has_risen;
}

/* Offsets are never negative, so no cycle of copies raises a ceiling for ever. */
static void find_overall(Analysis *analysis, const Observation *observation)
{
    const Network *network = analysis->network;
    add_observation(analysis, observation);
    for (uint32_t p = 0; p < network->process_count; p++)
        add_process(analysis, p);
    analysis->overall = table_new(network);
    do
        add_copies(analysis, 0, network->edge_count);
    while (drain_needs(analysis, analysis->overall));
}

static CeilingList keep_list(Ceilings *ceilings, const Ceiling *items, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        ceilings->largest = MAX(ceilings->largest, MAX(items[i].lower, items[i].upper));
    return (CeilingList){count ? arena_copy(ceilings->arena, items, count * sizeof *items) : NULL,
                         count};
}

static void find_everywhere(Analysis *analysis, const Observation *observation)
{
    g_autofree Ceiling *table = table_new(analysis->network);
    add_observation(analysis, observation);
    drain_needs(analysis, table);
    uint32_t count = 0;
    for (uint32_t clock = 0; clock <= analysis->network->clock_count; clock++)
        if (table[clock].lower != NO_CEILING || table[clock].upper != NO_CEILING)
            table[count++] = table[clock];
    analysis->ceilings->everywhere = keep_list(analysis->ceilings, table, count);
}

/* By clock, and greatest first, so that each side of a ceiling rises only once. */
static int compare_needs(const void *left, const void *right)
{
    const Need *a = left;
    const Need *b = right;
    if (a->clock != b->clock)
        return a->clock < b->clock ? -1 : 1;
    return (a->value < b->value) - (a->value > b->value);
}

static bool raise_at(GArray **list, const Need *need)
{
    if (!*list)
        *list = g_array_new(FALSE, FALSE, sizeof(Ceiling));
    uint32_t count = (*list)->len;
    if (count == 0 || g_array_index(*list, Ceiling, count - 1).clock != need->clock) {
        Ceiling none = {need->clock, NO_CEILING, NO_CEILING};
        g_array_append_val(*list, none);
    }
    return raise_ceiling(&g_array_index(*list, Ceiling, (*list)->len - 1), need);
}

/* Carries a need back along the arcs that may keep its clock. */
static void spread_need(const Analysis *analysis, const Control *control, const Need *need,
                        GArray **lists, uint32_t *stack)
{
    uint32_t height = 0;
    if (raise_at(&lists[need->point], need))
        stack[height++] = need->point;
    while (height > 0) {
        uint32_t point = stack[--height];
        for (uint32_t i = control->first_arc[point]; i < control->first_arc[point + 1]; i++) {
            Arc arc = control->arcs[i];
            if (!assignments_surely_set(analysis->ceilings->assignments, arc.edge, need->clock) &&
                raise_at(&lists[arc.source], need))
                stack[height++] = arc.source;
        }
    }
}

static CeilingList *find_by_point(Analysis *analysis, uint32_t process)
{
    Ceilings *ceilings = analysis->ceilings;
    const Control *control = &ceilings->controls[process];
    g_autofree GArray **lists = g_new0(GArray *, control->point_count);
    g_autofree uint32_t *stack = g_new(uint32_t, control->point_count);
    add_process(analysis, process);
    g_array_sort(analysis->needs, compare_needs);
    for (uint32_t i = 0; i < analysis->needs->len; i++)
        spread_need(analysis, control, &g_array_index(analysis->needs, Need, i), lists, stack);
    g_array_set_size(analysis->needs, 0);

    CeilingList *kept = ARENA_NEW(ceilings->arena, CeilingList, control->point_count);
    for (uint32_t point = 0; point < control->point_count; point++)
        if (lists[point]) {
            kept[point] = keep_list(ceilings, (Ceiling *)lists[point]->data, lists[point]->len);
            g_array_unref(lists[point]);
        }
    return kept;
}

Ceilings *ceilings_new(const Network *network, const Observation *observation)
{
    Ceilings *ceilings = g_new0(Ceilings, 1);
    ceilings->arena = arena_new();
    ceilings->process_count = network->process_count;
    ceilings->assignments = assignments_new(network);
    ceilings->diagonals = diagonals_new(network, ceilings->assignments, observation->goal);
    ceilings->controls = controls_new(network);
    ceilings->largest = ceilings->diagonals->largest;

    g_autoptr(GArray) needs = g_array_new(FALSE, FALSE, sizeof(Need));
    g_autofree uint32_t *weak_before = count_refusable(network);
    bool is_exact = network->has_priorities || observation->tests_deadlock ||
                    (observation->goal && observation->goal->flags & EXPR_TESTS_DEADLOCK);
    Analysis analysis = {network, ceilings, is_exact, weak_before, .needs = needs};
    if (ceilings->assignments->has_copies)
        find_overall(&analysis, observation);
    find_everywhere(&analysis, observation);
    ceilings->by_point = ARENA_NEW(ceilings->arena, CeilingList *, network->process_count);
    for (uint32_t p = 0; p < network->process_count; p++)
        ceilings->by_point[p] = find_by_point(&analysis, p);
    g_free(analysis.overall);
    return ceilings;
}

void ceilings_free(Ceilings *ceilings)
{
    assignments_free(ceilings->assignments);
    diagonals_free(ceilings->diagonals);
    controls_free(ceilings->controls, ceilings->process_count);
    arena_free(ceilings->arena);
    g_free(ceilings);
}
