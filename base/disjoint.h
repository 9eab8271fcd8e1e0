/* Disjoint sets of the numbers below some count, as an array that leads each towards its leader. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Each number in a set of its own. Free it with `g_free`. */
static inline uint32_t *disjoint_new(uint32_t count)
{
    uint32_t *leaders = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        leaders[i] = i;
    return leaders;
}

static inline uint32_t disjoint_find(uint32_t *leaders, uint32_t member)
{
    while (leaders[member] != member) {
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    return member;
}

/* The leader of `kept` leads the united set. */
static inline void disjoint_unite(uint32_t *leaders, uint32_t kept, uint32_t other)
{
    uint32_t leader = disjoint_find(leaders, kept);
    leaders[disjoint_find(leaders, other)] = leader;
}
