#include "base/heap.h"

#include <criterion/criterion.h>

static int compare_entries(const void *left, const void *right)
{
    const HeapEntry *a = left;
    const HeapEntry *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->tie_breaker > b->tie_breaker) - (a->tie_breaker < b->tie_breaker);
}

Test(heap, rank_counts_before_the_tie_breaker_in_all_64_bits)
{
    const HeapEntry sorted[] = {
        {0, 1, 0}, {0, UINT64_MAX, 1}, {1, 0, 2}, {UINT64_C(1) << 32, 0, 3}, {UINT64_MAX, 0, 4}};
    g_auto(Heap) heap = {0};
    for (size_t i = G_N_ELEMENTS(sorted); i-- > 0;)
        heap_push(&heap, sorted[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(sorted); i++)
        cr_assert_eq(heap_pop(&heap).item, i);
    cr_assert_eq(heap.count, 0);
}

Test(heap, pushes_and_pops_in_any_order_agree_with_a_sorted_list)
{
    enum {
        PUSHES = 1000
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(HeapEntry));
    g_auto(Heap) heap = {0};
    for (uint64_t item = 0; item < PUSHES || list->len > 0;) {
        if (item < PUSHES && (list->len == 0 || g_rand_int_range(random, 0, 3) > 0)) {
            HeapEntry entry = {g_rand_int_range(random, 0, 20), g_rand_int(random), item++};
            heap_push(&heap, entry);
            g_array_append_val(list, entry);
        } else {
            g_array_sort(list, compare_entries);
            cr_assert_eq(heap_pop(&heap).item, g_array_index(list, HeapEntry, 0).item);
            g_array_remove_index(list, 0);
        }
    }
    cr_assert_eq(heap.count, 0);
}
