/* How the cells of a discrete state are packed into words. Engines work on packed states only.
 * No field crosses a word, and unused bits are 0, so equal states have equal words. */
#pragma once

#include "models/network.h"

typedef uint64_t Word;

enum {
    BITS_IN_WORD = 64,
};

/* A cell's value is `base` plus the bits `mask << shift` of one word. */
typedef struct {
    uint32_t word, shift;
    uint32_t mask;
    int32_t base;
} Field;

typedef struct {
    Field *fields;    /* by cell */
    uint32_t *owners; /* by bit of a state: its cell */
    uint32_t cell_count;
    uint32_t word_count; /* at least 1 */
    uint32_t bit_count;  /* up to the last used bit */
} Layout;

/* With room for the whole range of each cell. */
Layout *layout_new(const Network *network);

/* With so many bits for each cell. Only a net may have too few: see `search/widening.h`. */
Layout *layout_of_widths(const Network *network, const uint8_t *widths);

void layout_free(Layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)

void layout_pack(const Layout *layout, const int32_t *cells, Word *state);
void layout_unpack(const Layout *layout, const Word *state, int32_t *cells);

static inline uint32_t field_bits(Field field, const Word *state)
{
    return (uint32_t)(state[field.word] >> field.shift) & field.mask;
}

static inline int32_t field_get(Field field, const Word *state)
{
    return (int32_t)(field_bits(field, state) + (uint32_t)field.base);
}

static inline void field_set(Field field, Word *state, int32_t value)
{
    Word others = state[field.word] & ~((Word)field.mask << field.shift);
    state[field.word] = others | (Word)((uint32_t)value - (uint32_t)field.base) << field.shift;
}

/* Goes through the cells in which two states differ. */
typedef struct {
    const Layout *layout;
    const Word *left, *right;
    uint32_t word;
    Word bits; /* of that word, still to go */
} Differences;

static inline Differences layout_differences(const Layout *layout, const Word *left,
                                             const Word *right)
{
    return (Differences){layout, left, right, 0, left[0] ^ right[0]};
}

static inline bool differences_next(Differences *differences, uint32_t *cell)
{
    const Layout *layout = differences->layout;
    while (differences->bits == 0) {
        if (++differences->word == layout->word_count)
            return false;
        differences->bits =
            differences->left[differences->word] ^ differences->right[differences->word];
    }
    *cell = layout->owners[differences->word * BITS_IN_WORD +
                           (uint32_t)__builtin_ctzll(differences->bits)];
    differences->bits &= ~((Word)layout->fields[*cell].mask << layout->fields[*cell].shift);
    return true;
}
