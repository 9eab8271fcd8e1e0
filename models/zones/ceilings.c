#include "models/zones/ceilings.h"

static CeilingList keep_list(Ceilings *ceilings, const Ceiling *items, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        ceilings->largest = MAX(ceilings->largest, MAX(items[i].lower, items[i].upper));
    return (CeilingList){count ? arena_copy(ceilings->arena, items, count * sizeof *items) : NULL,
                         count};
}

static CeilingList keep_table(Ceilings *ceilings, Ceiling *table, uint32_t size)
{
    uint32_t count = 0;
    for (uint32_t clock = 0; clock < size; clock++)
        if (table[clock].lower != NO_CEILING || table[clock].upper != NO_CEILING)
            table[count++] = table[clock];
    return keep_list(ceilings, table, count);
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
    return need_raise(need, &g_array_index(*list, Ceiling, (*list)->len - 1));
}

/* Carries a need back along the arcs that may keep its clock. */
static void spread_need(const Assignments *assignments, const Control *control, const Need *need,
                        GArray **lists, uint32_t *stack)
{
    uint32_t height = 0;
    if (raise_at(&lists[need->point], need))
        stack[height++] = need->point;
    while (height > 0) {
        uint32_t point = stack[--height];
        for (uint32_t i = control->first_arc[point]; i < control->first_arc[point + 1]; i++) {
            Arc arc = control->arcs[i];
            if (!assignments_surely_set(assignments, arc.edge, need->clock) &&
                raise_at(&lists[arc.source], need))
                stack[height++] = arc.source;
        }
    }
}

static CeilingList *find_by_point(Ceilings *ceilings, const Control *control, GArray *needs)
{
    g_autofree GArray **lists = g_new0(GArray *, control->point_count);
    g_autofree uint32_t *stack = g_new(uint32_t, control->point_count);
    g_array_sort(needs, compare_needs);
    for (uint32_t i = 0; i < needs->len; i++)
        spread_need(ceilings->assignments, control, &g_array_index(needs, Need, i), lists, stack);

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
    g_autoptr(Lens) lens = lens_new(network);
    ceilings->assignments = assignments_new(network, lens);
    ceilings->diagonals = diagonals_new(network, ceilings->assignments, observation->goal, lens);
    ceilings->controls = controls_new(network, lens);
    ceilings->largest = ceilings->diagonals->largest;

    g_autoptr(Needs) needs =
        needs_new(&(NeedSources){network, observation, ceilings->assignments, ceilings->diagonals,
                                 ceilings->controls, lens});
    ceilings->everywhere = keep_table(ceilings, needs->everywhere, network->clock_count + 1);
    ceilings->by_point = ARENA_NEW(ceilings->arena, CeilingList *, network->process_count);
    for (uint32_t p = 0; p < network->process_count; p++)
        ceilings->by_point[p] =
            find_by_point(ceilings, &ceilings->controls[p], needs->by_process[p]);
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
