#include "base/budget.h"

#include <signal.h>
#include <string.h>

enum {
    WATCH_MICROSECONDS = 5000,
};

typedef struct BudgetWatcher {
    GThread *thread;
    GAsyncQueue *dismissal;
} BudgetWatcher;

/* The number after `key` in a kernel file, or `otherwise`. */
static uint64_t read_figure(const char *path, const char *key, uint64_t otherwise)
{
    g_autofree char *text = NULL;
    const char *place = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, key) : NULL;
    if (!place)
        return otherwise;
    char *end = NULL;
    uint64_t figure = g_ascii_strtoull(place + strlen(key), &end, 10);
    if (end == place + strlen(key))
        return otherwise;
    return g_str_has_prefix(end, " kB") ? figure * 1024 : figure;
}

static uint64_t resident_memory(void)
{
    return read_figure("/proc/self/status", "VmRSS:", 0);
}

uint64_t budget_peak_memory(void)
{
    return read_figure("/proc/self/status", "VmHWM:", 0);
}

/* The least limit of this process's control group and the groups above it. */
static uint64_t container_memory(void)
{
    uint64_t limit = read_figure("/sys/fs/cgroup/memory/memory.limit_in_bytes", "", UINT64_MAX);
    g_autofree char *groups = NULL;
    g_file_get_contents("/proc/self/cgroup", &groups, NULL, NULL);
    char *group = groups ? strstr(groups, "0::") : NULL;
    if (!group)
        return limit;
    group += strlen("0::");
    for (char *end = strchr(group, '\n'); end; end = strrchr(group, '/')) {
        *end = '\0';
        g_autofree char *path = g_build_filename("/sys/fs/cgroup", group, "memory.max", NULL);
        uint64_t group_limit = read_figure(path, "", UINT64_MAX);
        limit = MIN(limit, group_limit);
    }
    return limit;
}

static uint64_t spare_memory(void)
{
    uint64_t machine = read_figure("/proc/meminfo", "MemAvailable:", UINT64_MAX);
    uint64_t container = container_memory();
    return MIN(machine, container) / 8 * 7;
}

static sigset_t interrupt_set(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    return signals;
}

void budget_catch_interrupts(void)
{
    sigset_t signals = interrupt_set();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

/* The signal stays pending, so that it stops the later queries too. */
static bool is_interrupted(void)
{
    sigset_t pending;
    return sigpending(&pending) == 0 && sigismember(&pending, SIGINT) == 1;
}

static void *watch(void *data)
{
    Budget *budget = data;
    while (!g_async_queue_timeout_pop(budget->watcher->dismissal, WATCH_MICROSECONDS)) {
        if (is_interrupted())
            budget_stop(budget, STOP_INTERRUPT);
        if (g_get_monotonic_time() >= budget->deadline)
            budget_stop(budget, STOP_TIME);
        budget_allows(budget, 0);
    }
    return NULL;
}

static Budget *start_budget(int64_t start, int64_t deadline, uint64_t memory)
{
    Budget *budget = g_new(Budget, 1);
    budget->start = start;
    budget->deadline = deadline;
    budget->memory_limit = memory;
    budget->stop = is_interrupted() ? STOP_INTERRUPT : STOP_NONE;
    budget->watcher = g_new(BudgetWatcher, 1);
    budget->watcher->dismissal = g_async_queue_new();
    budget->watcher->thread = g_thread_new("budget", watch, budget);
    return budget;
}

Budget *budget_new(double seconds, uint64_t memory)
{
    int64_t now = g_get_monotonic_time();
    bool is_timed = seconds > 0 && seconds < (double)G_MAXINT32;
    int64_t deadline = is_timed ? now + (int64_t)(seconds * G_USEC_PER_SEC) : INT64_MAX;
    return start_budget(now, deadline, memory ? memory : spare_memory());
}

Budget *budget_fork(const Budget *parent, uint64_t memory)
{
    return start_budget(parent->start, parent->deadline, memory);
}

void budget_free(Budget *budget)
{
    g_async_queue_push(budget->watcher->dismissal, budget);
    g_thread_join(budget->watcher->thread);
    g_async_queue_unref(budget->watcher->dismissal);
    g_free(budget->watcher);
    g_free(budget);
}

void budget_stop(Budget *budget, Stop reason)
{
    Stop running = STOP_NONE;
    atomic_compare_exchange_strong(&budget->stop, &running, reason);
}

bool budget_allows(Budget *budget, uint64_t bytes)
{
    bool fits = bytes <= budget->memory_limit && resident_memory() <= budget->memory_limit - bytes;
    if (!fits)
        budget_stop(budget, STOP_MEMORY);
    return fits;
}

double budget_seconds(const Budget *budget)
{
    return (double)(g_get_monotonic_time() - budget->start) / G_USEC_PER_SEC;
}
