/* What a net's file says beside its behaviour: names for people, places on the page, and the
 * marking that a process should end in. A net has it as `drawing` if it was read from PNML. */
#pragma once

#include "models/net/net.h"

typedef struct {
    const char *label; /* as the author named it, or NULL; several nodes may have the same */
    const char *title; /* the label, followed by the id if that is needed to tell nodes apart */
    Spot centre;
    uint32_t page;  /* each page has coordinates of its own */
    bool is_silent; /* a transition that stands for no activity */
} NodeDrawing;

/* Only an arc with bends has one. */
typedef struct {
    ArcKind kind;
    uint32_t place, transition;
    uint32_t nail_count;
    const Spot *nails; /* from source to target, without the ends */
} ArcDrawing;

typedef struct NetDrawing {
    const NodeDrawing *places, *transitions;
    const ArcDrawing *arcs;
    uint32_t arc_count, page_count;
    const int32_t *final_marking; /* by place, or NULL */
} NetDrawing;

/* What to call a node when speaking to people. */
static inline const char *place_title(const Net *net, uint32_t place)
{
    return net->drawing ? net->drawing->places[place].title : net->places[place].name;
}

static inline const char *transition_title(const Net *net, uint32_t transition)
{
    return net->drawing ? net->drawing->transitions[transition].title
                        : net->transitions[transition].name;
}
