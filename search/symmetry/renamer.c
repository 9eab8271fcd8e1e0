#include "search/symmetry/renamer.h"

#include "base/disjoint.h"
#include "search/symmetry/inside.h"
#include "search/symmetry/ranking.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PRICE_OF_STATE = 20,
    PRICE_OF_LEAP = 10,
    POINTS_PER_UNIT = 4, /* of work, in copying */
};

/* A leap that was taken: that of this candidate. */
typedef struct {
    const Rung *rung;
    uint32_t candidate;
} Leap;

struct Renamer {
    const Symmetry *symmetry;
    Sheet sheet;
    Content *contents, *spare; /* by point */
    Contender *contenders;
    GArray *leaps; /* of Leap: the first `leap_count` are the last renaming */
    uint32_t leap_count;
    uint32_t *originals; /* by edge: what it is on the path; NULL until there is one */
    uint64_t work;
};

Renamer *renamer_new(const Symmetry *symmetry, const Network *network, const Layout *layout,
                     const Expr *goal)
{
    if (!symmetry_applies(symmetry, network, goal))
        return NULL;
    uint32_t count = action_point_count(symmetry->action);
    Renamer *renamer = g_new(Renamer, 1);
    *renamer = (Renamer){symmetry,
                         sheet_make(symmetry->action, layout),
                         g_new(Content, count),
                         g_new(Content, count),
                         g_new(Contender, symmetry->chain.most_candidates),
                         .leaps = g_array_new(FALSE, FALSE, sizeof(Leap))};
    return renamer;
}

void renamer_free(Renamer *renamer)
{
    sheet_release(&renamer->sheet);
    g_free(renamer->contents);
    g_free(renamer->spare);
    g_free(renamer->contenders);
    g_array_unref(renamer->leaps);
    g_free(renamer->originals);
    g_free(renamer);
}

static void load(Renamer *renamer, const Word *state, const int32_t *ages)
{
    const Action *action = renamer->symmetry->action;
    uint32_t count = action_point_count(action);
    renamer->work += PRICE_OF_STATE + sheet_read(&renamer->sheet, state) + count / POINTS_PER_UNIT +
                     action->clock_count;
    memcpy(renamer->contents, renamer->sheet.contents, count * sizeof(Content));
    for (uint32_t point = action_first_clock(action); point < count; point++)
        renamer->contents[point].value = ages[renamer->contents[point].clock];
}

/* Each point takes what its image holds. Gives the candidate that it lands on. */
static uint32_t leap(Renamer *renamer, const Rung *rung, uint32_t candidate)
{
    Permutation permutation = rung->candidates[candidate].leap;
    Content *contents = renamer->contents;
    Content *spare = renamer->spare;
    for (uint32_t i = 0; i < permutation.count; i++)
        spare[i] = contents[permutation.mappings[i].image];
    for (uint32_t i = 0; i < permutation.count; i++)
        contents[permutation.mappings[i].point] = spare[i];
    if (renamer->leap_count == renamer->leaps->len)
        g_array_set_size(renamer->leaps, renamer->leap_count + 1);
    g_array_index(renamer->leaps, Leap, renamer->leap_count++) = (Leap){rung, candidate};
    renamer->work += PRICE_OF_LEAP + 2 * (uint64_t)permutation.count;
    return rung->candidates[candidate].landing;
}

static void choose_best(Renamer *renamer, const Rung *rung)
{
    rank_best(rung, renamer->contents, renamer->contenders, &renamer->work);
    for (uint32_t best = renamer->contenders[0].candidate; best != 0;)
        best = leap(renamer, rung, best);
}

/* By insertion, for a step from a sorted state displaces few. */
static void sort_views(Renamer *renamer, const Rung *rung)
{
    for (uint32_t next = 1; next < rung->candidate_count; next++)
        for (uint32_t c = next;
             c > 0 && rank_is_before(rung, renamer->contents, c, c - 1, &renamer->work); c--)
            leap(renamer, rung, c);
}

bool renamer_rename(Renamer *renamer, Word *state, const int32_t *ages)
{
    const GArray *rungs = renamer->symmetry->chain.rungs;
    renamer->leap_count = 0;
    load(renamer, state, ages);
    for (uint32_t r = 0; r < rungs->len; r++) {
        const Rung *rung = &g_array_index(rungs, Rung, r);
        if (rung->is_sortable)
            sort_views(renamer, rung);
        else
            choose_best(renamer, rung);
    }
    bool fits = false;
    if (renamer->leap_count > 0)
        renamer->work += sheet_write(&renamer->sheet, renamer->contents, state, &fits);
    if (!fits)
        renamer->leap_count = 0;
    return fits;
}

/* The number of candidates, over the number that are as good as the one chosen. A sortable level
 * is one such level for each of its views. */
static double log_choices(const Renamer *renamer, const Rung *rung)
{
    uint64_t work = 0;
    if (!rung->is_sortable)
        return log((double)rung->candidate_count /
                   rank_best(rung, renamer->contents, renamer->contenders, &work));
    double logarithm = 0;
    for (uint32_t c = 1, ties = 1; c < rung->candidate_count; c++) {
        ties = rank_is_before(rung, renamer->contents, c - 1, c, &work) ? 1 : ties + 1;
        logarithm += log((double)(c + 1) / ties);
    }
    return logarithm;
}

double renamer_log_orbit_size(const Renamer *renamer)
{
    const GArray *rungs = renamer->symmetry->chain.rungs;
    double logarithm = 0;
    for (uint32_t r = 0; r < rungs->len; r++)
        logarithm += log_choices(renamer, &g_array_index(rungs, Rung, r));
    return logarithm;
}

void renamer_clock_sources(const Renamer *renamer, uint32_t *sources)
{
    const Action *action = renamer->symmetry->action;
    for (uint32_t i = 0; i < action->clock_count; i++)
        sources[action->clocks[i]] = renamer->contents[action_first_clock(action) + i].clock;
}

uint64_t renamer_work(const Renamer *renamer)
{
    return renamer->work;
}

static int compare_moves(const void *left, const void *right)
{
    uint32_t a = ((const Move *)left)->edge;
    uint32_t b = ((const Move *)right)->edge;
    return (a > b) - (a < b);
}

void renamer_append(Renamer *renamer, Path *path, const Move *moves, uint32_t count)
{
    if (!renamer) {
        path_append(path, moves, count);
        return;
    }
    const Network *network = renamer->symmetry->network;
    if (path_length(path) == 0) {
        g_free(renamer->originals);
        renamer->originals = disjoint_new(network->edge_count);
    }
    g_autofree Move *renamed = g_memdup2(moves, count * sizeof *moves);
    for (uint32_t i = 0; i < count; i++)
        renamed[i].edge = renamer->originals[renamer->symmetry->action->first_twins[moves[i].edge]];
    /* The receivers of a broadcast go in the order of their processes, as edges do. */
    if (network->edges[moves[0].edge].sync == SYNC_SEND)
        qsort(renamed + 1, count - 1, sizeof *renamed, compare_moves);
    path_append(path, renamed, count);
}

void renamer_drift(Renamer *renamer)
{
    for (uint32_t i = 0; i < renamer->leap_count; i++) {
        Leap taken = g_array_index(renamer->leaps, Leap, i);
        const Candidate *candidates = taken.rung->candidates;
        for (uint32_t c = taken.candidate; c != candidates[taken.candidate].landing;
             c = candidates[c].parent)
            permutation_pull(renamer->symmetry->action->on_edges[candidates[c].generator],
                             renamer->originals);
    }
}
