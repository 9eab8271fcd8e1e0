#include "search/symmetry/sheet.h"

#include "models/steps/words.h"

enum {
    PRICE_OF_CHANGE = 6,
};

static Fact fact_at(const Action *action, uint32_t point)
{
    return action->facts[point - action->cell_count];
}

/* Gives the number of its points. */
static uint32_t read_cell(Sheet *sheet, uint32_t cell)
{
    const Action *action = sheet->action;
    int32_t value = field_get(sheet->layout->fields[cell], sheet->state);
    uint32_t first = sheet->first_points[cell];
    if (first < action->cell_count) {
        sheet->contents[first].value = value;
        return 1;
    }
    uint32_t point = first;
    for (; point < action_first_clock(action) && fact_at(action, point).cell == cell; point++)
        sheet->contents[point].value = value == fact_at(action, point).value;
    return point - first;
}

Sheet sheet_make(const Action *action, const Layout *layout)
{
    Sheet sheet = {action, layout, g_new0(Content, action_point_count(action)),
                   g_new0(Word, layout->word_count), g_new(uint32_t, layout->cell_count)};
    for (uint32_t cell = 0; cell < layout->cell_count; cell++)
        sheet.first_points[cell] = UINT32_MAX;
    for (uint32_t point = action_first_clock(action); point-- > 0;)
        sheet.first_points[point < action->cell_count ? action->cells[point]
                                                      : fact_at(action, point).cell] = point;
    for (uint32_t cell = 0; cell < layout->cell_count; cell++)
        read_cell(&sheet, cell);
    for (uint32_t i = 0; i < action->clock_count; i++)
        sheet.contents[action_first_clock(action) + i].clock = action->clocks[i];
    return sheet;
}

void sheet_release(Sheet *sheet)
{
    g_free(sheet->contents);
    g_free(sheet->state);
    g_free(sheet->first_points);
}

uint64_t sheet_read(Sheet *sheet, const Word *state)
{
    const Layout *layout = sheet->layout;
    uint64_t work = layout->word_count;
    Differences differences = layout_differences(layout, sheet->state, state);
    for (uint32_t cell; differences_next(&differences, &cell);) {
        Field field = layout->fields[cell];
        field_set(field, sheet->state, field_get(field, state));
        work += PRICE_OF_CHANGE + read_cell(sheet, cell);
    }
    return work;
}

uint64_t sheet_write(const Sheet *sheet, const Content *contents, Word *state, bool *fits)
{
    const Action *action = sheet->action;
    const Field *fields = sheet->layout->fields;
    const Content *old = sheet->contents;
    uint64_t work = action_first_clock(action);
    uint32_t spilled = 0;
    for (uint32_t point = 0, end = action->cell_count; point < end; point++) {
        if (contents[point].value == old[point].value)
            continue;
        Field field = fields[action->cells[point]];
        spilled |= ((uint32_t)contents[point].value - (uint32_t)field.base) & ~field.mask;
        field_set(field, state, contents[point].value);
        work += PRICE_OF_CHANGE;
    }
    for (uint32_t point = action->cell_count, end = action_first_clock(action); point < end;
         point++)
        if (contents[point].value > old[point].value)
            field_set(fields[fact_at(action, point).cell], state, fact_at(action, point).value);
    *fits = !spilled;
    if (spilled)
        state_copy(state, sheet->state, sheet->layout->word_count);
    return work;
}
