/* The graph of the markings of a small net, by brute force, and what can be read off it. */
#pragma once

#include "models/net/net.h"

enum {
    MOST_MARKINGS = 128,
};

typedef unsigned __int128 MarkingSet;

typedef struct {
    const Net *net;
    int32_t *tokens; /* by marking and place; the first marking is the initial one */
    uint32_t count;
    MarkingSet successors[MOST_MARKINGS]; /* a dead marking is its own */
    MarkingSet *enabling;                 /* by transition */
    bool is_complete;                     /* or else there are too many */
    bool has_covering; /* some marking has more than the one it was first reached through */
} Markings;

Markings markings_explore(const Net *net);
void markings_clear(Markings *markings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Markings, markings_clear)

bool markings_are_live(const Markings *markings);
int32_t markings_most_tokens(const Markings *markings, uint32_t place);

/* Hashes of what an observer of two places sees, if it cannot count steps. Nets that agree on every
 * formula of LTL, or of CTL, without X have the same one. */
uint64_t markings_linear_view(const Markings *markings, const uint32_t places[2]);
uint64_t markings_branching_view(const Markings *markings, const uint32_t places[2]);
