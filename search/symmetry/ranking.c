#include "search/symmetry/ranking.h"

#include "base/hash.h"

enum {
    PRICE_OF_COMPARISON = 4,
    PRICE_OF_SUMMAND = 2,
};

static inline const uint32_t *view_of(const Rung *rung, uint32_t candidate)
{
    return rung->views + (size_t)candidate * rung->view_size;
}

/* A number for the values at some points that does not depend on their order. */
static inline int64_t summarise(const Content *contents, const uint32_t *points, uint32_t count)
{
    if (count == 1)
        return contents[points[0]].value;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += hash_word((uint32_t)contents[points[i]].value);
    return (int64_t)sum;
}

/* Keeps those with the least summary or those with the greatest, whichever are fewer. So any orbit
 * that tells them apart at least halves them. */
static uint32_t keep_rarer_extreme(Contender *contenders, uint32_t count)
{
    int64_t least = INT64_MAX;
    int64_t greatest = INT64_MIN;
    for (uint32_t i = 0; i < count; i++) {
        least = MIN(least, contenders[i].summary);
        greatest = MAX(greatest, contenders[i].summary);
    }
    if (least == greatest)
        return count;
    int32_t balance = 0;
    for (uint32_t i = 0; i < count; i++)
        balance += (contenders[i].summary == greatest) - (contenders[i].summary == least);
    int64_t chosen = balance > 0 ? least : greatest;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        contenders[kept] = contenders[i];
        kept += contenders[i].summary == chosen;
    }
    return kept;
}

uint32_t rank_best(const Rung *rung, const Content *contents, Contender *contenders, uint64_t *work)
{
    uint32_t count = rung->candidate_count;
    for (uint32_t c = 0; c < count; c++)
        contenders[c].candidate = c;
    const uint32_t *end = rung->orbit_ends;
    for (uint32_t first = 0; count > 1 && first < rung->view_size; first = *end++) {
        for (uint32_t i = 0; i < count; i++)
            contenders[i].summary =
                summarise(contents, view_of(rung, contenders[i].candidate) + first, *end - first);
        *work += PRICE_OF_COMPARISON + (uint64_t)PRICE_OF_SUMMAND * count * (*end - first + 1);
        count = keep_rarer_extreme(contenders, count);
    }
    return count;
}

bool rank_is_before(const Rung *rung, const Content *contents, uint32_t candidate, uint32_t rival,
                    uint64_t *work)
{
    const uint32_t *own = view_of(rung, candidate);
    const uint32_t *other = view_of(rung, rival);
    uint32_t first = 0;
    while (first < rung->single_count && contents[own[first]].value == contents[other[first]].value)
        first++;
    *work += PRICE_OF_COMPARISON + first;
    for (const uint32_t *end = rung->orbit_ends + first; first < rung->view_size; first = *end++) {
        int64_t left = summarise(contents, own + first, *end - first);
        int64_t right = summarise(contents, other + first, *end - first);
        *work += (uint64_t)PRICE_OF_SUMMAND * (*end - first + 1);
        if (left != right)
            return left > right;
    }
    return false;
}
