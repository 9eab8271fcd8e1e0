/* A place/transition net with weighted and inhibitor arcs. Its maker adds the parts and calls
 * `net_finish`; after that only the bounds of its places may change, until it is lowered. */
#pragma once

#include "models/network.h"

enum {
    MAX_TOKENS = (1 << 30) - 1, /* on a place, and the greatest weight, so no step can wrap */
};

typedef enum {
    ARC_INPUT,     /* the transition needs and takes this many tokens */
    ARC_OUTPUT,    /* it gives this many */
    ARC_INHIBITOR, /* this many or more disable it */
} ArcKind;

/* Seen from one end: `node` is the other. */
typedef struct {
    uint32_t node;
    int32_t weight;
} NetArc;

/* In order of `node`, each node once, and no weight 0. */
typedef struct {
    const NetArc *arcs;
    uint32_t count;
} NetArcs;

/* NOLINTBEGIN(bugprone-macro-parentheses): `arc` is being declared */
#define FOR_EACH_NET_ARC(arc, list)                                                                \
    for (const NetArc *arc = (list).arcs, *arc##_end = arc ? arc + (list).count : NULL;            \
         arc != arc##_end; arc++)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct {
    const char *name; /* unique among the places */
    int32_t initial;
    int32_t bound; /* no reachable marking has more; MAX_TOKENS says that none is known */
    NetArcs consumers, producers, inhibited;
    NetArcs effects; /* what each transition gives less what it takes */
} NetPlace;

typedef struct {
    const char *name; /* unique among the transitions */
    Position position;
    NetArcs inputs, outputs, inhibitors;
    NetArcs effects;
} NetTransition;

struct Net {
    Arena *arena; /* owns the arcs, and may own the names */
    NetPlace *places;
    NetTransition *transitions;
    uint32_t place_count, transition_count;
    bool has_inhibitors;
    bool has_weights;                    /* some input or output weighs more than 1 */
    const struct Invariants *invariants; /* NULL until it is lowered; see invariants.h */
    const struct NetDrawing *drawing;    /* or NULL; see drawing.h */
    struct NetDraft *draft;
};

Net *net_new(void);
void net_free(Net *net);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Net, net_free)

/* Each returns the number of the new node. The name must outlive the net. */
uint32_t net_add_place(Net *net, const char *name, int32_t initial);
uint32_t net_add_transition(Net *net, const char *name, Position position);

/* Parallel inputs or outputs add up, and of parallel inhibitors the lightest counts. An input or
 * output of weight 0 is no arc; an inhibitor weighs at least 1. */
void net_add_arc(Net *net, ArcKind kind, uint32_t place, uint32_t transition, int32_t weight);

/* False if parallel arcs weigh more than MAX_TOKENS together; the net can then only be freed. */
bool net_finish(Net *net);

/* The weight of the arc to `node`, or 0. */
int32_t arcs_weight(NetArcs arcs, uint32_t node);

/* A marking is the tokens by place, and so the first cells of a state of the lowered net. */
bool transition_is_enabled(const NetTransition *transition, const int32_t *marking);
void transition_fire(const NetTransition *transition, int32_t *marking);
