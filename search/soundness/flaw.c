#include "search/soundness/flaw.h"

GArray *nodes_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(uint32_t));
}

void nodes_renumber(GArray *nodes, const uint32_t *numbers)
{
    for (uint32_t i = 0; i < nodes->len; i++)
        g_array_index(nodes, uint32_t, i) = numbers[g_array_index(nodes, uint32_t, i)];
}

Flaw *flaw_new(FlawKind kind, GArray *run)
{
    Flaw *flaw = g_new(Flaw, 1);
    *flaw = (Flaw){kind, nodes_new(), nodes_new(), .run = run};
    return flaw;
}

void flaw_free(Flaw *flaw)
{
    g_array_unref(flaw->places);
    g_array_unref(flaw->transitions);
    g_clear_pointer(&flaw->run, g_array_unref);
    g_free(flaw);
}

GPtrArray *flaws_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)flaw_free);
}
