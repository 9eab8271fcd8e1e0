#include "search/symmetry/group.h"

#include "base/disjoint.h"

#include <nausparse.h>
#include <setjmp.h>

#if !HAVE_TLS
#error "Methods run side by side, so nauty must be built with thread-local storage"
#endif

#define MAX_WORK UINT64_C(4000000000)

enum {
    MAX_DEPTH = 4000,          /* of nauty's recursion */
    PRICE_OF_SETTING_UP = 100, /* for each vertex and each arc */
    PRICE_OF_ARC = 4,
    PRICE_OF_SPLIT = 60,
};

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

/* nauty hands its callbacks no data of ours, but they can find this from the graph or the orbits.
 */
typedef struct {
    sparsegraph graph;
    Meter *meter;
    uint64_t work;
    jmp_buf way_out;
    GArray *generators;
    int orbits[];
} Session;

/* nauty's own way to be stopped is a flag for the whole process. All that it allocates hangs on
 * variables that `forget_nauty` clears, so it can be left by a jump. */
static void count_work(Session *session, uint64_t work, int depth)
{
    session->work += work;
    if (!meter_count(session->meter, work, 0) || session->work > MAX_WORK || depth > MAX_DEPTH)
        longjmp(session->way_out, 1);
}

static void forget_nauty(void)
{
    nauty_freedyn();
    nautil_freedyn();
    nausparse_freedyn();
}

static void refine_and_count(graph *data, int *lab, int *ptn, int level, int *cell_count,
                             int *scratch, set *active, int *code, int m, int n)
{
    int before = *cell_count;
    refine_sg(data, lab, ptn, level, cell_count, scratch, active, code, m, n);
    count_work((Session *)data,
               (uint64_t)PRICE_OF_ARC * (uint64_t)n +
                   (uint64_t)PRICE_OF_SPLIT * (uint64_t)(*cell_count - before),
               level);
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
    Generator generator = {.permutation.count = mappings->len, .base = (Vertex)base};
    generator.permutation.mappings = (Mapping *)g_array_free(mappings, FALSE);
    g_array_append_val(session->generators, generator);
    count_work(session, PRICE_OF_ARC * ((uint64_t)n + session->graph.nde), 0);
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

static int compare_colours(const void *left, const void *right, void *picture)
{
    return vertex_compare_colours(picture_record(picture, *(const Vertex *)left),
                                  picture_record(picture, *(const Vertex *)right));
}

/* `lab` lists the vertices by colour, and `ptn` is 0 at the last of each. */
static void partition_by_colour(const Picture *picture, int *lab, int *ptn)
{
    int count = (int)picture->records->len;
    for (int v = 0; v < count; v++)
        lab[v] = v;
    g_qsort_with_data(lab, count, sizeof *lab, compare_colours, (void *)picture);
    for (int i = 0; i < count; i++)
        ptn[i] = i + 1 < count && compare_colours(&lab[i], &lab[i + 1], (void *)picture) == 0;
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
    options.userrefproc = refine_and_count;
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
    *session = (Session){adjacency_of(picture), meter, .generators = generators};
    g_autofree int *lab = g_new(int, count);
    g_autofree int *ptn = g_new(int, count);
    partition_by_colour(picture, lab, ptn);
    run_nauty(session, lab, ptn);
    g_free(session->graph.v);
    g_free(session->graph.d);
    g_free(session->graph.e);
    return generators;
}
