#include "abstraction/neighbours.h"

enum {
    /* Only this many of a label's newest holders are considered, which keeps the cost linear. */
    MAX_HOLDERS = 64,
    END = -1,
};

/* A factor that mentions a label, in that label's list. */
typedef struct {
    uint32_t number, rank;
    int32_t next;
} Holder;

struct Neighbours {
    const Labels *labels;
    GArray *holders;
    int32_t *first_holder;  /* by label */
    const Factor **factors; /* by number; NULL once it has left */
    uint32_t *places;       /* by number: from 1, in the array that is being made; 0 at rest */
};

Neighbours *neighbours_new(const Labels *labels, uint32_t capacity)
{
    Neighbours *neighbours = g_new(Neighbours, 1);
    *neighbours = (Neighbours){labels, g_array_new(FALSE, FALSE, sizeof(Holder)),
                               g_new(int32_t, labels->all->len), g_new0(const Factor *, capacity),
                               g_new0(uint32_t, capacity)};
    for (uint32_t l = 0; l < labels->all->len; l++)
        neighbours->first_holder[l] = END;
    return neighbours;
}

void neighbours_free(Neighbours *neighbours)
{
    g_array_unref(neighbours->holders);
    g_free(neighbours->first_holder);
    g_free(neighbours->factors);
    g_free(neighbours->places);
    g_free(neighbours);
}

/* The rank and weight of each group. A state shares its weight among its ways to the error, and an
 * error state among the blockers that could take it away. */
static Neighbour *appraise_groups(const Factor *factor)
{
    Neighbour *groups = g_new(Neighbour, factor->group_count + 1);
    const uint32_t *distances = factor->distances;
    for (uint32_t g = 0; g < factor->group_count; g++)
        groups[g] = (Neighbour){.rank = UNREACHABLE};
    for (uint32_t s = 0; s < factor->state_count; s++) {
        uint32_t ways = 0;
        FOR_EACH_ARC (arc, factor, s) {
            groups[arc->group].rank = MIN(groups[arc->group].rank, distances[arc->target]);
            ways +=
                arc_progresses(factor, s, arc) || factor->groups[arc->group].kind == LABEL_BLOCKER;
        }
        double share = 1.0 / MAX(ways, 1) / factor->state_count;
        FOR_EACH_ARC (arc, factor, s)
            if (arc_progresses(factor, s, arc) || factor->groups[arc->group].kind == LABEL_BLOCKER)
                groups[arc->group].weight += share;
    }
    return groups;
}

void neighbours_enter(Neighbours *neighbours, uint32_t number, const Factor *factor)
{
    g_autofree Neighbour *groups = appraise_groups(factor);
    neighbours->factors[number] = factor;
    for (uint32_t g = 0; g < factor->group_count; g++) {
        const Group *group = &factor->groups[g];
        for (uint32_t i = 0; group->kind != LABEL_GOAL && i < group->label_count; i++) {
            uint32_t label = group_labels(factor, group)[i];
            if (labels_at(neighbours->labels, label)->is_retired)
                continue;
            Holder holder = {number, groups[g].rank, neighbours->first_holder[label]};
            neighbours->first_holder[label] = (int32_t)neighbours->holders->len;
            g_array_append_val(neighbours->holders, holder);
        }
    }
}

void neighbours_leave(Neighbours *neighbours, uint32_t number)
{
    neighbours->factors[number] = NULL;
}

static void meet_holders(Neighbours *neighbours, uint32_t label, Neighbour own, GArray *found)
{
    int32_t *link = &neighbours->first_holder[label];
    for (int seen = 0; *link != END && seen < MAX_HOLDERS;) {
        Holder *holder = &g_array_index(neighbours->holders, Holder, *link);
        if (!neighbours->factors[holder->number]) {
            *link = holder->next;
            continue;
        }
        uint32_t *place = &neighbours->places[holder->number];
        if (*place == 0)
            *place = g_array_append_val(found, ((Neighbour){neighbours->factors[holder->number],
                                                            holder->number, UNREACHABLE, 0}))
                         ->len;
        Neighbour *neighbour = &g_array_index(found, Neighbour, *place - 1);
        neighbour->rank = MIN(neighbour->rank, MAX(own.rank, holder->rank));
        neighbour->weight += own.weight;
        link = &holder->next;
        seen++;
    }
}

static int compare_weights(const void *left, const void *right)
{
    double a = ((const Neighbour *)left)->weight;
    double b = ((const Neighbour *)right)->weight;
    return (a < b) - (a > b);
}

GArray *neighbours_of(Neighbours *neighbours, const Factor *factor)
{
    g_autofree Neighbour *groups = appraise_groups(factor);
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Neighbour));
    for (uint32_t g = 0; g < factor->group_count; g++) {
        groups[g].weight /= factor->groups[g].label_count;
        for (uint32_t i = 0; i < factor->groups[g].label_count; i++) {
            uint32_t label = group_labels(factor, &factor->groups[g])[i];
            if (!labels_at(neighbours->labels, label)->is_retired)
                meet_holders(neighbours, label, groups[g], found);
        }
    }
    for (uint32_t i = found->len; i-- > 0;) {
        neighbours->places[g_array_index(found, Neighbour, i).number] = 0;
        if (g_array_index(found, Neighbour, i).factor == factor)
            g_array_remove_index(found, i);
    }
    g_array_sort(found, compare_weights);
    return found;
}
