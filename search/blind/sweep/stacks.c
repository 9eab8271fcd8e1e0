/* The depth-first schedule. Each worker has a stack; when one is empty, a worker with plenty calls
 * a meeting, where it gives the top half of its own away. */
#include "base/haste.h"
#include "search/blind/sweep/sweep.h"
#include "search/blind/sweep/worker.h"

enum {
    PLENTY = UNLESS_HASTY(128, 2),
    PATIENCE = UNLESS_HASTY(1024, 1), /* states expanded between two calls to a meeting */
};

typedef struct {
    uint64_t key, serial;
} Entry;

typedef struct {
    alignas(CACHE_LINE) Pile entries;
    uint64_t next_call;
} Stack;

typedef struct {
    Stack *stacks;
    atomic_bool has_idler;
} Stacks;

/* In reverse, so that a state's first step is the first to be followed. */
static void push_additions(Stack *stack, Worker *worker)
{
    size_t count = worker->added.count;
    const uint64_t *keys = worker->added.items;
    Entry *top = pile_reserve(&stack->entries, count, sizeof *top, worker->crew->search->budget);
    if (!top)
        return;
    for (size_t i = 0; i < count; i++)
        top[i] = (Entry){keys[count - 1 - i], worker_next_serial(worker) - 1 - i};
    stack->entries.count += count;
    worker->added.count = 0;
}

static bool work(Worker *worker)
{
    Crew *crew = worker->crew;
    Stacks *stacks = crew->schedule.data;
    Stack *stack = &stacks->stacks[worker->number];
    push_additions(stack, worker);
    if (stack->entries.count == 0) {
        stacks->has_idler = true;
        return false;
    }
    if (stack->entries.count >= PLENTY && worker->explored >= stack->next_call &&
        (stacks->has_idler || crew_is_short_handed(crew))) {
        stack->next_call = worker->explored + PATIENCE;
        crew_call_meeting(crew);
    }
    Entry entry = ((const Entry *)stack->entries.items)[--stack->entries.count];
    worker_expand(worker, &entry.key, 1, entry.serial);
    return true;
}

static void give_half(Pile *giver, Pile *taker, Budget *budget)
{
    size_t count = giver->count / 2;
    Entry *place = count > 0 ? pile_reserve(taker, count, sizeof *place, budget) : NULL;
    if (!place)
        return;
    giver->count -= count;
    memcpy(place, (const Entry *)giver->items + giver->count, count * sizeof *place);
    taker->count += count;
}

static Pile *tallest(Stack *stacks, uint32_t count)
{
    Pile *best = &stacks[0].entries;
    for (uint32_t w = 1; w < count; w++)
        best = stacks[w].entries.count > best->count ? &stacks[w].entries : best;
    return best;
}

static uint64_t deal(Crew *crew, G_GNUC_UNUSED bool is_all_idle)
{
    Stacks *stacks = crew->schedule.data;
    stacks->has_idler = false;
    uint64_t waiting = 0;
    for (uint32_t w = 0; w < crew->hired; w++)
        waiting += stacks->stacks[w].entries.count;
    for (uint32_t w = 0; w < crew->hired; w++)
        if (crew->workers[w].is_idle)
            give_half(tallest(stacks->stacks, crew->hired), &stacks->stacks[w].entries,
                      crew->search->budget);
    return waiting;
}

static void forget(Crew *crew)
{
    Stacks *stacks = crew->schedule.data;
    for (uint32_t w = 0; w < crew_size(crew->search); w++)
        pile_clear(&stacks->stacks[w].entries);
}

Finding sweep_depth_first(const Search *search)
{
    Stacks stacks = {g_aligned_alloc0(crew_size(search), sizeof(Stack), alignof(Stack)), false};
    Census census = crew_run(search, (Schedule){work, deal, forget, &stacks, NULL}, true);
    for (uint32_t w = 0; w < crew_size(search); w++)
        pile_clear(&stacks.stacks[w].entries);
    g_aligned_free(stacks.stacks);
    return census.finding;
}
