#include "search/reduce/recipe.h"

const Recipe *recipe_single(Arena *arena, uint32_t transition)
{
    return arena_copy(arena, &(Recipe){.length = 1, .transition = transition}, sizeof(Recipe));
}

const Recipe *recipe_join(Arena *arena, const Recipe *first, const Recipe *second)
{
    if (!first || !second)
        return first ? first : second;
    Recipe both = {first, second, first->length + second->length, first->transition};
    return arena_copy(arena, &both, sizeof both);
}

const Recipe *recipe_repeat(Arena *arena, const Recipe *recipe, uint32_t times)
{
    if (times == 0)
        return NULL;
    const Recipe *half = recipe_repeat(arena, recipe, times / 2);
    return recipe_join(arena, recipe_join(arena, half, half), times % 2 ? recipe : NULL);
}

/* The tree can be as deep as the net is large, so the stack is explicit. */
void recipe_unfold(const Recipe *recipe, GArray *run)
{
    g_autoptr(GPtrArray) later = g_ptr_array_new();
    while (recipe) {
        for (; recipe->first; recipe = recipe->first)
            g_ptr_array_add(later, (void *)recipe->second);
        g_array_append_val(run, recipe->transition);
        recipe = later->len > 0 ? g_ptr_array_steal_index_fast(later, later->len - 1) : NULL;
    }
}
