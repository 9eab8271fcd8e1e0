#include "cli/summary.h"

#include <stdio.h>

/* Writes the queries with this verdict as "1-3, 7", and counts them. */
static uint32_t list_queries(GString *list, const Status *verdicts, uint32_t count, Status verdict)
{
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (verdicts[i] != verdict)
            continue;
        if (i == 0 || verdicts[i - 1] != verdict)
            g_string_append_printf(list, "%s%u", total ? ", " : "", i + 1);
        else if (i + 1 == count || verdicts[i + 1] != verdict)
            g_string_append_printf(list, "-%u", i + 1);
        total++;
    }
    return total;
}

void summary_print(const Status *verdicts, uint32_t count, const char *one, const char *several)
{
    static const Status order[] = {STATUS_SATISFIED, STATUS_UNKNOWN, STATUS_VIOLATED, STATUS_ERROR};
    printf("\n");
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        g_autoptr(GString) list = g_string_new(NULL);
        uint32_t total = list_queries(list, verdicts, count, order[i]);
        if (total == 0)
            continue;
        printf("%u of %u ", total, count);
        output_coloured(order[i], status_verdict(order[i]));
        printf(": %s %s\n", total == 1 ? one : several, list->str);
    }
}
