/* The breadth-first schedule. Each worker's additions form its share of the next layer; it takes
 * from its own share first, and then from the others'. */
#include "base/haste.h"
#include "models/wrapping.h"
#include "search/blind/sweep/sweep.h"
#include "search/blind/sweep/worker.h"

enum {
    MIN_PORTION = UNLESS_HASTY(16, 1),
};

typedef struct {
    alignas(CACHE_LINE) _Atomic size_t taken;
    Pile keys;
    uint64_t first_serial;
} Share;

typedef struct {
    Share *shares;
    uint32_t count; /* of layers so far */
    uint64_t width; /* of the last */
} Layers;

/* Portions shrink towards the end of a share, so that workers finish a layer together. */
static bool expand_portion(Worker *worker, Share *share)
{
    size_t size = share->keys.count;
    size_t taken = atomic_load_explicit(&share->taken, memory_order_relaxed);
    if (taken >= size)
        return false;
    size_t portion = MAX_PARENTS;
    if (worker->crew->hired > 1)
        portion = CLAMP((size - taken) / 2, MIN_PORTION, MAX_PARENTS);
    size_t first = atomic_fetch_add_explicit(&share->taken, portion, memory_order_relaxed);
    if (first >= size)
        return false;
    worker_expand(worker, (const uint64_t *)share->keys.items + first,
                  (uint32_t)MIN(portion, size - first), share->first_serial + first);
    return true;
}

static bool work(Worker *worker)
{
    Crew *crew = worker->crew;
    Layers *layers = crew->schedule.data;
    if (layers->width >= WORTH_SHARING && crew_is_short_handed(crew))
        crew_call_meeting(crew);
    for (uint32_t i = 0; i < crew->hired; i++)
        if (expand_portion(worker, &layers->shares[(worker->number + i) % crew->hired]))
            return true;
    return false;
}

static void swap_share(Share *share, Worker *worker)
{
    Pile spent = share->keys;
    share->keys = worker->added;
    share->first_serial = worker_next_serial(worker) - worker->added.count;
    atomic_store_explicit(&share->taken, 0, memory_order_relaxed);
    /* Layers narrow just when the tables are largest. */
    if (spent.capacity > 2 * share->keys.count + (1 << 16))
        pile_resize(&spent, share->keys.count, sizeof(uint64_t), worker->crew->search->budget);
    spent.count = 0;
    worker->added = spent;
}

static uint64_t deal(Crew *crew, bool is_all_idle)
{
    Layers *layers = crew->schedule.data;
    if (!is_all_idle)
        return layers->width;
    layers->width = 0;
    for (uint32_t w = 0; w < crew->hired; w++) {
        swap_share(&layers->shares[w], &crew->workers[w]);
        layers->width += layers->shares[w].keys.count;
    }
    layers->count += layers->width > 0;
    if (layers->width > 0 && !crew->schedule.lookout)
        budget_note_lower_bound(crew->search->budget, layers->count - 1);
    return layers->width;
}

static void forget(Crew *crew)
{
    Layers *layers = crew->schedule.data;
    for (uint32_t w = 0; w < crew_size(crew->search); w++)
        pile_clear(&layers->shares[w].keys);
    layers->count = layers->width = 0;
}

static Census sweep(const Search *search, Lookout *lookout, bool keeps_lineage)
{
    Layers layers = {g_aligned_alloc0(crew_size(search), sizeof(Share), alignof(Share)),
                     .count = 0};
    Census census =
        crew_run(search, (Schedule){work, deal, forget, &layers, lookout}, keeps_lineage);
    for (uint32_t w = 0; w < crew_size(search); w++)
        pile_clear(&layers.shares[w].keys);
    g_aligned_free(layers.shares);

    const Path *path = census.finding.path;
    census.depth = MAX(layers.count, 1) - 1;
    census.finding.lower_bound =
        path && path->end == PATH_TO_GOAL ? path_length(path) : census.depth;
    return census;
}

Finding sweep_breadth_first(const Search *search)
{
    return sweep(search, NULL, true).finding;
}

/* Few models fault, so only one that does is swept again for the path. */
static Census sweep_all(const Search *search, Lookout *lookout)
{
    Census census = sweep(search, lookout, false);
    bool has_faulted =
        !search->network->net && !census.finding.is_complete && !budget_spent(search->budget);
    return has_faulted ? sweep(search, lookout, true) : census;
}

Census sweep_census(const Search *search)
{
    Search without_goal = *search;
    without_goal.goal = NULL;
    g_auto(Lookout) lookout = lookout_for_pumps(search->network);
    Census census = sweep_all(&without_goal, &lookout);
    lookout_report_pump(&lookout, &census);
    return census;
}

static bool ends_in_wrapping(const Search *search, const Path *path, const Term *terms,
                             uint32_t count)
{
    g_autofree int32_t *cells = search_follow(search, path);
    for (uint32_t i = 0; i < count; i++)
        if (expr_may_wrap(terms[i].expr, cells, cells))
            return true;
    return false;
}

Finding sweep_extremes(const Search *search, bool is_supremum, const Term *terms, uint32_t count,
                       Extreme *extremes)
{
    g_auto(Lookout) lookout = lookout_for_terms(search, is_supremum, terms, count);
    Search plain = *search;
    plain.symmetry = NULL; /* which need not respect the terms */
    Finding finding = sweep_all(&plain, &lookout).finding;
    finding.lower_bound = 0;
    if (search->network->net && finding.path &&
        ends_in_wrapping(search, finding.path, terms, count)) {
        finding.has_overflowed = true;
        g_clear_pointer(&finding.path, path_free);
    }
    for (uint32_t i = 0; i < count; i++)
        extremes[i] = lookout_extreme(&lookout, i);
    return finding;
}
