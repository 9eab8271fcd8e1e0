#include "abstraction/shrink.h"

#include "abstraction/scratch_set.h"

enum {
    ARC_WORK = 6,
};

/* What tells two states apart. */
typedef enum {
    VIEW_OUTLOOK,
    VIEW_PROGRESS, /* only their arcs that lead towards the error */
    VIEW_ALL,
} View;

typedef struct {
    const Factor *factor;
    Shrinking shrinking;
    Meter *meter;
    int32_t *classes;
    uint32_t class_count;
    uint32_t *sizes; /* by class */

    /* A layer holds the states that started in one class. */
    uint32_t layer_count;
    uint32_t *first_state; /* by layer, and one more */
    uint32_t *states;

    const uint32_t *slacks; /* by state, or NULL; those beyond the horizon all behave alike */
    uint32_t horizon;
    const uint64_t *outlooks; /* by state, for VIEW_OUTLOOK */
    ScratchSet arcs, behaviours;
    bool *has_heir;   /* by class: some behaviour has kept its number in this pass */
    int32_t *pending; /* by state: its class after this pass */
} Partition;

static bool must_stop(const Partition *partition)
{
    return partition->class_count >= partition->shrinking.bound ||
           budget_spent(partition->meter->budget);
}

static void form_layers(Partition *partition)
{
    const Factor *factor = partition->factor;
    uint32_t count = 0;
    for (uint32_t s = 0; s < factor->state_count; s++)
        if (factor->distances[s] != UNREACHABLE)
            count = MAX(count, factor->distances[s] + 1);
    /* Distances are lost anyway, so half of the bound is better spent on refining the near ones. */
    if (count > partition->shrinking.bound)
        count = (partition->shrinking.bound + 1) / 2;
    partition->layer_count = partition->class_count = count;
    uint32_t *first = partition->first_state = g_new0(uint32_t, count + 1);
    for (uint32_t s = 0; s < factor->state_count; s++) {
        uint32_t layer = MIN(factor->distances[s], count - 1);
        partition->classes[s] = factor->distances[s] == UNREACHABLE ? NO_STATE : (int32_t)layer;
        if (partition->classes[s] != NO_STATE)
            first[layer] = ++partition->sizes[layer];
    }
    for (uint32_t layer = 0; layer < count; layer++)
        first[layer + 1] += first[layer];
    for (uint32_t s = factor->state_count; s-- > 0;)
        if (partition->classes[s] != NO_STATE)
            partition->states[--first[partition->classes[s]]] = s;
}

/* A hash of the state's class, and of the set of its groups with the classes that they lead to. A
 * collision only fuses states that might have been kept apart. */
static uint64_t behaviour_of(Partition *partition, uint32_t state, View view)
{
    const Factor *factor = partition->factor;
    uint64_t behaviour = key_scramble(~(uint64_t)partition->classes[state] - 1);
    if (partition->slacks && partition->slacks[state] > partition->horizon)
        return ~behaviour;
    if (view == VIEW_OUTLOOK)
        return behaviour + partition->outlooks[state];
    scratch_set_restart(&partition->arcs, factor_degree(factor, state));
    meter_count(partition->meter, (uint64_t)ARC_WORK * factor_degree(factor, state), 0);
    FOR_EACH_ARC (arc, factor, state) {
        int32_t class = partition->classes[arc->target];
        if (class == NO_STATE)
            continue;
        if (view == VIEW_PROGRESS && label_kind_moves(factor->groups[arc->group].kind) &&
            !arc_progresses(factor, state, arc))
            continue;
        uint64_t key = (uint64_t)arc->group << 32 | (uint32_t) class;
        uint64_t hash = key_scramble(key);
        if (scratch_set_entry(&partition->arcs, key)->value++ == 0)
            behaviour += hash ^ hash >> 29;
    }
    return behaviour;
}

/* Gives each behaviour in the layer a class of its own, while the bound allows. */
static void split_layer(Partition *partition, uint32_t layer, View view)
{
    const uint32_t *states = partition->states + partition->first_state[layer];
    uint32_t count = partition->first_state[layer + 1] - partition->first_state[layer];
    scratch_set_restart(&partition->behaviours, count);
    meter_count(partition->meter, (uint64_t)ARC_WORK * count, 0);
    for (uint32_t i = 0; i < count; i++) {
        int32_t class = partition->pending[i] = partition->classes[states[i]];
        if (partition->sizes[class] == 1)
            continue;
        uint64_t behaviour = behaviour_of(partition, states[i], view);
        uint32_t *heir =
            &scratch_set_entry(&partition->behaviours, behaviour)->value; /* class + 1 */
        if (*heir == 0) {
            bool splits = partition->has_heir[class] && !must_stop(partition);
            *heir = (splits ? partition->class_count++ : (uint32_t) class) + 1;
            partition->has_heir[class] = true;
        }
        partition->pending[i] = (int32_t)*heir - 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        int32_t *class = &partition->classes[states[i]];
        partition->has_heir[*class] = false;
        partition->sizes[*class]--;
        *class = partition->pending[i];
        partition->sizes[*class]++;
    }
}

static void split_layers(Partition *partition, View view)
{
    uint32_t count = partition->layer_count;
    for (uint32_t i = 0; i < count && !must_stop(partition); i++)
        split_layer(partition, partition->shrinking.refinement == REFINE_LOW ? i : count - 1 - i,
                    view);
}

static void refine(Partition *partition, View view)
{
    for (uint32_t before = 0; before < partition->class_count;) {
        before = partition->class_count;
        split_layers(partition, view);
    }
}

static void refine_towards_error(Partition *partition)
{
    const GArray *trials = partition->shrinking.trials;
    for (uint32_t i = 0; trials && i < trials->len; i++) {
        partition->outlooks = g_array_index(trials, Trial, i).outlooks;
        split_layers(partition, VIEW_OUTLOOK);
    }
    refine(partition, VIEW_PROGRESS);
}

/* A product numbers its states breadth first, so one pass finds their depths. */
static uint32_t *slacks_of(const Factor *factor, uint32_t *greatest)
{
    uint32_t *slacks = g_new(uint32_t, factor->state_count);
    for (uint32_t s = 0; s < factor->state_count; s++)
        slacks[s] = factor->is_initial[s] ? 0 : UNREACHABLE;
    for (uint32_t s = 0; s < factor->state_count; s++)
        FOR_EACH_ARC (arc, factor, s)
            slacks[arc->target] = MIN(slacks[arc->target], slacks[s] + 1);
    uint32_t shortest = factor_initial_distance(factor, factor->distances);
    for (uint32_t s = 0; s < factor->state_count; s++) {
        uint32_t length = slacks[s] + factor->distances[s];
        slacks[s] = length - MIN(length, shortest);
        if (factor->distances[s] != UNREACHABLE)
            *greatest = MAX(*greatest, slacks[s]);
    }
    return slacks;
}

static void refine_short_runs(Partition *partition)
{
    uint32_t greatest = 0;
    g_autofree uint32_t *slacks = slacks_of(partition->factor, &greatest);
    partition->slacks = slacks;
    for (; partition->horizon < greatest && !must_stop(partition);
         partition->horizon += 1 + partition->horizon / 2)
        refine_towards_error(partition);
    partition->slacks = NULL;
}

uint32_t shrink_to_bound(const Factor *factor, Shrinking shrinking, int32_t *classes, Meter *meter)
{
    uint32_t count = factor->state_count;
    g_autofree uint32_t *sizes = g_new0(uint32_t, count);
    g_autofree uint32_t *states = g_new(uint32_t, count);
    g_autofree bool *has_heir = g_new0(bool, count);
    g_autofree int32_t *pending = g_new(int32_t, count);
    Partition partition = {factor,
                           shrinking,
                           meter,
                           classes,
                           .sizes = sizes,
                           .states = states,
                           .has_heir = has_heir,
                           .pending = pending};
    form_layers(&partition);
    if (shrinking.favours_short_runs)
        refine_short_runs(&partition);
    refine_towards_error(&partition);
    refine(&partition, VIEW_ALL);
    g_free(partition.first_state);
    scratch_set_clear(&partition.arcs);
    scratch_set_clear(&partition.behaviours);
    return partition.class_count;
}
