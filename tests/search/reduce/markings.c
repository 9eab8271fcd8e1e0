#include "tests/search/reduce/markings.h"

#include "base/hash.h"

enum {
    DEPTH = 4, /* of the changes that a view takes in */
};

#define ONLY(marking) ((MarkingSet)1 << (marking))

static int32_t *tokens_of(const Markings *markings, uint32_t marking)
{
    return markings->tokens + (size_t)marking * markings->net->place_count;
}

static bool covers(const Markings *markings, uint32_t marking, uint32_t other)
{
    for (uint32_t p = 0; p < markings->net->place_count; p++)
        if (tokens_of(markings, marking)[p] < tokens_of(markings, other)[p])
            return false;
    return true;
}

/* The number of the marking that has been written after the last one. */
static uint32_t visit(Markings *markings, uint32_t parent, uint32_t *parents)
{
    uint32_t fresh = markings->count;
    for (uint32_t m = 0; m < fresh; m++)
        if (covers(markings, m, fresh) && covers(markings, fresh, m))
            return m;
    parents[fresh] = parent;
    for (uint32_t m = fresh; m > 0; m = parents[m])
        markings->has_covering |= covers(markings, fresh, parents[m]);
    return markings->count++;
}

Markings markings_explore(const Net *net)
{
    Markings markings = {net, g_new(int32_t, (size_t)MOST_MARKINGS * net->place_count + 1), 1,
                         .enabling = g_new0(MarkingSet, net->transition_count)};
    uint32_t parents[MOST_MARKINGS];
    for (uint32_t p = 0; p < net->place_count; p++)
        markings.tokens[p] = net->places[p].initial;
    for (uint32_t m = 0; m < markings.count; m++) {
        for (uint32_t t = 0; t < net->transition_count; t++) {
            if (!transition_is_enabled(&net->transitions[t], tokens_of(&markings, m)))
                continue;
            if (markings.count == MOST_MARKINGS)
                return markings;
            int32_t *next = tokens_of(&markings, markings.count);
            memcpy(next, tokens_of(&markings, m), net->place_count * sizeof(int32_t));
            transition_fire(&net->transitions[t], next);
            markings.successors[m] |= ONLY(visit(&markings, m, parents));
            markings.enabling[t] |= ONLY(m);
        }
        if (!markings.successors[m])
            markings.successors[m] = ONLY(m);
    }
    markings.is_complete = true;
    return markings;
}

void markings_clear(Markings *markings)
{
    g_free(markings->tokens);
    g_free(markings->enabling);
}

static MarkingSet after_step(const Markings *markings, MarkingSet set)
{
    MarkingSet after = 0;
    for (uint32_t m = 0; m < markings->count; m++)
        after |= set & ONLY(m) ? markings->successors[m] : 0;
    return after;
}

static MarkingSet reach_within(const Markings *markings, MarkingSet set, MarkingSet within)
{
    for (MarkingSet fresh = set; fresh; set |= fresh)
        fresh = after_step(markings, fresh) & within & ~set;
    return set;
}

bool markings_are_live(const Markings *markings)
{
    for (uint32_t m = 0; m < markings->count; m++) {
        MarkingSet future = reach_within(markings, ONLY(m), ~(MarkingSet)0);
        for (uint32_t t = 0; t < markings->net->transition_count; t++)
            if (!(future & markings->enabling[t]))
                return false;
    }
    return true;
}

int32_t markings_most_tokens(const Markings *markings, uint32_t place)
{
    int32_t most = 0;
    for (uint32_t m = 0; m < markings->count; m++)
        most = MAX(most, tokens_of(markings, m)[place]);
    return most;
}

static bool has_cycle(const Markings *markings, MarkingSet set)
{
    for (MarkingSet before = 0; set != before; set &= after_step(markings, set))
        before = set;
    return set != 0;
}

/* Those that have the colour of the first in `set`. */
static MarkingSet alike(const Markings *markings, const uint64_t *colours, MarkingSet set,
                        uint64_t *colour)
{
    uint32_t first = 0;
    while (!(set & ONLY(first)))
        first++;
    *colour = colours[first];
    MarkingSet same = 0;
    for (uint32_t m = 0; m < markings->count; m++)
        same |= colours[m] == *colour ? ONLY(m) : 0;
    return same;
}

/* Hashes the sequences of at most `depth` changes of colour from `set`, which has one colour, and
 * whether each can be the last. */
static uint64_t view(const Markings *markings, const uint64_t *colours, MarkingSet set, int depth)
{
    uint64_t colour;
    MarkingSet same = alike(markings, colours, set, &colour);
    if (depth == 0)
        return colour;
    set = reach_within(markings, set, same);
    uint64_t hash = hash_word(colour + has_cycle(markings, set));
    for (MarkingSet exits = after_step(markings, set) & ~same; exits; exits &= ~same) {
        same = alike(markings, colours, exits, &colour);
        hash += hash_word(~view(markings, colours, exits & same, depth - 1));
    }
    return hash;
}

static void paint(const Markings *markings, const uint32_t places[2], uint64_t *colours)
{
    for (uint32_t m = 0; m < markings->count; m++)
        colours[m] = hash_word((uint64_t)tokens_of(markings, m)[places[0]] << 32 |
                               (uint64_t)tokens_of(markings, m)[places[1]]);
}

uint64_t markings_linear_view(const Markings *markings, const uint32_t places[2])
{
    uint64_t colours[MOST_MARKINGS] = {0};
    paint(markings, places, colours);
    return view(markings, colours, ONLY(0), DEPTH);
}

uint64_t markings_branching_view(const Markings *markings, const uint32_t places[2])
{
    uint64_t colours[DEPTH + 1][MOST_MARKINGS] = {0};
    paint(markings, places, colours[0]);
    for (int depth = 0; depth < DEPTH; depth++)
        for (uint32_t m = 0; m < markings->count; m++)
            colours[depth + 1][m] = view(markings, colours[depth], ONLY(m), 1);
    return colours[DEPTH][0];
}
