#include "search/symmetry/permutation.h"

#include "base/disjoint.h"

Permutation permutation_take(GArray *mappings)
{
    uint32_t count = mappings->len;
    return (Permutation){(Mapping *)g_array_free(mappings, FALSE), count};
}

uint32_t permutation_image(Permutation permutation, uint32_t point)
{
    uint32_t low = 0;
    for (uint32_t high = permutation.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (permutation.mappings[middle].point < point)
            low = middle + 1;
        else
            high = middle;
    }
    bool moves = low < permutation.count && permutation.mappings[low].point == point;
    return moves ? permutation.mappings[low].image : point;
}

void permutation_pull(Permutation permutation, uint32_t *numbers)
{
    g_autofree uint32_t *taken = g_new(uint32_t, permutation.count);
    for (uint32_t i = 0; i < permutation.count; i++)
        taken[i] = numbers[permutation.mappings[i].image];
    for (uint32_t i = 0; i < permutation.count; i++)
        numbers[permutation.mappings[i].point] = taken[i];
}

void permutation_join_orbits(Permutation permutation, uint32_t *leaders)
{
    for (uint32_t i = 0; i < permutation.count; i++) {
        uint32_t left = disjoint_find(leaders, permutation.mappings[i].point);
        uint32_t right = disjoint_find(leaders, permutation.mappings[i].image);
        disjoint_unite(leaders, MIN(left, right), MAX(left, right));
    }
}
