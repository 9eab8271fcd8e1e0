#include "search/symmetry/refiner.h"

#include "base/hash.h"
#include "search/symmetry/picture.h"

#include <stdlib.h>

enum {
    PRICE_OF_VERTEX = 4,
    PRICE_OF_ARC = 8,
    PRICE_OF_SPLIT = 30,
};

/* A cell goes by the position where it starts. */
typedef struct {
    int end;
    int touched; /* so many of its last vertices have a neighbour in the splitter */
    bool is_waiting;
} CellRecord;

typedef struct {
    int cell, position;
    int neighbours; /* in the splitter */
} Standing;

struct Refiner {
    const sparsegraph *adjacency;
    Meter *meter;
    CellRecord *records;    /* by cell */
    Standing *standings;    /* by vertex */
    int *waiting, *touched; /* cells: the splitters to come, and those that the last one reached */
    int waiting_count, touched_count;
};

Refiner *refiner_new(const sparsegraph *adjacency, Meter *meter)
{
    int count = adjacency->nv;
    Refiner *refiner = g_new(Refiner, 1);
    *refiner = (Refiner){adjacency,
                         meter,
                         g_new(CellRecord, count),
                         g_new(Standing, count),
                         .waiting = g_new(int, count),
                         .touched = g_new(int, count)};
    return refiner;
}

void refiner_free(Refiner *refiner)
{
    g_free(refiner->records);
    g_free(refiner->standings);
    g_free(refiner->waiting);
    g_free(refiner->touched);
    g_free(refiner);
}

static bool count_work(Refiner *refiner, int price, int count)
{
    return meter_count(refiner->meter,
                       picture_price_factor((uint64_t)refiner->adjacency->nv) * (uint64_t)price *
                           (uint64_t)count,
                       0);
}

static void enlist(Refiner *refiner, int cell)
{
    if (!refiner->records[cell].is_waiting)
        refiner->waiting[refiner->waiting_count++] = cell;
    refiner->records[cell].is_waiting = true;
}

static void take_in(Refiner *refiner, const Cells *cells, const set *active)
{
    refiner->waiting_count = 0;
    for (int position = 0, cell = 0; position < refiner->adjacency->nv; position++) {
        refiner->standings[cells->lab[position]] = (Standing){cell, position, 0};
        if (cells->ptn[position] > cells->level)
            continue;
        refiner->records[cell] = (CellRecord){.end = position + 1};
        if (ISELEMENT(active, cell))
            enlist(refiner, cell);
        cell = position + 1;
    }
}

/* Moves a vertex to the back of its cell when it is first reached. */
static void touch(Refiner *refiner, int *lab, int vertex)
{
    Standing *standing = &refiner->standings[vertex];
    CellRecord *record = &refiner->records[standing->cell];
    if (record->end == standing->cell + 1 || standing->neighbours++ > 0)
        return;
    if (record->touched++ == 0)
        refiner->touched[refiner->touched_count++] = standing->cell;
    int back = record->end - record->touched;
    lab[standing->position] = lab[back];
    refiner->standings[lab[back]].position = standing->position;
    lab[back] = vertex;
    standing->position = back;
}

static int compare_numbers(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

static int compare_neighbours(const void *left, const void *right, void *data)
{
    const Standing *standings = data;
    return standings[*(const int *)left].neighbours - standings[*(const int *)right].neighbours;
}

static void sort_by_neighbours(Refiner *refiner, int *vertices, int count)
{
    for (int i = 1; i < count; i++)
        if (compare_neighbours(&vertices[0], &vertices[i], refiner->standings) != 0) {
            count_work(refiner, PRICE_OF_SPLIT, count);
            g_qsort_with_data(vertices, count, sizeof *vertices, compare_neighbours,
                              refiner->standings);
            return;
        }
}

/* Makes a cell of each run of touched vertices with equally many neighbours. */
static void cut(Refiner *refiner, Cells *cells, int cell, int first, int end)
{
    for (int position = first, last_count = 0; position < end; position++) {
        Standing *standing = &refiner->standings[cells->lab[position]];
        if (standing->neighbours != last_count) {
            last_count = standing->neighbours;
            cells->trace =
                hash_word(cells->trace + ((uint64_t)last_count << 32 | (uint32_t)position));
            if (position > cell) {
                refiner->records[cell].end = position;
                cell = position;
                refiner->records[cell] = (CellRecord){.end = end};
                cells->ptn[position - 1] = cells->level;
                cells->cell_count++;
            }
        }
        *standing = (Standing){cell, position, 0};
    }
}

/* Once a cell has been a splitter, its largest piece can split nothing that the others do not. */
static void split(Refiner *refiner, Cells *cells, int cell)
{
    CellRecord *records = refiner->records;
    int end = records[cell].end;
    int first = end - records[cell].touched;
    records[cell].touched = 0;
    sort_by_neighbours(refiner, cells->lab + first, end - first);
    cut(refiner, cells, cell, first, end);
    int spared = cell;
    for (int piece = cell; piece < end && !records[cell].is_waiting; piece = records[piece].end)
        if (records[piece].end - piece > records[spared].end - spared)
            spared = piece;
    for (int piece = cell; piece < end; piece = records[piece].end)
        if (piece != spared)
            enlist(refiner, piece);
}

static bool split_by(Refiner *refiner, Cells *cells, int splitter)
{
    const sparsegraph *adjacency = refiner->adjacency;
    refiner->records[splitter].is_waiting = false;
    refiner->touched_count = 0;
    for (int position = splitter; position < refiner->records[splitter].end; position++) {
        int vertex = cells->lab[position];
        for (int i = 0; i < adjacency->d[vertex]; i++)
            touch(refiner, cells->lab, adjacency->e[adjacency->v[vertex] + (size_t)i]);
        if (!count_work(refiner, PRICE_OF_ARC, 1 + adjacency->d[vertex]))
            return false;
    }
    if (refiner->touched_count > 1)
        qsort(refiner->touched, (size_t)refiner->touched_count, sizeof(int), compare_numbers);
    for (int i = 0; i < refiner->touched_count; i++)
        split(refiner, cells, refiner->touched[i]);
    return count_work(refiner, PRICE_OF_SPLIT, refiner->touched_count);
}

bool refiner_run(Refiner *refiner, Cells *cells, const set *active)
{
    int count = refiner->adjacency->nv;
    take_in(refiner, cells, active);
    bool goes_on = count_work(refiner, PRICE_OF_VERTEX, count);
    while (goes_on && refiner->waiting_count > 0 && cells->cell_count < count)
        goes_on = split_by(refiner, cells, refiner->waiting[--refiner->waiting_count]);
    return goes_on;
}
