#include "search/guided.h"

#include "models/net/net.h"
#include "search/walk/walk.h"

enum {
    FIRST_BOUND = UNLESS_HASTY(30, 1),
    BOUND_GROWTH = 4,

    /* Half of what the first databases of a net usually cost. */
    WORK_BEFORE_DATABASES = UNLESS_HASTY(2000000, 0),
    WORK_A_NODE = UNLESS_HASTY(5000, 10),
};

struct Guide {
    const Method *method;
    const Search *search;
    Order order;
    HeuristicRequest request; /* its budget is a fork, so a failed build leaves the search alive */
    const Search *original;   /* once it has gone on from a relaxation */
    Groundwork *groundwork;
    GPtrArray *heuristics;
    const Heuristic *_Atomic latest;
    uint32_t bound;      /* of the latest databases, or 0 */
    uint64_t next_build; /* is due when the search's budget has counted this much */
};

Guide *guide_new(const Method *method)
{
    Guide *guide = g_new0(Guide, 1);
    guide->method = method;
    guide->heuristics = g_ptr_array_new_with_free_func((GDestroyNotify)heuristic_free);
    guide->next_build = UNLIMITED_WORK;
    return guide;
}

void guide_free(Guide *guide)
{
    g_ptr_array_unref(guide->heuristics);
    g_clear_pointer(&guide->groundwork, groundwork_free);
    g_clear_pointer(&guide->request.budget, budget_free);
    g_free(guide);
}

const Heuristic *guide_heuristic(const Guide *guide)
{
    return guide->latest;
}

void guide_lay_groundwork(Guide *guide, const Search *search)
{
    HeuristicRequest request = {search->network, search->layout, search->goal, search->budget};
    guide->groundwork = groundwork_new(&request, guide->method->abstraction.pattern);
}

const Groundwork *guide_groundwork(const Guide *guide)
{
    return guide->groundwork;
}

static const Heuristic *form_for_search(const Guide *guide)
{
    const Heuristic *heuristic = guide->latest;
    return guide->order == ORDER_ASTAR && heuristic->admissible ? heuristic->admissible : heuristic;
}

/* Keeps a new heuristic, and gives the form that the search needs. NULL stays NULL. */
static const Heuristic *adopt(Guide *guide, Heuristic *heuristic)
{
    if (!heuristic)
        return NULL;
    g_ptr_array_add(guide->heuristics, heuristic);
    guide->latest = heuristic;
    return form_for_search(guide);
}

static AbstractionOptions options_for(const Guide *guide, uint32_t bound)
{
    AbstractionOptions options = guide->method->abstraction;
    options.bound = bound;
    options.threads = guide->search->threads;
    bool is_first_try = guide->method->abstraction.bound == 0 && bound == FIRST_BOUND;
    options.omits_shares = guide->order != ORDER_ASTAR || is_first_try;
    return options;
}

/* The databases of a relaxation have not seen the clocks of its original. */
static Heuristic *with_original_clocks(const Guide *guide, Heuristic *heuristic, uint32_t bound)
{
    const Search *original = guide->original;
    if (!original)
        return heuristic;
    HeuristicRequest request = {original->network, original->layout, original->goal,
                                guide->request.budget};
    AbstractionOptions options = options_for(guide, bound);
    return heuristic_with_clocks(heuristic, &request, &options);
}

static void schedule_next_build(Guide *guide, const Heuristic *heuristic, uint64_t cost)
{
    bool may_grow = heuristic && !heuristic->is_final && guide->method->abstraction.bound == 0 &&
                    guide->bound <= MAX_BOUND / BOUND_GROWTH;
    guide->next_build =
        may_grow ? guide->search->budget->work + cost * BOUND_GROWTH / 2 : UNLIMITED_WORK;
}

static const Heuristic *build_databases(Guide *guide, uint32_t bound)
{
    AbstractionOptions options = options_for(guide, bound);
    if (!guide->groundwork)
        guide->groundwork = groundwork_new(&guide->request, options.pattern);
    uint64_t before = guide->request.budget->work;
    Heuristic *heuristic =
        guide->groundwork ? abstraction_heuristic_on(guide->groundwork, &guide->request, &options)
                          : NULL;
    heuristic = with_original_clocks(guide, heuristic, bound);
    if (heuristic)
        guide->bound = bound;
    schedule_next_build(guide, heuristic, guide->request.budget->work - before);
    return adopt(guide, heuristic);
}

static const Heuristic *review(void *data)
{
    Guide *guide = data;
    if (guide->search->budget->work < guide->next_build)
        return NULL;
    return build_databases(guide, MAX(guide->bound * BOUND_GROWTH, FIRST_BOUND));
}

/* Most errors in nets are found by the token gap alone, sooner than any database is built. */
static bool starts_with_token_gap(const Guide *guide, uint32_t automatic_bound)
{
    return guide->search->network->net && guide->order == ORDER_GREEDY &&
           guide->method->abstraction.bound == 0 && automatic_bound == FIRST_BOUND;
}

static const Heuristic *adopt_token_gap(Guide *guide)
{
    const Net *net = guide->search->network->net;
    const Heuristic *heuristic = adopt(guide, token_gap_heuristic_new(&guide->request));
    guide->next_build = guide->search->budget->work + WORK_BEFORE_DATABASES +
                        (uint64_t)WORK_A_NODE * (net->place_count + net->transition_count);
    return heuristic;
}

static const Heuristic *build_first(Guide *guide, uint32_t automatic_bound)
{
    const Method *method = guide->method;
    switch (method->heuristic) {
    case HEURISTIC_FSM:
        return adopt(guide, fsm_heuristic_new(&guide->request));
    case HEURISTIC_HAMMING:
        return adopt(guide, hamming_heuristic_new(&guide->request));
    case HEURISTIC_HINT:
        return adopt(guide, hint_heuristic_new(&guide->request, method->hint, NULL));
    case HEURISTIC_NONE:
        return adopt(guide, blind_heuristic_new());
    default:
        if (starts_with_token_gap(guide, automatic_bound))
            return adopt_token_gap(guide);
        guide->bound = method->abstraction.bound ? method->abstraction.bound : automatic_bound;
        return build_databases(guide, guide->bound);
    }
}

static char *method_name(const Guide *guide, const char *search)
{
    static const char *const names[] = {[HEURISTIC_FSM] = "fsm",
                                        [HEURISTIC_HAMMING] = "hamming",
                                        [HEURISTIC_NONE] = "none",
                                        [HEURISTIC_HINT] = "hint"};
    const char *name = names[guide->method->heuristic];
    if (!name && guide->bound == 0)
        name = "token gap";
    return name ? g_strdup_printf("%s, %s", search, name)
                : g_strdup_printf("%s, abstraction N=%u", search, guide->bound);
}

static int64_t initial_estimate(const Guide *guide)
{
    const Search *search = guide->search;
    const Heuristic *heuristic = form_for_search(guide);
    g_autofree int32_t *cells = g_new(int32_t, search->network->cell_count);
    g_autofree Word *state = g_new(Word, search->layout->word_count);
    network_first_initial(search->network, cells);
    layout_pack(search->layout, cells, state);
    g_autoptr(Estimator) estimator = heuristic->start(heuristic);
    uint32_t distance = estimator->estimate(estimator, state).distance;
    return distance == UNREACHABLE ? NO_ESTIMATE : (int64_t)distance;
}

/* The first heuristic. If there is none, the search's budget is spent. */
static const Heuristic *begin(Guide *guide, const Search *search, uint32_t automatic_bound)
{
    guide->search = search;
    guide->request = (HeuristicRequest){search->network, search->layout, search->goal,
                                        budget_fork(search->budget, UNLIMITED_WORK, 0)};
    const Heuristic *heuristic = build_first(guide, automatic_bound);
    if (!heuristic)
        budget_stop(search->budget, guide->request.budget->stop);
    return heuristic;
}

static void conclude(const Guide *guide, const char *search, Solution *solution)
{
    solution->method = method_name(guide, search);
    if (!guide->latest)
        return;
    solution->initial_estimate = initial_estimate(guide);
    if (guide->latest->lower_bound != UNREACHABLE)
        finding_absorb(&solution->finding, (Finding){.lower_bound = guide->latest->lower_bound});
}

static void search_with(Guide *guide, const Heuristic *heuristic, Solution *solution)
{
    Guidance guidance = {guide->order,
                         heuristic,
                         .length_bound = guide->method->length_bound,
                         .review = review,
                         .review_data = guide,
                         .is_reduced = guide->method->reductions & REDUCE_STUBBORN};
    if (heuristic)
        solution->finding = search_best_first(guide->search, &guidance);
    conclude(guide, guide->order == ORDER_ASTAR ? "astar" : "greedy", solution);
}

void guide_search(Guide *guide, const Search *search, Order order, Solution *solution)
{
    guide->order = order;
    /* Several threads keep the heuristic that they start with. */
    uint32_t bound = search->threads > 1 ? DEFAULT_BOUND : FIRST_BOUND;
    search_with(guide, begin(guide, search, bound), solution);
}

void guide_search_original(Guide *guide, const Search *original, Solution *solution)
{
    guide->search = guide->original = original;
    uint64_t before = guide->request.budget->work;
    Heuristic *heuristic = g_ptr_array_steal_index(guide->heuristics, guide->heuristics->len - 1);
    heuristic = with_original_clocks(guide, heuristic, guide->bound);
    if (guide->next_build == UNLIMITED_WORK)
        schedule_next_build(guide, heuristic, guide->request.budget->work - before);
    search_with(guide, adopt(guide, heuristic), solution);
}

void guide_walk(Guide *guide, const Search *search, Solution *solution)
{
    guide->order = ORDER_GREEDY;
    const Heuristic *heuristic = begin(guide, search, DEFAULT_BOUND);
    if (heuristic)
        solution->finding = search_walks(search, heuristic);
    conclude(guide, "walk", solution);
}
