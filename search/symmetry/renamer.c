#include "search/symmetry/renamer.h"

#include "base/disjoint.h"
#include "base/hash.h"
#include "search/symmetry/inside.h"

#include <stdlib.h>

enum {
    PRICE_OF_STATE = 20,
    PRICE_OF_POINT = 2,
    PRICE_OF_COMPARISON = 3,
};

/* What a point holds, and the point that held it before the renaming. */
typedef struct {
    int32_t value;
    uint32_t source;
} Content;

struct Renamer {
    const Symmetry *symmetry;
    Field *fields;             /* by point, clocks aside */
    bool has_uneven_fields;    /* equivalent cells differ in the values that they have room for */
    Content *contents, *spare; /* by point */
    GArray *applied;           /* of uint32_t: the generators of the last renaming */
    uint32_t *originals;       /* by edge: what it is on the path; NULL until there is one */
    uint64_t work;
};

static bool respects(const Symmetry *symmetry, const Expr *goal)
{
    return !goal || goal == symmetry->goal || goal->operand_count == 0;
}

static void bind_fields(Renamer *renamer, const Layout *layout)
{
    const Action *action = renamer->symmetry->action;
    Field *fields = renamer->fields;
    for (uint32_t i = 0; i < action->cell_count; i++)
        fields[i] = layout->fields[action->cells[i]];
    for (uint32_t i = 0; i < action->fact_count; i++)
        fields[action->cell_count + i] = layout->fields[action->facts[i].cell];
    for (uint32_t g = 0; g < action->generator_count; g++)
        for (uint32_t i = 0; i < action->on_points[g].count; i++) {
            Mapping mapping = action->on_points[g].mappings[i];
            renamer->has_uneven_fields |= mapping.point < action->cell_count &&
                                          fields[mapping.point].mask != fields[mapping.image].mask;
        }
}

Renamer *renamer_new(const Symmetry *symmetry, const Network *network, const Layout *layout,
                     const Expr *goal)
{
    if (!symmetry || symmetry->network != network || !respects(symmetry, goal))
        return NULL;
    uint32_t count = action_point_count(symmetry->action);
    Renamer *renamer = g_new(Renamer, 1);
    *renamer = (Renamer){symmetry,
                         g_new(Field, count),
                         false,
                         g_new(Content, count),
                         g_new(Content, count),
                         .applied = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    bind_fields(renamer, layout);
    return renamer;
}

void renamer_free(Renamer *renamer)
{
    g_free(renamer->fields);
    g_free(renamer->contents);
    g_free(renamer->spare);
    g_array_unref(renamer->applied);
    g_free(renamer->originals);
    g_free(renamer);
}

static void load(Renamer *renamer, const Word *state, const int32_t *ages)
{
    const Action *action = renamer->symmetry->action;
    const Field *field = renamer->fields;
    Content *content = renamer->contents;
    for (uint32_t i = 0; i < action->cell_count; i++)
        content++->value = field_get(*field++, state);
    for (uint32_t i = 0; i < action->fact_count; i++)
        content++->value = field_get(*field++, state) == action->facts[i].value;
    for (uint32_t i = 0; i < action->clock_count; i++)
        *content++ = (Content){ages[action->clocks[i]], action->clocks[i]};
}

static bool fits(const Renamer *renamer)
{
    for (uint32_t i = 0; renamer->has_uneven_fields && i < renamer->symmetry->action->cell_count;
         i++)
        if ((uint32_t)renamer->contents[i].value - (uint32_t)renamer->fields[i].base >
            renamer->fields[i].mask)
            return false;
    return true;
}

static void store(const Renamer *renamer, Word *state)
{
    const Action *action = renamer->symmetry->action;
    const Field *field = renamer->fields;
    const Content *content = renamer->contents;
    for (uint32_t i = 0; i < action->cell_count; i++)
        field_set(*field++, state, content++->value);
    for (uint32_t i = 0; i < action->fact_count; i++, field++)
        if (content++->value)
            field_set(*field, state, action->facts[i].value);
}

/* Each point takes what its image holds. */
static void apply(Renamer *renamer, uint32_t generator)
{
    Permutation permutation = renamer->symmetry->action->on_points[generator];
    for (uint32_t i = 0; i < permutation.count; i++)
        renamer->spare[i] = renamer->contents[permutation.mappings[i].image];
    for (uint32_t i = 0; i < permutation.count; i++)
        renamer->contents[permutation.mappings[i].point] = renamer->spare[i];
    g_array_append_val(renamer->applied, generator);
    renamer->work += PRICE_OF_STATE / 2 + permutation.count;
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

static inline bool is_better(Renamer *renamer, const Rung *rung, uint32_t candidate, uint32_t rival)
{
    const uint32_t *own = rung->views + (size_t)candidate * rung->view_size;
    const uint32_t *other = rung->views + (size_t)rival * rung->view_size;
    int64_t left = 0;
    int64_t right = 0;
    uint32_t first = 0;
    for (const uint32_t *end = rung->orbit_ends; left == right && first < rung->view_size;
         first = *end++) {
        left = summarise(renamer->contents, own + first, *end - first);
        right = summarise(renamer->contents, other + first, *end - first);
    }
    renamer->work += (uint64_t)PRICE_OF_COMPARISON * first;
    return left > right;
}

static void choose_best(Renamer *renamer, const Rung *rung)
{
    uint32_t best = 0;
    for (uint32_t c = 1; c < rung->candidate_count; c++)
        if (is_better(renamer, rung, c, best))
            best = c;
    for (; best != 0; best = rung->candidates[best].parent)
        apply(renamer, rung->candidates[best].generator);
}

/* By insertion, for a step from a sorted state displaces few. */
static void sort_views(Renamer *renamer, const Rung *rung)
{
    for (uint32_t next = 1; next < rung->candidate_count; next++)
        for (uint32_t c = next; c > 0 && is_better(renamer, rung, c, c - 1); c--)
            apply(renamer, rung->candidates[c].generator);
}

bool renamer_rename(Renamer *renamer, Word *state, const int32_t *ages)
{
    const GArray *rungs = renamer->symmetry->chain.rungs;
    renamer->work +=
        PRICE_OF_STATE + (uint64_t)PRICE_OF_POINT * action_point_count(renamer->symmetry->action);
    renamer->applied->len = 0;
    load(renamer, state, ages);
    for (uint32_t r = 0; r < rungs->len; r++) {
        const Rung *rung = &g_array_index(rungs, Rung, r);
        if (rung->is_sortable)
            sort_views(renamer, rung);
        else
            choose_best(renamer, rung);
    }
    if (!fits(renamer))
        renamer->applied->len = 0;
    if (renamer->applied->len > 0)
        store(renamer, state);
    return renamer->applied->len > 0;
}

void renamer_clock_sources(const Renamer *renamer, uint32_t *sources)
{
    const Action *action = renamer->symmetry->action;
    for (uint32_t i = 0; i < action->clock_count; i++)
        sources[action->clocks[i]] = renamer->contents[action_first_clock(action) + i].source;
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
    for (uint32_t a = 0; a < renamer->applied->len; a++) {
        Permutation permutation =
            renamer->symmetry->action->on_edges[g_array_index(renamer->applied, uint32_t, a)];
        g_autofree uint32_t *taken = g_new(uint32_t, permutation.count);
        for (uint32_t i = 0; i < permutation.count; i++)
            taken[i] = renamer->originals[permutation.mappings[i].image];
        for (uint32_t i = 0; i < permutation.count; i++)
            renamer->originals[permutation.mappings[i].point] = taken[i];
    }
}
