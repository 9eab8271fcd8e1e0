#include "abstraction/native_lookup.h"

#include <inttypes.h>

#define TABLE "((const uint32_t *)%" PRIuPTR "u)"

static void write_tree(GString *source, const Tree *tree, uint32_t number, const Layout *layout)
{
    g_string_append_printf(source, "size_t t%u = " TABLE, number, (uintptr_t)tree->table);
    if (tree->left == NO_TREE) {
        Field field = layout->fields[tree->cell];
        g_string_append_printf(source, "[state[%u] >> %u & %uu];\n", field.word, field.shift,
                               field.mask);
    } else {
        g_string_append_printf(source, "[t%d * %u + t%d];\n", tree->left, tree->width, tree->right);
    }
    bool has_distances = false;
    for (uint32_t s = 0; s < tree->state_count; s++)
        has_distances |= tree->distances[s] > 0;
    if (has_distances)
        g_string_append_printf(source, "detail += " TABLE "[t%u];\n", (uintptr_t)tree->distances,
                               number);
    if (tree->parent == NO_TREE)
        g_string_append_printf(source, "pruned |= t%u == %u;\n", number, tree->state_count);
}

static void write_database(GString *source, const Database *database, const Layout *layout,
                           Costs costs, uint32_t cap)
{
    g_string_append_printf(source, "{\nuint64_t detail = 0, pruned = 0, least = %d, d;\n",
                           UNREACHABLE);
    for (uint32_t t = 0; t < database->forest->trees->len; t++)
        write_tree(source, forest_tree(database->forest, t), t, layout);
    for (uint32_t d = 0; d < database->disjunct_count; d++)
        g_string_append_printf(source, "uint64_t sum%u = 0;\n", d);
    for (uint32_t i = 0; i < database->addends->len; i++) {
        const Addend *addend = &g_array_index(database->addends, Addend, i);
        g_string_append_printf(source, "d = " TABLE "[t%u]; sum%u += d == %d ? d : MIN(d, %uu);\n",
                               (uintptr_t)addend->distances[costs], addend->root, addend->disjunct,
                               UNREACHABLE, cap);
    }
    for (uint32_t d = 0; d < database->disjunct_count; d++)
        g_string_append_printf(source, "least = MIN(least, sum%u);\n", d);
    g_string_append_printf(source,
                           "return (Estimate){pruned ? %d : least, MIN(detail, UINT32_MAX)};\n}\n",
                           UNREACHABLE);
}

GString *native_lookups_write(const GPtrArray *databases, const Layout *layout, Costs costs,
                              uint32_t cap)
{
    uint64_t parts = 0;
    for (uint32_t i = 0; i < databases->len; i++) {
        const Database *database = databases->pdata[i];
        parts += (uint64_t)database->forest->trees->len + database->addends->len +
                 database->disjunct_count;
    }
    if (parts > MAX_NATIVE_PARTS)
        return NULL;
    GString *source = g_string_new("#include <stddef.h>\n#include <stdint.h>\n"
                                   "#define MIN(a, b) ((a) < (b) ? (a) : (b))\n"
                                   "typedef struct { uint32_t distance, detail; } Estimate;\n");
    for (uint32_t i = 0; i < databases->len; i++) {
        g_string_append_printf(source, "static Estimate lookup%u(const uint64_t *state)\n", i);
        write_database(source, databases->pdata[i], layout, costs, cap);
    }
    g_string_append(source, "Estimate (*const lookups[])(const uint64_t *) = {\n");
    for (uint32_t i = 0; i < databases->len; i++)
        g_string_append_printf(source, "lookup%u,\n", i);
    return g_string_append(source, "};\n");
}
