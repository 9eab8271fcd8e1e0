#include "models/net/read/capacity.h"

static int compare_ends(const void *left, const void *right)
{
    const Load *a = left;
    const Load *b = right;
    return a->place != b->place ? (int)a->place - (int)b->place
                                : (int)a->transition - (int)b->transition;
}

static void enforce(Net *net, Load load, int64_t gain)
{
    net_add_arc(net, ARC_INHIBITOR, load.place, load.transition,
                (int32_t)MAX(1, load.capacity - gain + 1));
    if (gain > load.capacity) { /* not even an empty place will do */
        net_add_arc(net, ARC_INPUT, load.place, load.transition, 1);
        net_add_arc(net, ARC_OUTPUT, load.place, load.transition, 1);
    }
}

void capacities_enforce(Net *net, GArray *loads)
{
    g_array_sort(loads, compare_ends);
    const Load *all = (const Load *)loads->data;
    for (uint32_t first = 0, end = 0; first < loads->len; first = end) {
        int64_t gain = 0;
        while (end < loads->len && compare_ends(&all[first], &all[end]) == 0)
            gain += all[end++].gain;
        if (gain > 0)
            enforce(net, all[first], gain);
    }
}
