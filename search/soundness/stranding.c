#include "search/soundness/stranding.h"

enum {
    ARC_WORK = 3,
};

struct Stranding {
    const Net *net;
    uint64_t round;
    uint64_t *blamed; /* by place: the last round in which it had to stay short of tokens */
    GArray *pending;  /* those places whose producers are still to check */
};

Stranding *stranding_new(const Net *net)
{
    Stranding *stranding = g_new(Stranding, 1);
    *stranding = (Stranding){net, 0, g_new0(uint64_t, net->place_count), nodes_new()};
    return stranding;
}

void stranding_free(Stranding *stranding)
{
    g_free(stranding->blamed);
    g_array_unref(stranding->pending);
    g_free(stranding);
}

/* Blames the first input that lacks tokens. False if there is none. */
static bool blame(Stranding *stranding, const int32_t *marking, uint32_t transition, Meter *meter)
{
    FOR_EACH_NET_ARC (arc, stranding->net->transitions[transition].inputs) {
        meter->work += ARC_WORK;
        if (marking[arc->node] >= arc->weight)
            continue;
        if (stranding->blamed[arc->node] != stranding->round)
            g_array_append_val(stranding->pending, arc->node);
        stranding->blamed[arc->node] = stranding->round;
        return true;
    }
    return false;
}

static bool are_all_dead(Stranding *stranding, const int32_t *marking, NetArcs transitions,
                         Meter *meter)
{
    GArray *pending = g_array_set_size(stranding->pending, 0);
    stranding->round++;
    for (uint32_t next = 0;; next++) {
        FOR_EACH_NET_ARC (arc, transitions)
            if (!blame(stranding, marking, arc->node, meter))
                return false;
        if (next == pending->len)
            return true;
        transitions = stranding->net->places[g_array_index(pending, uint32_t, next)].producers;
    }
}

bool stranding_follows(Stranding *stranding, const int32_t *marking, uint32_t fired, Meter *meter)
{
    FOR_EACH_NET_ARC (arc, stranding->net->transitions[fired].outputs) {
        NetArcs consumers = stranding->net->places[arc->node].consumers;
        if (!meter_count(meter, 0, 0))
            break;
        if (consumers.count > 0 && are_all_dead(stranding, marking, consumers, meter))
            return true;
    }
    return false;
}
