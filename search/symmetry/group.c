#include "search/symmetry/group.h"

#include "search/symmetry/refiner.h"

#include <limits.h>
#include <setjmp.h>

#if !HAVE_TLS
#error "Methods run side by side, so nauty must be built with thread-local storage"
#endif

#define MAX_WORK UINT64_C(4000000000)

enum {
    MAX_DEPTH = 4000,         /* of nauty's recursion */
    PRICE_OF_SETTING_UP = 30, /* for each vertex and each arc */
    PRICE_OF_ARC = 4,
    PRICE_OF_COMPARISON = 10,
};

/* nauty hands its callbacks no data of ours, but they can find this from the graph or the orbits.
 */
typedef struct {
    sparsegraph graph;
    Meter *meter;
    Refiner *refiner;
    uint64_t last_work; /* of the budget, at which it settles for a subgroup */
    jmp_buf way_out;
    GArray *generators;
    int orbits[];
} Session;

static uint64_t work_done(const Meter *meter)
{
    return meter->budget->work + meter->work;
}

/* nauty's own way to be stopped is a flag for the whole process. All that it allocates hangs on
 * variables of the thread, which this clears, so it can be left by a jump. */
static void forget_nauty(void)
{
    nauty_freedyn();
    nautil_freedyn();
    nausparse_freedyn();
}

/* NOLINTNEXTLINE(readability-non-const-parameter): nauty sets the type */
static void refine_cells(graph *data, int *lab, int *ptn, int level, int *cell_count,
                         G_GNUC_UNUSED int *scratch, set *active, int *code, G_GNUC_UNUSED int m,
                         G_GNUC_UNUSED int n)
{
    Session *session = (Session *)data;
    Cells cells = {lab, ptn, level, *cell_count, 0};
    if (!refiner_run(session->refiner, &cells, active) || level > MAX_DEPTH ||
        work_done(session->meter) > session->last_work)
        longjmp(session->way_out, 1);
    *cell_count = cells.cell_count;
    *code = (int)(cells.trace % SHRT_MAX);
}

/* The first of the smallest cells. Its vertices then stand for single components, and not for
 * pairs of them. */
/* NOLINTNEXTLINE(readability-non-const-parameter): nauty sets the type */
static int choose_cell(G_GNUC_UNUSED graph *data, G_GNUC_UNUSED int *lab, int *ptn, int level,
                       G_GNUC_UNUSED int smart_level, G_GNUC_UNUSED boolean is_directed, int hint,
                       G_GNUC_UNUSED int m, int n)
{
    if (hint >= 0 && ptn[hint] > level && (hint == 0 || ptn[hint - 1] <= level))
        return hint;
    int best = 0;
    int best_size = n + 1;
    for (int first = 0, last = 0; first < n && best_size > 2; first = ++last) {
        while (ptn[last] > level)
            last++;
        if (last > first && last - first + 1 < best_size) {
            best = first;
            best_size = last - first + 1;
        }
    }
    return best;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): nauty sets the type */
static void keep_generator(G_GNUC_UNUSED int number, int *images, int *orbits,
                           G_GNUC_UNUSED int orbit_count, int base, int n)
{
    Session *session = (Session *)((char *)orbits - offsetof(Session, orbits));
    GArray *mappings = g_array_new(FALSE, FALSE, sizeof(Mapping));
    for (int v = 0; v < n; v++)
        if (images[v] != v)
            g_array_append_vals(mappings, &(Mapping){(uint32_t)v, (uint32_t)images[v]}, 1);
    Generator generator = {permutation_take(mappings), (Vertex)base};
    g_array_append_val(session->generators, generator);
    meter_count(session->meter, PRICE_OF_ARC * ((uint64_t)n + session->graph.nde), 0);
}

static sparsegraph adjacency_of(const Picture *picture)
{
    uint32_t count = picture->records->len;
    sparsegraph sparse = {.nde = 2 * picture->arc_count,
                          .v = g_new(size_t, count),
                          .nv = (int)count,
                          .d = g_new0(int, count),
                          .e = g_new(int, 2 * picture->arc_count)};
    for (Vertex v = 0; v < count; v++) {
        const VertexRecord *record = picture_record(picture, v);
        sparse.d[v] += (int)record->part_count;
        for (uint32_t i = 0; i < record->part_count; i++)
            sparse.d[record->parts[i]]++;
    }
    size_t end = 0;
    for (Vertex v = 0; v < count; v++)
        sparse.v[v] = end += (size_t)sparse.d[v];
    for (Vertex v = 0; v < count; v++) {
        const VertexRecord *record = picture_record(picture, v);
        for (uint32_t i = 0; i < record->part_count; i++) {
            sparse.e[--sparse.v[v]] = (int)record->parts[i];
            sparse.e[--sparse.v[record->parts[i]]] = (int)v;
        }
    }
    return sparse;
}

typedef struct {
    const Picture *picture;
    Meter *meter;
} Palette;

static int compare_colours(const void *left, const void *right, void *data)
{
    const Palette *palette = data;
    meter_count(palette->meter, PRICE_OF_COMPARISON, 0);
    return vertex_compare_colours(picture_record(palette->picture, *(const Vertex *)left),
                                  picture_record(palette->picture, *(const Vertex *)right));
}

/* `lab` lists the vertices by colour, and `ptn` is 0 at the last of each. */
static void partition_by_colour(Palette *palette, int *lab, int *ptn)
{
    int count = (int)palette->picture->records->len;
    for (int v = 0; v < count; v++)
        lab[v] = v;
    g_qsort_with_data(lab, count, sizeof *lab, compare_colours, palette);
    for (int i = 0; i < count; i++)
        ptn[i] = i + 1 < count && compare_colours(&lab[i], &lab[i + 1], palette) == 0;
}

static void run_nauty(Session *session, int *lab, int *ptn)
{
    enum {
        STORED_AUTOMORPHISMS = 50,
    };
    dispatchvec dispatch = dispatch_sparse;
    dispatch.targetcell = choose_cell;
    DEFAULTOPTIONS_SPARSEGRAPH(options);
    options.dispatch = &dispatch;
    options.defaultptn = FALSE;
    options.userrefproc = refine_cells;
    options.userautomproc = keep_generator;
    int n = session->graph.nv;
    int m = SETWORDSNEEDED(n);
    int room = 2 * STORED_AUTOMORPHISMS * m;
    setword *workspace = g_new(setword, room);
    statsblk statistics;
    if (setjmp(session->way_out) == 0)
        nauty((graph *)session, lab, ptn, NULL, session->orbits, &options, &statistics, workspace,
              room, m, n, NULL);
    forget_nauty();
    g_free(workspace);
}

static void release_generator(void *generator)
{
    g_free(((Generator *)generator)->permutation.mappings);
}

GArray *picture_automorphisms(const Picture *picture, Meter *meter)
{
    uint32_t count = picture->records->len;
    GArray *generators = g_array_new(FALSE, FALSE, sizeof(Generator));
    g_array_set_clear_func(generators, release_generator);
    if (!meter_count(meter, PRICE_OF_SETTING_UP * (count + picture->arc_count), 0))
        return generators;
    g_autofree Session *session = g_malloc(sizeof(Session) + count * sizeof(int));
    *session = (Session){adjacency_of(picture), meter, .last_work = work_done(meter) + MAX_WORK,
                         .generators = generators};
    session->refiner = refiner_new(&session->graph, meter);
    g_autofree int *lab = g_new(int, count);
    g_autofree int *ptn = g_new(int, count);
    partition_by_colour(&(Palette){picture, meter}, lab, ptn);
    run_nauty(session, lab, ptn);
    refiner_free(session->refiner);
    g_free(session->graph.v);
    g_free(session->graph.d);
    g_free(session->graph.e);
    return generators;
}
