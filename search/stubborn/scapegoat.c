#include "search/stubborn/scapegoat.h"

enum {
    PRICE_OF_SUSPECT = 5,

    /* A long guard is searched for so many scapegoats, starting with the last one chosen. */
    MOST_SUSPECTS = 8,
};

#define NO_SCAPEGOAT UINT64_MAX

typedef struct {
    List cures;
    uint64_t cost;
} Scapegoat;

static uint64_t cost_of(const Probe *probe, Covered covered, Trend trend)
{
    return covered.marks[trend] == covered.stamp ? 0 : probe->costs[trend];
}

static void suspect_thresholds(Probe *probe, uint32_t edge, Covered covered, Scapegoat *best)
{
    const Requirements *needs = &probe->dependence->footprints.requirements[edge];
    uint32_t count = needs->threshold_count;
    uint32_t at = count > MOST_SUSPECTS ? probe->last_blamed[edge] : 0;
    uint32_t tried = 0;
    for (uint32_t suspects = 0; tried < count && suspects < MOST_SUSPECTS && best->cost > 0;
         tried++, at = at + 1 < count ? at + 1 : 0) {
        const Threshold *threshold = &needs->thresholds[at];
        if (!probe_misses(probe, *threshold))
            continue;
        suspects++;
        uint64_t cost = cost_of(probe, covered, threshold->cure);
        if (cost < best->cost) {
            *best = (Scapegoat){{&threshold->cure, 1}, cost};
            probe->last_blamed[edge] = at;
        }
    }
    probe->work += (uint64_t)PRICE_OF_SUSPECT * tried;
}

static void suspect_premise(Probe *probe, const Premise *premise, Covered covered, Scapegoat *best)
{
    uint64_t cost = 0;
    FOR_EACH_ITEM (cure, premise->cures)
        cost += cost_of(probe, covered, cure);
    probe->work += (uint64_t)PRICE_OF_SUSPECT * premise->cures.count;
    if (cost < best->cost && probe_refutes(probe, premise))
        *best = (Scapegoat){premise->cures, cost};
}

bool scapegoat_choose(Probe *probe, uint32_t edge, Covered covered, List *cures)
{
    const EdgeFacts *facts = &probe->dependence->edges[edge];
    const Requirements *needs = &probe->dependence->footprints.requirements[edge];
    Scapegoat best = {{&facts->departure, 1}, NO_SCAPEGOAT};
    if (!probe_is_present(probe, facts))
        best.cost = cost_of(probe, covered, facts->departure);
    suspect_thresholds(probe, edge, covered, &best);
    for (uint32_t i = 0; i < needs->premise_count && best.cost > 0; i++)
        suspect_premise(probe, &needs->premises[i], covered, &best);
    *cures = best.cures;
    return best.cost != NO_SCAPEGOAT;
}
