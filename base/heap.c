#include "base/heap.h"

void heap_clear(Heap *heap)
{
    g_free(heap->entries);
    *heap = (Heap){0};
}

static bool precedes(const HeapEntry *a, const HeapEntry *b)
{
    return (a->rank < b->rank) | ((a->rank == b->rank) & (a->tie_breaker < b->tie_breaker));
}

static void sift_up(Heap *heap, size_t hole, HeapEntry entry)
{
    for (; hole > 0 && precedes(&entry, &heap->entries[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap->entries[hole] = heap->entries[(hole - 1) / 2];
    heap->entries[hole] = entry;
}

void heap_push(Heap *heap, HeapEntry entry)
{
    if (heap->count == heap->capacity) {
        heap->capacity = MAX(2 * heap->capacity, 64);
        heap->entries = g_renew(HeapEntry, heap->entries, heap->capacity);
    }
    sift_up(heap, heap->count++, entry);
}

HeapEntry heap_pop(Heap *heap)
{
    HeapEntry *entries = heap->entries;
    HeapEntry first = entries[0];
    size_t hole = 0;
    heap->count--;
    /* The last entry belongs near the bottom, so the hole goes all the way down before it is
     * filled. */
    for (size_t child = 1; child < heap->count; child = 2 * hole + 1) {
        child += child + 1 < heap->count && precedes(&entries[child + 1], &entries[child]);
        entries[hole] = entries[child];
        hole = child;
    }
    sift_up(heap, hole, entries[heap->count]);
    return first;
}
