/* A coupling says how a neighbour follows each group of a factor, on sets of the neighbour's
 * states. With it, their product can be searched a set at a time, and need not be built. */
#pragma once

#include "abstraction/factor.h"
#include "base/arena.h"

/* A set of a neighbour's states. If it has more than fit, states of like distance share a place,
 * which is as good as any shrinking for a trial. */
typedef uint64_t Places;

enum {
    MAX_PLACES = 64,
};

typedef enum {
    FORWARD,
    BACKWARD,
} Direction;

/* A relation on places. */
typedef struct {
    Places staying;   /* those that it relates to themselves */
    Places moving[2]; /* by Direction: those that it relates to others */
    Places *others;   /* by Direction, then by place; NULL until some place moves */
} Link;

typedef struct {
    uint32_t place_count;
    Places initial;
    uint32_t distances[MAX_PLACES];

    /* By group of the factor. A link of blockers has only those that no third factor mentions. */
    Link *links;
    Link *own; /* by LabelKind: the labels that the factor does not mention */
    bool sees_whole_goal;
    Arena *arena;
} Coupling;

/* `factor` is not enrolled, and `neighbour` is. */
Coupling coupling_of(const Factor *factor, const Factor *neighbour, Labels *labels);
void coupling_clear(Coupling *coupling);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Coupling, coupling_clear)

#define FOR_EACH_PLACE(place, places)                                                              \
    for (Places place##_rest = (places), place = 0;                                                \
         place##_rest && ((place) = (Places)__builtin_ctzll(place##_rest), true);                  \
         place##_rest &= place##_rest - 1)

static inline Places link_follow(const Coupling *coupling, const Link *link, Direction direction,
                                 Places from)
{
    Places to = from & link->staying;
    FOR_EACH_PLACE (place, from & link->moving[direction])
        to |= link->others[(size_t)direction * coupling->place_count + place];
    return to;
}
