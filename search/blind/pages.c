#include "search/blind/pages.h"

#include <sys/mman.h>
#include <unistd.h>

static size_t round_up(size_t bytes, size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

void *pages_new(size_t bytes, Budget *budget)
{
    return pages_new_replacing(bytes, 0, budget);
}

void *pages_new_replacing(size_t bytes, size_t released, Budget *budget)
{
    bool is_huge = bytes >= HUGE_PAGE_SIZE;
    if (is_huge && !budget_allows(budget, bytes - released))
        return NULL;
    size_t size = round_up(bytes, (size_t)getpagesize());
    size_t slack = is_huge ? HUGE_PAGE_SIZE : 0;
    char *block =
        mmap(NULL, size + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) {
        budget_stop(budget, STOP_MEMORY);
        return NULL;
    }
    if (!is_huge)
        return block;
    size_t skipped = round_up((uintptr_t)block, HUGE_PAGE_SIZE) - (uintptr_t)block;
    if (skipped > 0)
        munmap(block, skipped);
    munmap(block + skipped + size, slack - skipped);
    madvise(block + skipped, size, MADV_HUGEPAGE);
    return block + skipped;
}

void pages_free(void *pages, size_t bytes)
{
    if (pages)
        munmap(pages, bytes);
}
