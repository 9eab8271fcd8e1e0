/* The limits on answering one query. A watcher thread checks the clock, the resident memory and
 * Ctrl-C, so asking whether to stop costs one load. Any thread may ask; once spent, always spent.
 */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    STOP_NONE,
    STOP_TIME,
    STOP_MEMORY,
    STOP_INTERRUPT,
} Stop;

typedef struct {
    _Atomic Stop stop;
    int64_t start, deadline; /* monotonic microseconds */
    uint64_t memory_limit;
    struct BudgetWatcher *watcher;
} Budget;

/* Zero `seconds` is no limit, and zero `memory` is what the machine or container can spare. */
Budget *budget_new(double seconds, uint64_t memory);

/* A budget with the deadline of `parent` that is spent apart from it. */
Budget *budget_fork(const Budget *parent, uint64_t memory);

void budget_free(Budget *budget);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Budget, budget_free)

/* Makes SIGINT wait for a budget to notice it. Call it before any thread starts. */
void budget_catch_interrupts(void);

static inline bool budget_spent(Budget *budget)
{
    return atomic_load_explicit(&budget->stop, memory_order_relaxed) != STOP_NONE;
}

/* Spends the budget, unless it has already stopped for another reason. */
void budget_stop(Budget *budget, Stop reason);

/* Whether `bytes` more fit; if not, the budget is spent. Ask before any large allocation. */
bool budget_allows(Budget *budget, uint64_t bytes);

double budget_seconds(const Budget *budget);

/* The most memory that the process has held, in bytes. */
uint64_t budget_peak_memory(void);
