#include "bench/compare/report.h"

#include <math.h>

enum {
    NAME_COLUMNS = 3, /* in the table of runs; the figures follow */
    MAX_COLUMNS = NAME_COLUMNS + FIGURE_COUNT,
    MEBIBYTE = 1 << 20,
};

static const struct {
    const char *key, *heading;
    double unit; /* of the table */
    int tsv_decimals, table_decimals;
} columns[FIGURE_COUNT] = {
    [FIGURE_EXPLORED] = {"explored", "explored", 1, 0, 0},
    [FIGURE_SECONDS] = {"seconds", "seconds", 1, 4, 3},
    [FIGURE_PEAK_MEMORY] = {"peak_bytes", "peak MiB", MEBIBYTE, 0, 1},
    [FIGURE_ADDED_MEMORY] = {"added_bytes", "added MiB", MEBIBYTE, 0, 1},
    [FIGURE_TRACE_LENGTH] = {"trace_length", "trace", 1, 0, 0},
};

/* Cells in reading order, which it owns. The first row is the heading. */
typedef struct {
    GPtrArray *cells;
    uint32_t column_count, name_count;
} Grid;

static Grid grid_new(uint32_t name_count)
{
    return (Grid){g_ptr_array_new_with_free_func(g_free), name_count + FIGURE_COUNT, name_count};
}

/* A tab or a line end in a name would start another cell. */
static void add_text(Grid *grid, const char *text)
{
    g_ptr_array_add(grid->cells, g_strdelimit(g_utf8_make_valid(text, -1), "\t\r\n", ' '));
}

static void add_number(Grid *grid, double number, int decimals)
{
    g_ptr_array_add(grid->cells,
                    isnan(number) ? g_strdup("-") : g_strdup_printf("%.*f", decimals, number));
}

static void add_run(Grid *grid, const Comparison *comparison, uint32_t s, uint32_t c, bool is_tsv)
{
    const Subject *subject = comparison->subjects->pdata[s];
    const Contender *contender = comparison->contenders->pdata[c];
    const Result *result = comparison_result(comparison, s, c);
    bool has_chosen =
        result->setting && !contender->arguments[0] && outcome_is_answer(result->outcome);
    g_autofree char *method =
        g_strjoin("=", contender->name, has_chosen ? result->setting : NULL, NULL);
    add_text(grid, subject->name);
    add_text(grid, method);
    add_text(grid, outcome_name(result->outcome));
    for (Figure f = 0; f < FIGURE_COUNT; f++)
        add_number(grid, result->figures[f] / (is_tsv ? 1 : columns[f].unit),
                   is_tsv ? columns[f].tsv_decimals : columns[f].table_decimals);
}

static Grid grid_of_runs(const Comparison *comparison, bool is_tsv)
{
    Grid grid = grid_new(NAME_COLUMNS);
    add_text(&grid, "model");
    add_text(&grid, "method");
    add_text(&grid, "outcome");
    for (Figure f = 0; f < FIGURE_COUNT; f++)
        add_text(&grid, is_tsv ? columns[f].key : columns[f].heading);
    for (uint32_t s = 0; s < comparison->subjects->len; s++)
        for (uint32_t c = 0; c < comparison->contenders->len; c++)
            add_run(&grid, comparison, s, c, is_tsv);
    return grid;
}

/* The geometric mean of the baseline's figure over the contender's, and how many subjects it has.
 */
static void add_ratio(Grid *grid, const Comparison *comparison, uint32_t contender, Figure figure)
{
    Outcome worst = comparison->counts_unfinished ? OUTCOME_MEMORY : OUTCOME_COMPLETE;
    double logarithms = 0;
    uint32_t count = 0;
    for (uint32_t s = 0; s < comparison->subjects->len; s++) {
        const Result *baseline = comparison_result(comparison, s, 0);
        const Result *result = comparison_result(comparison, s, contender);
        double logarithm = log(baseline->figures[figure] / result->figures[figure]);
        if (baseline->outcome <= worst && outcome_is_answer(result->outcome) &&
            isfinite(logarithm)) {
            logarithms += logarithm;
            count++;
        }
    }
    g_ptr_array_add(grid->cells, count
                                     ? g_strdup_printf("%.2f (%u)", exp(logarithms / count), count)
                                     : g_strdup("-"));
}

static Grid grid_of_ratios(const Comparison *comparison)
{
    Grid grid = grid_new(2);
    add_text(&grid, "method");
    add_text(&grid, "answered");
    for (Figure f = 0; f < FIGURE_COUNT; f++)
        add_text(&grid, columns[f].heading);
    for (uint32_t c = 0; c < comparison->contenders->len; c++) {
        const Contender *contender = comparison->contenders->pdata[c];
        uint32_t answered = 0;
        for (uint32_t s = 0; s < comparison->subjects->len; s++)
            answered += outcome_is_answer(comparison_result(comparison, s, c)->outcome);
        add_text(&grid, contender->name);
        g_ptr_array_add(grid.cells,
                        g_strdup_printf("%u of %u", answered, comparison->subjects->len));
        for (Figure f = 0; f < FIGURE_COUNT; f++)
            add_ratio(&grid, comparison, c, f);
    }
    return grid;
}

static char *escape_markdown(const char *cell)
{
    GString *escaped = g_string_new(NULL);
    for (; *cell; cell++) {
        if (strchr("\\|<&*`[", *cell))
            g_string_append_c(escaped, '\\');
        g_string_append_c(escaped, *cell);
    }
    return g_string_free(escaped, FALSE);
}

static void append_rule(GString *text, const Grid *grid, const int *widths)
{
    for (uint32_t column = 0; column < grid->column_count; column++) {
        g_autofree char *dashes = g_strnfill((gsize)widths[column] + 1, '-');
        g_string_append_printf(text, "|%s%c", dashes, column < grid->name_count ? '-' : ':');
    }
    g_string_append(text, "|\n");
}

/* Names go to the left and figures to the right. It frees the grid. */
static void append_aligned(GString *text, Grid grid)
{
    g_autoptr(GPtrArray) cells = grid.cells;
    int widths[MAX_COLUMNS] = {0};
    for (uint32_t i = 0; i < cells->len; i++) {
        g_autofree char *cell = cells->pdata[i];
        cells->pdata[i] = escape_markdown(cell);
        int *width = &widths[i % grid.column_count];
        *width = MAX(*width, (int)g_utf8_strlen(cells->pdata[i], -1));
    }
    for (uint32_t i = 0; i < cells->len; i++) {
        const char *cell = cells->pdata[i];
        uint32_t column = i % grid.column_count;
        int padding = widths[column] - (int)g_utf8_strlen(cell, -1);
        int before = column < grid.name_count ? 0 : padding;
        g_string_append_printf(text, "| %*s%s%*s %s", before, "", cell, padding - before, "",
                               column + 1 == grid.column_count ? "|\n" : "");
        if (i + 1 == grid.column_count)
            append_rule(text, &grid, widths);
    }
}

char *report_tsv(const Comparison *comparison)
{
    Grid grid = grid_of_runs(comparison, true);
    g_autoptr(GPtrArray) cells = grid.cells;
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < cells->len; i++) {
        g_string_append(text, cells->pdata[i]);
        g_string_append_c(text, (i + 1) % grid.column_count ? '\t' : '\n');
    }
    return g_string_free(text, FALSE);
}

char *report_tables(const Comparison *comparison)
{
    GString *text = g_string_new(NULL);
    append_aligned(text, grid_of_runs(comparison, false));
    if (comparison->contenders->len > 1) {
        g_string_append(text, "\nThe first method's figure over each method's, as a geometric mean "
                              "(of so many models):\n\n");
        append_aligned(text, grid_of_ratios(comparison));
    }
    return g_string_free(text, FALSE);
}
