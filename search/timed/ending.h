/* Where a search over zones met the goal or a fault. */
#pragma once

#include "search/timed/zone_store.h"

/* All zero until then. */
typedef struct {
    bool is_reached;
    PathEnd end;
    uint32_t name; /* of the last node; NO_NODE if an initial invariant faults */
    Word *initial; /* in that case */
    Move *moves;   /* of a step that faults */
    uint32_t move_count;
} Ending;

/* Each does nothing if the ending is already reached. */
void ending_at_node(Ending *ending, uint32_t name, PathEnd end);
void ending_at_step(Ending *ending, uint32_t name, const Step *step);
void ending_at_start(Ending *ending, const Layout *layout, const Word *state);

/* NULL unless it is reached. */
Path *ending_path(const Ending *ending, const TimedRules *rules, ZoneStore *const *stores);

void ending_release(Ending *ending);
