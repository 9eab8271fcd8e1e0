#include "models/layout.h"

#include <string.h>

Layout *layout_new(const Network *network)
{
    g_autofree uint8_t *widths = g_new(uint8_t, network->cell_count);
    for (uint32_t c = 0; c < network->cell_count; c++) {
        Interval range = network->cells[c].range;
        widths[c] = interval_is_point(range) ? 0 : (uint8_t)g_bit_storage(interval_size(range) - 1);
    }
    return layout_of_widths(network, widths);
}

Layout *layout_of_widths(const Network *network, const uint8_t *widths)
{
    Layout *layout = g_new0(Layout, 1);
    layout->cell_count = network->cell_count;
    layout->fields = g_new(Field, network->cell_count);
    uint32_t word = 0;
    uint32_t used = 0;
    for (uint32_t c = 0; c < network->cell_count; c++) {
        Interval range = network->cells[c].range;
        uint32_t bits = widths[c];
        if (used + bits > BITS_IN_WORD) {
            word++;
            used = 0;
        }
        layout->fields[c] =
            (Field){word, bits ? used : 0, (uint32_t)((UINT64_C(1) << bits) - 1), range.min};
        used += bits;
    }
    layout->word_count = word + 1;
    layout->bit_count = word * BITS_IN_WORD + used;
    layout->owners = g_new(uint32_t, layout->bit_count);
    for (uint32_t c = 0; c < network->cell_count; c++) {
        Field field = layout->fields[c];
        for (uint32_t bit = 0; (Word)field.mask >> bit; bit++)
            layout->owners[field.word * BITS_IN_WORD + field.shift + bit] = c;
    }
    return layout;
}

void layout_free(Layout *layout)
{
    g_free(layout->fields);
    g_free(layout->owners);
    g_free(layout);
}

void layout_pack(const Layout *layout, const int32_t *cells, Word *state)
{
    memset(state, 0, layout->word_count * sizeof(Word));
    for (uint32_t c = 0; c < layout->cell_count; c++)
        field_set(layout->fields[c], state, cells[c]);
}

void layout_unpack(const Layout *layout, const Word *state, int32_t *cells)
{
    for (uint32_t c = 0; c < layout->cell_count; c++)
        cells[c] = field_get(layout->fields[c], state);
}
