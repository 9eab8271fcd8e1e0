#include "search/blind/sweep/pile.h"

#include <sys/mman.h>

/* A pile is a mapping of its own, so it grows without a copy, and what it gives up leaves the
 * resident set at once. Its size in bytes comes first. */
typedef struct {
    size_t size;
    max_align_t items[];
} Mapping;

enum {
    GRANULE = 1 << 16,
    WORTH_ASKING = 1 << 20, /* the budget's watcher is quick enough for less */
};

static Mapping *mapping_of(const Pile *pile)
{
    return pile->items ? (Mapping *)(void *)((char *)pile->items - sizeof(Mapping)) : NULL;
}

/* A mapping grows by moving onto a fresh one. ThreadSanitizer does not see `mremap`, and would take
 * addresses that it had chosen for those of their last owner. */
static void *remap(void *old, size_t old_size, size_t size)
{
    if (size < old_size)
        return mremap(old, old_size, size, 0);
    void *fresh = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (!old || fresh == MAP_FAILED)
        return fresh;
    return mremap(old, old_size, size, MREMAP_MAYMOVE | MREMAP_FIXED, fresh);
}

bool pile_resize(Pile *pile, size_t capacity, size_t item_size, Budget *budget)
{
    Mapping *old = mapping_of(pile);
    size_t old_size = old ? old->size : 0;
    size_t size = (sizeof(Mapping) + capacity * item_size + GRANULE - 1) / GRANULE * GRANULE;
    if (size == old_size)
        return true;
    if (size > old_size + WORTH_ASKING && !budget_allows(budget, size - old_size))
        return false;
    Mapping *mapping = remap(old, old_size, size);
    if (mapping == MAP_FAILED) {
        budget_stop(budget, STOP_MEMORY);
        return false;
    }
    mapping->size = size;
    pile->items = mapping->items;
    pile->capacity = (size - sizeof(Mapping)) / item_size;
    return true;
}

void pile_clear(Pile *pile)
{
    if (pile->items)
        munmap(mapping_of(pile), mapping_of(pile)->size);
    *pile = (Pile){0};
}
