/* Eight random processes that synchronise in pairs. Each one alone can reach all its locations, but
 * together they may not reach the goal. */
#include "bench/families/family.h"

#include "base/arena.h"

enum {
    PROCESS_COUNT = 8,
    EDGES_PER_LOCATION = 3,
};

/* An edge draws any process as its partner, and is internal if it draws its own. */
static const char *draw_sync(Arena *arena, GRand *random, int process)
{
    int partner = g_rand_int_range(random, 0, PROCESS_COUNT);
    if (partner == process)
        return NULL;
    return arena_printf(arena, "pair[%d][%d]%c", MIN(process, partner), MAX(process, partner),
                        process < partner ? '!' : '?');
}

static void write_process(GString *xml, GRand *random, int process, size_t size)
{
    g_autoptr(Arena) arena = arena_new();
    size_t edge_count = size * EDGES_PER_LOCATION;
    XmlLocation *locations = ARENA_NEW(arena, XmlLocation, size);
    XmlEdge *edges = ARENA_NEW(arena, XmlEdge, edge_count);
    for (size_t i = 0; i < size; i++)
        locations[i].name = arena_printf(arena, "L%zu", i);
    for (size_t i = 0; i < edge_count; i++) {
        size_t source = i / EDGES_PER_LOCATION;
        size_t stride = i % EDGES_PER_LOCATION ? (size_t)g_rand_int_range(random, 1, (int)size) : 1;
        edges[i] =
            (XmlEdge){source, (source + stride) % size, .sync = draw_sync(arena, random, process)};
    }
    xml_template(xml, &(XmlTemplate){arena_printf(arena, "P%d", process), NULL, NULL, locations,
                                     size, edges, edge_count});
}

static void write_model(GString *xml, Instance instance)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(instance.seed);
    g_autoptr(GString) system = g_string_new("system ");
    g_autoptr(GString) formula = g_string_new("E<> ");
    xml_begin(xml,
              "// Random processes of %u locations, from seed %u.\n"
              "// Process i sends to a later process j on pair[i][j].\n"
              "chan pair[%d][%d];",
              instance.size, instance.seed, PROCESS_COUNT, PROCESS_COUNT);
    for (int process = 0; process < PROCESS_COUNT; process++) {
        gboolean is_last = process == PROCESS_COUNT - 1;
        write_process(xml, random, process, instance.size);
        g_string_append_printf(system, "P%d%s", process, is_last ? ";" : ", ");
        g_string_append_printf(formula, "P%d.L%u%s", process, instance.size - 1,
                               is_last ? "" : " && ");
    }
    xml_end(xml, system->str, formula->str, "Every process is in its last location.");
}

const Family random_family = {"random", "the number of locations in a process", 2, 10000,
                              write_model};
