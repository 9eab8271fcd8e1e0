/* A recipe is a run of the original net, as a tree whose parts are shared. NULL is the empty run.
 */
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct Recipe Recipe;
struct Recipe {
    const Recipe *first, *second; /* both NULL in a single transition */
    uint32_t length;
    uint32_t transition; /* the first that it fires */
};

static inline uint64_t recipe_length(const Recipe *recipe)
{
    return recipe ? recipe->length : 0;
}

const Recipe *recipe_single(Arena *arena, uint32_t transition);
const Recipe *recipe_join(Arena *arena, const Recipe *first, const Recipe *second);
const Recipe *recipe_repeat(Arena *arena, const Recipe *recipe, uint32_t times);

/* Appends the transitions to `run`, as uint32_t. */
void recipe_unfold(const Recipe *recipe, GArray *run);
