#include "models/net/net.h"

typedef struct {
    uint32_t place, transition;
    int32_t weight;
} Entry;

enum {
    ARC_EFFECT = ARC_INHIBITOR + 1,
    MATRIX_COUNT,
};

struct NetDraft {
    GArray *places, *transitions;
    GArray *entries[MATRIX_COUNT]; /* by kind */
};

Net *net_new(void)
{
    Net *net = g_new0(Net, 1);
    net->arena = arena_new();
    net->draft = ARENA_NEW(net->arena, struct NetDraft, 1);
    net->draft->places = g_array_new(FALSE, FALSE, sizeof(NetPlace));
    net->draft->transitions = g_array_new(FALSE, FALSE, sizeof(NetTransition));
    for (int kind = 0; kind < MATRIX_COUNT; kind++)
        net->draft->entries[kind] = g_array_new(FALSE, FALSE, sizeof(Entry));
    return net;
}

void net_free(Net *net)
{
    for (int kind = 0; kind < MATRIX_COUNT; kind++)
        g_clear_pointer(&net->draft->entries[kind], g_array_unref);
    g_array_unref(net->draft->places);
    g_array_unref(net->draft->transitions);
    arena_free(net->arena);
    g_free(net);
}

uint32_t net_add_place(Net *net, const char *name, int32_t initial)
{
    NetPlace place = {name, initial, .bound = MAX_TOKENS};
    net->places = (NetPlace *)g_array_append_val(net->draft->places, place)->data;
    return net->place_count++;
}

uint32_t net_add_transition(Net *net, const char *name, Position position)
{
    NetTransition transition = {name, .position = position};
    net->transitions =
        (NetTransition *)g_array_append_val(net->draft->transitions, transition)->data;
    return net->transition_count++;
}

void net_add_arc(Net *net, ArcKind kind, uint32_t place, uint32_t transition, int32_t weight)
{
    Entry entry = {place, transition, weight};
    g_array_append_val(net->draft->entries[kind], entry);
    net->has_inhibitors |= kind == ARC_INHIBITOR;
}

static NetArcs *place_arcs(NetPlace *place, int kind)
{
    NetArcs *lists[] = {&place->consumers, &place->producers, &place->inhibited, &place->effects};
    return lists[kind];
}

static NetArcs *transition_arcs(NetTransition *transition, int kind)
{
    NetArcs *lists[] = {&transition->inputs, &transition->outputs, &transition->inhibitors,
                        &transition->effects};
    return lists[kind];
}

/* A stable counting sort by one of the two nodes. */
static void sort_entries(GArray *entries, uint32_t node_count, bool by_place)
{
    g_autofree Entry *unsorted = g_memdup2(entries->data, entries->len * sizeof(Entry));
    g_autofree uint32_t *starts = g_new0(uint32_t, (size_t)node_count + 1);
    for (uint32_t i = 0; i < entries->len; i++)
        starts[(by_place ? unsorted[i].place : unsorted[i].transition) + 1]++;
    for (uint32_t n = 0; n < node_count; n++)
        starts[n + 1] += starts[n];
    for (uint32_t i = 0; i < entries->len; i++)
        g_array_index(entries, Entry,
                      starts[by_place ? unsorted[i].place : unsorted[i].transition]++) =
            unsorted[i];
}

static bool merge_parallel_entries(GArray *entries, int kind)
{
    Entry *all = (Entry *)entries->data;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < entries->len;) {
        Entry merged = all[i++];
        for (; i < entries->len && all[i].place == merged.place &&
               all[i].transition == merged.transition;
             i++) {
            merged.weight = kind == ARC_INHIBITOR ? MIN(merged.weight, all[i].weight)
                                                  : merged.weight + all[i].weight;
            if (merged.weight > MAX_TOKENS)
                return false;
        }
        if (merged.weight != 0)
            all[kept++] = merged;
    }
    g_array_set_size(entries, kept);
    return true;
}

/* Gives each node its run of the entries, which are sorted by that side. */
static void hand_out(Net *net, int kind, bool by_place)
{
    const GArray *entries = net->draft->entries[kind];
    NetArc *arcs = ARENA_NEW(net->arena, NetArc, entries->len);
    for (uint32_t i = 0; i < entries->len; i++) {
        Entry entry = g_array_index(entries, Entry, i);
        NetArcs *list = by_place ? place_arcs(&net->places[entry.place], kind)
                                 : transition_arcs(&net->transitions[entry.transition], kind);
        arcs[i] = (NetArc){by_place ? entry.transition : entry.place, entry.weight};
        if (list->count++ == 0)
            list->arcs = &arcs[i];
    }
}

static void add_effects(Net *net, int kind)
{
    const GArray *entries = net->draft->entries[kind];
    for (uint32_t i = 0; i < entries->len; i++) {
        Entry effect = g_array_index(entries, Entry, i);
        net->has_weights |= effect.weight > 1;
        effect.weight = kind == ARC_INPUT ? -effect.weight : effect.weight;
        g_array_append_val(net->draft->entries[ARC_EFFECT], effect);
    }
}

bool net_finish(Net *net)
{
    for (int kind = 0; kind < MATRIX_COUNT; kind++) {
        GArray *entries = net->draft->entries[kind];
        sort_entries(entries, net->place_count, true);
        sort_entries(entries, net->transition_count, false);
        if (!merge_parallel_entries(entries, kind))
            return false;
        hand_out(net, kind, false);
        sort_entries(entries, net->place_count, true);
        hand_out(net, kind, true);
        if (kind == ARC_INPUT || kind == ARC_OUTPUT)
            add_effects(net, kind);
        g_clear_pointer(&net->draft->entries[kind], g_array_unref);
    }
    return true;
}

int32_t arcs_weight(NetArcs arcs, uint32_t node)
{
    uint32_t low = 0;
    for (uint32_t high = arcs.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (arcs.arcs[middle].node < node)
            low = middle + 1;
        else
            high = middle;
    }
    return low < arcs.count && arcs.arcs[low].node == node ? arcs.arcs[low].weight : 0;
}

bool transition_is_enabled(const NetTransition *transition, const int32_t *marking)
{
    FOR_EACH_NET_ARC (arc, transition->inputs)
        if (marking[arc->node] < arc->weight)
            return false;
    FOR_EACH_NET_ARC (arc, transition->inhibitors)
        if (marking[arc->node] >= arc->weight)
            return false;
    return true;
}

void transition_fire(const NetTransition *transition, int32_t *marking)
{
    FOR_EACH_NET_ARC (arc, transition->effects)
        marking[arc->node] += arc->weight;
}
