/* A priority queue of numbers. The least rank comes first, and among those the least tie-breaker.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t rank, tie_breaker;
    uint64_t item;
} HeapEntry;

/* All zero is an empty heap. */
typedef struct {
    HeapEntry *entries;
    size_t count, capacity;
} Heap;

void heap_clear(Heap *heap);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Heap, heap_clear)

void heap_push(Heap *heap, HeapEntry entry);

/* The heap is not empty. */
HeapEntry heap_pop(Heap *heap);
