#include "trace/marking.h"

#include "trace/summary.h"
#include "trace/wording.h"

enum {
    MAX_PLACES = 24,
    MAX_LACKS = 3,
};

void marking_append(GString *out, const Net *net, const int32_t *marking)
{
    uint32_t count = 0;
    for (uint32_t p = 0; p < net->place_count; p++)
        if (marking[p] > 0 && count++ < MAX_PLACES)
            g_string_append_printf(out, "%s%s=%d", count > 1 ? ", " : "", place_title(net, p),
                                   marking[p]);
    if (count == 0)
        g_string_append(out, "no tokens");
    else if (count > MAX_PLACES)
        g_string_append_printf(out, ", and %u more", count - MAX_PLACES);
}

void marking_append_firing(GString *out, const Net *net, uint32_t transition, const int32_t *after)
{
    uint32_t count = 0;
    g_string_append(out, transition_title(net, transition));
    for (int is_gain = 0; is_gain <= 1; is_gain++)
        FOR_EACH_NET_ARC (arc, net->transitions[transition].effects)
            if ((arc->weight > 0) == is_gain)
                g_string_append_printf(out, "%s%s=%d", count++ ? ", " : "  {",
                                       place_title(net, arc->node), after[arc->node]);
    g_string_append(out, count ? "}" : "");
}

static void append_need(GString *out, const char *place, int32_t weight, int32_t tokens,
                        bool is_inhibitor)
{
    if (weight == 1)
        g_string_append_printf(out, "%s token on %s", is_inhibitor ? "no" : "a", place);
    else
        g_string_append_printf(out, "%s%d tokens on %s", is_inhibitor ? "fewer than " : "", weight,
                               place);
    if (weight > 1 || is_inhibitor)
        g_string_append_printf(out, ", which has %d", tokens);
}

void marking_append_lack(GString *out, const Net *net, uint32_t transition, const int32_t *marking)
{
    const NetTransition *stopped = &net->transitions[transition];
    uint32_t count = 0;
    for (int is_inhibitor = 0; is_inhibitor <= 1; is_inhibitor++)
        FOR_EACH_NET_ARC (arc, is_inhibitor ? stopped->inhibitors : stopped->inputs)
            if ((marking[arc->node] >= arc->weight) == is_inhibitor && count++ < MAX_LACKS)
                append_need(g_string_append(out, count > 1 ? ", and " : "needs "),
                            place_title(net, arc->node), arc->weight, marking[arc->node],
                            is_inhibitor);
    if (count > MAX_LACKS)
        g_string_append_printf(out, ", and %u more", count - MAX_LACKS);
}

static bool is_waiting(const NetTransition *transition, const int32_t *marking)
{
    FOR_EACH_NET_ARC (arc, transition->inputs)
        if (marking[arc->node] > 0)
            return true;
    return transition->inputs.count == 0;
}

void marking_add_waiting_lines(GPtrArray *lines, const Net *net, const int32_t *marking)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) line = g_string_new(NULL);
    for (uint32_t t = 0; t < net->transition_count; t++) {
        if (!is_waiting(&net->transitions[t], marking))
            continue;
        g_string_printf(line, "%s ", transition_title(net, t));
        marking_append_lack(line, net, t, marking);
        g_ptr_array_add(all, wording_printable(line->str));
    }
    summary_add_lines(lines, all);
    if (all->len < net->transition_count)
        g_ptr_array_add(lines, g_strdup_printf("no %stransition has a token on any of its inputs",
                                               all->len ? "other " : ""));
}
