#include "search/symmetry/chain.h"

#include "base/disjoint.h"

#include <stdlib.h>

enum {
    MAX_VIEWED_POINTS = 1 << 23, /* in all levels together */
    PRICE_OF_IMAGE = 15,
    PRICE_OF_POINT = 12,
};

typedef struct {
    const Generator *generators;
    const Action *action;
    Meter *meter;
    uint32_t *leaders; /* of the orbits of the points, under the generators so far */
    uint64_t viewed_count;
} Builder;

static void release_rung(void *data)
{
    Rung *rung = data;
    g_free(rung->candidates);
    g_free(rung->views);
    g_free(rung->orbit_ends);
}

/* Goes breadth first through the orbit of the last base, under the generators before `end`. */
static void find_candidates(Builder *builder, Rung *rung, uint32_t end)
{
    Vertex base = builder->generators[end - 1].base;
    g_autoptr(GArray) orbit = g_array_new(FALSE, FALSE, sizeof(Vertex));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GArray *candidates = g_array_new(FALSE, TRUE, sizeof(Candidate));
    g_array_set_size(candidates, 1);
    g_array_append_val(orbit, base);
    g_hash_table_add(seen, GUINT_TO_POINTER(base));
    for (uint32_t i = 0;
         i < orbit->len && meter_count(builder->meter, (uint64_t)PRICE_OF_IMAGE * end, 0); i++)
        for (uint32_t g = 0; g < end; g++) {
            Vertex vertex = g_array_index(orbit, Vertex, i);
            Vertex image = permutation_image(builder->generators[g].permutation, vertex);
            if (image == vertex || !g_hash_table_add(seen, GUINT_TO_POINTER(image)))
                continue;
            g_array_append_val(orbit, image);
            g_array_append_vals(candidates, &(Candidate){i, g, builder->action->on_points[g], i},
                                1);
        }
    rung->candidate_count = candidates->len;
    rung->candidates = (Candidate *)g_array_free(candidates, FALSE);
}

/* A point, and its orbit under the stabiliser. */
typedef struct {
    uint32_t is_clock, orbit_size, orbit, point;
} Member;

static int compare_members(const void *left, const void *right)
{
    const Member *a = left;
    const Member *b = right;
    if (a->is_clock != b->is_clock)
        return a->is_clock ? 1 : -1;
    if (a->orbit_size != b->orbit_size)
        return a->orbit_size < b->orbit_size ? -1 : 1;
    if (a->orbit != b->orbit)
        return a->orbit < b->orbit ? -1 : 1;
    return (a->point > b->point) - (a->point < b->point);
}

static Member *list_members(const Builder *builder)
{
    uint32_t count = action_point_count(builder->action);
    Member *members = g_new(Member, count);
    g_autofree uint32_t *sizes = g_new0(uint32_t, count);
    for (uint32_t point = 0; point < count; point++)
        sizes[disjoint_find(builder->leaders, point)]++;
    for (uint32_t point = 0; point < count; point++) {
        uint32_t orbit = disjoint_find(builder->leaders, point);
        members[point] =
            (Member){point >= action_first_clock(builder->action), sizes[orbit], orbit, point};
    }
    return members;
}

/* Of the orbits that the level joins into one, the largest gets whatever the others leave. So only
 * the others matter. This moves their members to the front, and counts them. */
static uint32_t keep_telling_members(const Builder *builder, Member *members)
{
    uint32_t count = action_point_count(builder->action);
    g_autofree Member *largest = g_new0(Member, count);
    for (uint32_t point = 0; point < count; point++) {
        Member *known = &largest[disjoint_find(builder->leaders, point)];
        if (members[point].orbit_size >= known->orbit_size)
            *known = members[point];
    }
    uint32_t kept = 0;
    for (uint32_t point = 0; point < count; point++)
        if (members[point].orbit != largest[disjoint_find(builder->leaders, point)].orbit)
            members[kept++] = members[point];
    return kept;
}

static void fill_views(Builder *builder, Rung *rung, Member *members)
{
    size_t size = rung->view_size;
    qsort(members, size, sizeof *members, compare_members);
    rung->views = g_new(uint32_t, size * rung->candidate_count);
    rung->orbit_ends = g_new(uint32_t, size);
    for (uint32_t i = 0, orbit = 0; i < size; i++) {
        rung->views[i] = members[i].point;
        rung->single_count += rung->single_count == i && members[i].orbit_size == 1;
        if (i + 1 == size || members[i + 1].orbit != members[i].orbit)
            rung->orbit_ends[orbit++] = i + 1;
    }
    rung->is_sortable = rung->single_count > 0;
    for (uint32_t c = 1; c < rung->candidate_count; c++) {
        Candidate candidate = rung->candidates[c];
        Permutation permutation = builder->action->on_points[candidate.generator];
        rung->is_sortable &= candidate.parent == c - 1 && permutation.count == 2 * size;
        for (uint32_t i = 0; i < size; i++) {
            uint32_t point = rung->views[candidate.parent * size + i];
            uint32_t image = rung->views[c * size + i] = permutation_image(permutation, point);
            rung->is_sortable &= image != point && permutation_image(permutation, image) == point;
        }
        meter_count(builder->meter, 2 * size * PRICE_OF_IMAGE, 0);
    }
}

/* Composes the leaps from a candidate up to the root. */
static Permutation join_leaps(Builder *builder, Arena *arena, const Rung *rung, uint32_t candidate)
{
    uint32_t count = action_point_count(builder->action);
    g_autofree uint32_t *images = disjoint_new(count);
    for (uint32_t c = candidate; c != 0; c = rung->candidates[c].landing)
        permutation_pull(rung->candidates[c].leap, images);
    g_autofree Mapping *mappings = g_new(Mapping, count);
    uint32_t moved = 0;
    for (uint32_t point = 0; point < count; point++)
        if (images[point] != point)
            mappings[moved++] = (Mapping){point, images[point]};
    builder->viewed_count += moved;
    meter_count(builder->meter, (uint64_t)PRICE_OF_POINT * count, 0);
    return (Permutation){arena_copy(arena, mappings, moved * sizeof(Mapping)), moved};
}

/* Leaves no candidate whose leaps together move more points than there are. */
static void lengthen_leaps(Builder *builder, Arena *arena, Rung *rung)
{
    g_autofree uint64_t *costs = g_new0(uint64_t, rung->candidate_count);
    for (uint32_t c = 1; c < rung->candidate_count && builder->viewed_count < MAX_VIEWED_POINTS;
         c++) {
        Candidate *candidate = &rung->candidates[c];
        costs[c] = costs[candidate->parent] + candidate->leap.count;
        if (costs[c] <= action_point_count(builder->action))
            continue;
        candidate->leap = join_leaps(builder, arena, rung, c);
        candidate->landing = 0;
        costs[c] = candidate->leap.count;
    }
}

/* Drops the levels that use only the generators of one that is sorted. */
static void drop_sorted_rungs(Builder *builder, GArray *rungs, const Rung *sorted)
{
    g_autofree bool *is_sorted = g_new0(bool, builder->action->generator_count);
    for (uint32_t c = 1; c < sorted->candidate_count; c++)
        is_sorted[sorted->candidates[c].generator] = true;
    for (uint32_t r = rungs->len; r-- > 0;) {
        const Rung *rung = &g_array_index(rungs, Rung, r);
        uint32_t c = 1;
        while (c < rung->candidate_count && is_sorted[rung->candidates[c].generator])
            c++;
        if (c < rung->candidate_count)
            continue;
        builder->viewed_count -= (uint64_t)rung->view_size * rung->candidate_count;
        g_array_remove_index(rungs, r);
    }
}

/* For the generators from `first` up to `end`, which have one base. */
static void add_rung(Builder *builder, Chain *chain, uint32_t first, uint32_t end)
{
    meter_count(builder->meter, (uint64_t)PRICE_OF_POINT * action_point_count(builder->action), 0);
    g_autofree Member *members = list_members(builder);
    for (uint32_t g = first; g < end; g++)
        permutation_join_orbits(builder->action->on_points[g], builder->leaders);
    Rung rung = {.view_size = keep_telling_members(builder, members)};
    if (rung.view_size == 0)
        return;
    find_candidates(builder, &rung, end);
    uint64_t size = (uint64_t)rung.view_size * rung.candidate_count;
    if (builder->viewed_count + size > MAX_VIEWED_POINTS) {
        release_rung(&rung);
        return;
    }
    builder->viewed_count += size;
    fill_views(builder, &rung, members);
    if (rung.is_sortable)
        drop_sorted_rungs(builder, chain->rungs, &rung);
    else
        lengthen_leaps(builder, chain->arena, &rung);
    g_array_prepend_val(chain->rungs, rung);
    chain->most_candidates = MAX(chain->most_candidates, rung.candidate_count);
    chain->order *= rung.candidate_count;
}

Chain chain_make(const GArray *generators, const Action *action, Meter *meter)
{
    g_autofree uint32_t *leaders = disjoint_new(action_point_count(action));
    Builder builder = {(const Generator *)generators->data, action, meter, leaders, 0};
    Chain chain = {g_array_new(FALSE, FALSE, sizeof(Rung)), 0, arena_new(), 1};
    g_array_set_clear_func(chain.rungs, release_rung);
    for (uint32_t first = 0, end = 0; first < generators->len && !budget_spent(meter->budget);
         first = end) {
        while (end < generators->len &&
               builder.generators[end].base == builder.generators[first].base)
            end++;
        add_rung(&builder, &chain, first, end);
    }
    return chain;
}

void chain_release(Chain *chain)
{
    g_array_unref(chain->rungs);
    arena_free(chain->arena);
}
