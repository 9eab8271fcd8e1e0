#include "search/symmetry/action.h"

#include "base/disjoint.h"

enum {
    MAX_POINTS = 1 << 20,
    PRICE_OF_VERTEX = 30,
    PRICE_OF_IMAGE = 3,
};

/* What a point is in the graph. Only a fact has a value. */
typedef struct {
    Vertex vertex, value;
} Meaning;

typedef struct {
    const Picture *picture;
    const GArray *generators;
    GArray *meanings; /* of Meaning, by point */

    /* By vertex */
    bool *is_moved;
    GArray **values;   /* of Vertex, for a sort whose values change their integers; else NULL */
    uint32_t *numbers; /* the first point of a cell or clock, the first edge of an edge, or the
                          rank of a value in its sort */
} Plan;

static Permutation generator_at(const Plan *plan, uint32_t index)
{
    return g_array_index(plan->generators, Generator, index).permutation;
}

/* Sorts that are exchanged must have their values in the same form. */
static void find_renamed_sorts(Plan *plan)
{
    uint32_t count = plan->picture->records->len;
    g_autofree uint32_t *leaders = disjoint_new(count + 1);
    uint32_t renamed = count;
    for (uint32_t g = 0; g < plan->generators->len; g++) {
        Permutation permutation = generator_at(plan, g);
        for (uint32_t i = 0; i < permutation.count; i++) {
            const VertexRecord *from = picture_record(plan->picture, permutation.mappings[i].point);
            const VertexRecord *to = picture_record(plan->picture, permutation.mappings[i].image);
            plan->is_moved[from->number] = true;
            if (from->label.kind != VERTEX_VALUE)
                continue;
            disjoint_unite(leaders, from->parts[0], to->parts[0]);
            if (from->label.name != to->label.name)
                disjoint_unite(leaders, renamed, from->parts[0]);
        }
    }
    for (Vertex v = 0; v < count; v++) {
        const VertexRecord *record = picture_record(plan->picture, v);
        if (record->label.kind != VERTEX_VALUE ||
            disjoint_find(leaders, record->parts[0]) != disjoint_find(leaders, renamed))
            continue;
        GArray **values = &plan->values[record->parts[0]];
        if (!*values)
            *values = g_array_new(FALSE, FALSE, sizeof(Vertex));
        plan->numbers[v] = (*values)->len;
        g_array_append_val(*values, v);
    }
}

/* The values of a cell, if they are renamed; else NULL. */
static const GArray *renamed_values(const Plan *plan, const VertexRecord *record)
{
    if (record->label.kind != VERTEX_CELL || record->part_count == 0)
        return NULL;
    return plan->values[picture_record(plan->picture, record->parts[0])->parts[0]];
}

/* Gives a point to each vertex of this kind that moves and needs no facts, and counts them. */
static uint32_t add_whole_points(Plan *plan, VertexKind kind)
{
    uint32_t first = plan->meanings->len;
    for (Vertex v = 0; v < plan->picture->records->len; v++) {
        const VertexRecord *record = picture_record(plan->picture, v);
        if (record->label.kind != kind || !plan->is_moved[v] || renamed_values(plan, record))
            continue;
        plan->numbers[v] = plan->meanings->len;
        g_array_append_vals(plan->meanings, &(Meaning){v, NO_VERTEX}, 1);
    }
    return plan->meanings->len - first;
}

static uint32_t add_facts(Plan *plan)
{
    uint32_t first = plan->meanings->len;
    for (Vertex v = 0; v < plan->picture->records->len && plan->meanings->len <= MAX_POINTS; v++) {
        const GArray *values = renamed_values(plan, picture_record(plan->picture, v));
        if (!values)
            continue;
        plan->numbers[v] = plan->meanings->len;
        for (uint32_t i = 0; i < values->len; i++)
            g_array_append_vals(plan->meanings, &(Meaning){v, g_array_index(values, Vertex, i)}, 1);
    }
    return plan->meanings->len - first;
}

static int32_t name_of(const Plan *plan, Vertex vertex)
{
    return picture_record(plan->picture, vertex)->label.name;
}

static void describe_points(Action *action, const Plan *plan)
{
    const Meaning *meaning = (const Meaning *)plan->meanings->data;
    action->cells = g_new(uint32_t, action->cell_count);
    for (uint32_t i = 0; i < action->cell_count; i++, meaning++)
        action->cells[i] = (uint32_t)name_of(plan, meaning->vertex);
    action->facts = g_new(Fact, action->fact_count);
    for (uint32_t i = 0; i < action->fact_count; i++, meaning++)
        action->facts[i] =
            (Fact){(uint32_t)name_of(plan, meaning->vertex), name_of(plan, meaning->value)};
    action->clocks = g_new(uint32_t, action->clock_count);
    for (uint32_t i = 0; i < action->clock_count; i++, meaning++)
        action->clocks[i] = (uint32_t)name_of(plan, meaning->vertex);
}

static Permutation map_points(const Plan *plan, const Vertex *images)
{
    GArray *mappings = g_array_new(FALSE, FALSE, sizeof(Mapping));
    for (uint32_t point = 0; point < plan->meanings->len; point++) {
        Meaning meaning = g_array_index(plan->meanings, Meaning, point);
        uint32_t image = plan->numbers[images[meaning.vertex]];
        if (meaning.value != NO_VERTEX)
            image += plan->numbers[images[meaning.value]];
        if (image != point)
            g_array_append_vals(mappings, &(Mapping){point, image}, 1);
    }
    return permutation_take(mappings);
}

/* Vertices are made edge by edge, so the order of the mappings stays. */
static Permutation map_edges(const Plan *plan, Permutation on_vertices)
{
    GArray *mappings = g_array_new(FALSE, FALSE, sizeof(Mapping));
    for (uint32_t i = 0; i < on_vertices.count; i++) {
        Mapping mapping = on_vertices.mappings[i];
        if (picture_record(plan->picture, mapping.point)->label.kind == VERTEX_EDGE)
            g_array_append_vals(
                mappings, &(Mapping){plan->numbers[mapping.point], plan->numbers[mapping.image]},
                1);
    }
    return permutation_take(mappings);
}

static void note_advances(Action *action, uint32_t generator)
{
    Permutation permutation = action->on_edges[generator];
    for (uint32_t i = 0; i < permutation.count; i++) {
        GArray **advancers = &action->advancers[permutation.mappings[i].point];
        if (permutation.mappings[i].image > permutation.mappings[i].point)
            continue;
        if (!*advancers)
            *advancers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        g_array_append_val(*advancers, generator);
    }
}

static void map_generators(Action *action, const Plan *plan, Meter *meter)
{
    g_autofree Vertex *images = disjoint_new(plan->picture->records->len);
    action->on_points = g_new(Permutation, plan->generators->len);
    action->on_edges = g_new(Permutation, plan->generators->len);
    for (uint32_t g = 0; g < plan->generators->len; g++) {
        Permutation permutation = generator_at(plan, g);
        if (!meter_count(meter, PRICE_OF_IMAGE * (plan->meanings->len + 4ULL * permutation.count),
                         0))
            return;
        for (uint32_t i = 0; i < permutation.count; i++)
            images[permutation.mappings[i].point] = permutation.mappings[i].image;
        action->on_points[g] = map_points(plan, images);
        action->on_edges[g] = map_edges(plan, permutation);
        note_advances(action, g);
        action->generator_count++;
        for (uint32_t i = 0; i < permutation.count; i++)
            images[permutation.mappings[i].point] = permutation.mappings[i].point;
    }
}

static void number_edges(Action *action, Plan *plan, const Vertex *vertices, uint32_t count)
{
    action->edge_count = count;
    action->first_twins = g_new(uint32_t, count);
    action->advancers = g_new0(GArray *, count);
    for (uint32_t e = count; e-- > 0;)
        plan->numbers[vertices[e]] = e;
    for (uint32_t e = 0; e < count; e++)
        action->first_twins[e] = plan->numbers[vertices[e]];
}

static void plan_release(Plan *plan)
{
    for (Vertex v = 0; v < plan->picture->records->len; v++)
        g_clear_pointer(&plan->values[v], g_array_unref);
    g_array_unref(plan->meanings);
    g_free(plan->is_moved);
    g_free(plan->values);
    g_free(plan->numbers);
}

Action *action_new(const Portrait *portrait, const GArray *generators, const Network *network,
                   Meter *meter)
{
    uint32_t count = portrait->picture->records->len;
    meter_count(meter, (uint64_t)PRICE_OF_VERTEX * count, 0);
    Plan plan = {portrait->picture,
                 generators,
                 g_array_new(FALSE, FALSE, sizeof(Meaning)),
                 g_new0(bool, count),
                 g_new0(GArray *, count),
                 g_new(uint32_t, count)};
    find_renamed_sorts(&plan);
    Action *action = g_new0(Action, 1);
    action->cell_count = add_whole_points(&plan, VERTEX_CELL);
    action->fact_count = add_facts(&plan);
    action->clock_count = add_whole_points(&plan, VERTEX_CLOCK);
    if (plan.meanings->len <= MAX_POINTS) {
        describe_points(action, &plan);
        number_edges(action, &plan, portrait->edges, network->edge_count);
        map_generators(action, &plan, meter);
    }
    plan_release(&plan);
    if (action->generator_count < generators->len)
        g_clear_pointer(&action, action_free);
    return action;
}

void action_free(Action *action)
{
    for (uint32_t g = 0; g < action->generator_count; g++) {
        g_free(action->on_points[g].mappings);
        g_free(action->on_edges[g].mappings);
    }
    for (uint32_t e = 0; e < action->edge_count; e++)
        g_clear_pointer(&action->advancers[e], g_array_unref);
    g_free(action->advancers);
    g_free(action->on_points);
    g_free(action->on_edges);
    g_free(action->cells);
    g_free(action->facts);
    g_free(action->clocks);
    g_free(action->first_twins);
    g_free(action);
}
