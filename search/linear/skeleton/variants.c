#include "search/linear/skeleton/variants.h"

#include "models/access.h"

enum {
    MOST_VARIANTS = 64, /* of one edge */
    NODE_WORK = 10,
    SEVERAL_PROCESSES = -2,
};

static bool edge_broadcasts(const Network *network, const Edge *edge)
{
    return network->channels[edge->channel->range.min].is_broadcast;
}

static bool moves_first(const Network *network, const Edge *edge)
{
    if (edge->sync == SYNC_NONE || edge->sync == SYNC_EVENT)
        return edge->sync == SYNC_NONE;
    bool is_reversed = network->receiver_first && !edge_broadcasts(network, edge);
    return (edge->sync == SYNC_SEND) != is_reversed;
}

static bool moves_last(const Network *network, const Edge *edge)
{
    return edge->sync == SYNC_NONE ||
           (edge->sync != SYNC_EVENT && !edge_broadcasts(network, edge) &&
            !moves_first(network, edge));
}

static void note_early_write(Access access, void *data)
{
    Variants *variants = data;
    int32_t process = (int32_t)variants->edge->process;
    if (!access.is_write ||
        !meter_count(&variants->tokens->meter, 1 + access.last - access.first, 0))
        return;
    FOR_EACH_CELL (cell, access) {
        int32_t *writer = &variants->early_writers[cell];
        *writer = *writer == NO_PROCESS || *writer == process ? process : SEVERAL_PROCESSES;
    }
}

static void note_contest(Access access, void *data)
{
    Variants *variants = data;
    variants->is_contested |=
        !meter_count(&variants->tokens->meter, 1 + access.last - access.first, 0);
    FOR_EACH_CELL (cell, access)
        variants->is_contested |= variants->early_writers[cell] != NO_PROCESS &&
                                  variants->early_writers[cell] != (int32_t)variants->edge->process;
}

void variants_init(Variants *variants, Tokens *tokens)
{
    const Network *network = tokens->network;
    *variants = (Variants){tokens,
                           g_new(int32_t, network->cell_count),
                           .facts = g_array_new(FALSE, FALSE, sizeof(CellFact)),
                           g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                           g_ptr_array_new(),
                           g_new0(uint32_t, network->cell_count)};
    for (uint32_t c = 0; c < network->cell_count; c++)
        variants->early_writers[c] = NO_PROCESS;
    for (uint32_t e = 0; e < network->edge_count; e++) {
        const Edge *edge = variants->edge = &network->edges[e];
        if (moves_last(network, edge) ||
            !meter_count(&tokens->meter, NODE_WORK * (uint64_t)edge->update->size, 0))
            continue;
        uint32_t own = network->processes[edge->process].cell;
        note_early_write((Access){STORAGE_CELL, true, own, own, 1}, variants);
        expr_visit_accesses(edge->update, note_early_write, variants);
    }
}

void variants_clear(Variants *variants)
{
    g_free(variants->early_writers);
    g_array_unref(variants->facts);
    g_array_unref(variants->ends);
    g_ptr_array_unref(variants->conditions);
    g_free(variants->fact_of);
}

static void bind_selections(Variants *variants)
{
    const Approximation *approximation = variants->tokens->approximation;
    const Edge *edge = variants->edge;
    for (uint32_t i = 0; i < edge->selection_count; i++)
        box_write(approximation->box, approximation->cell_count + edge->selections[i].temp,
                  edge->selections[i].values);
}

/* Notes what the box says of the tracked cells that differ from their ranges: first as the values
 * before the move, and then as those after it. */
static void note_facts(Variants *variants, uint32_t first, bool is_after)
{
    const Tokens *tokens = variants->tokens;
    const GArray *changes = box_changes(tokens->approximation->box, 0);
    for (uint32_t i = 0; i < changes->len; i++) {
        SlotChange change = g_array_index(changes, SlotChange, i);
        uint32_t cell = change.index;
        if (cell >= tokens->network->cell_count || tokens->tracking[cell] == TRACK_NONE ||
            is_after != change.slot.is_written)
            continue;
        Interval range = tokens->network->cells[cell].range;
        uint32_t at = variants->fact_of[cell];
        if (at < first || at >= variants->facts->len ||
            g_array_index(variants->facts, CellFact, at).cell != cell) {
            at = variants->fact_of[cell] = variants->facts->len;
            CellFact fact = {cell, .before = is_after ? range : change.slot.values};
            g_array_append_val(variants->facts, fact);
        }
        g_array_index(variants->facts, CellFact, at).after =
            interval_meet(change.slot.values, range);
        g_array_index(variants->facts, CellFact, at).is_written = is_after;
    }
}

/* A partner may have overwritten any temp that the guard has left. */
static void forget_temps(Variants *variants)
{
    const Approximation *approximation = variants->tokens->approximation;
    const GArray *changes = box_changes(approximation->box, 0);
    for (uint32_t i = 0; i < changes->len; i++)
        if (g_array_index(changes, SlotChange, i).index >= approximation->cell_count)
            box_write(approximation->box, g_array_index(changes, SlotChange, i).index,
                      INTERVAL_ALL);
    bind_selections(variants);
}

/* Runs the edge on the box, which its guard has narrowed, and notes the facts. Gives a cell whose
 * value would make them more exact, or NO_DOUBT. */
static int32_t run_edge(Variants *variants)
{
    const Tokens *tokens = variants->tokens;
    Approximation *approximation = tokens->approximation;
    uint32_t first = variants->facts->len;
    approximation->doubt.cell = NO_DOUBT;
    note_facts(variants, first, false);
    for (uint32_t i = 0; i < variants->conditions->len; i++)
        approximate(approximation, variants->conditions->pdata[i]);
    if (approximation->box->is_empty)
        return NO_DOUBT;
    forget_temps(variants);
    box_write(approximation->box, tokens->network->processes[variants->edge->process].cell,
              interval_point((int32_t)variants->edge->target));
    approximate(approximation, variants->edge->update);
    note_facts(variants, first, true);
    for (uint32_t i = first; i < variants->facts->len && approximation->doubt.cell == NO_DOUBT;
         i++) {
        CellFact fact = g_array_index(variants->facts, CellFact, i);
        if (tokens->has_values[fact.cell] && !interval_is_point(fact.before))
            return (int32_t)fact.cell;
    }
    return approximation->doubt.cell;
}

/* Finds the variants of the edge within the box. False once it has made more than `*runs` runs. */
static bool split_edge(Variants *variants, bool may_split, int32_t *runs)
{
    Approximation *approximation = variants->tokens->approximation;
    Box *box = approximation->box;
    if (!tokens_count_effort(variants->tokens) || (*runs)-- == 0)
        return false;
    bind_selections(variants);
    for (uint32_t i = 0; i < variants->conditions->len; i++)
        approximation_assume(approximation, variants->conditions->pdata[i], true);
    if (box->is_empty)
        return true;
    BoxMark guarded = box_mark(box);
    uint32_t first = variants->facts->len;
    int32_t cell = run_edge(variants);
    bool is_possible = !box->is_empty;
    box_undo(box, guarded);
    if (is_possible &&
        (!may_split || cell == NO_DOUBT || interval_is_point(box->slots[cell].values))) {
        g_array_append_val(variants->ends, variants->facts->len);
        return true;
    }
    g_array_set_size(variants->facts, first);
    Interval values = is_possible ? box->slots[cell].values : INTERVAL_EMPTY;
    for (int64_t value = values.min; value <= values.max; value++) {
        box_narrow(box, (uint32_t)cell, interval_point((int32_t)value));
        if (!split_edge(variants, true, runs))
            return false;
        box_undo(box, guarded);
    }
    return true;
}

static bool find_variants(Variants *variants, bool may_split)
{
    const Edge *edge = variants->edge;
    Box *box = variants->tokens->approximation->box;
    g_array_set_size(variants->facts, 0);
    g_array_set_size(variants->ends, 0);
    box_narrow(box, variants->tokens->network->processes[edge->process].cell,
               interval_point((int32_t)edge->source));
    bool is_whole = box->is_empty || split_edge(variants, may_split, &(int32_t){MOST_VARIANTS});
    box_undo(box, 0);
    return is_whole;
}

/* A guard is about the state before the whole step, so a later move knows only the part of it that
 * the earlier ones cannot change. */
static void drop_contested_conditions(Variants *variants)
{
    GPtrArray *conditions = variants->conditions;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < conditions->len; i++) {
        variants->is_contested = false;
        expr_visit_accesses(conditions->pdata[i], note_contest, variants);
        if (!variants->is_contested)
            conditions->pdata[kept++] = conditions->pdata[i];
    }
    g_ptr_array_set_size(conditions, (int)kept);
}

void variants_find(Variants *variants, const Edge *edge)
{
    variants->edge = edge;
    g_ptr_array_set_size(variants->conditions, 0);
    expr_collect(variants->conditions, edge->guard.data, EXPR_AND);
    if (!moves_first(variants->tokens->network, edge))
        drop_contested_conditions(variants);
    if (!find_variants(variants, true))
        find_variants(variants, false);
}
