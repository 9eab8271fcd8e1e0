#include "trace/explanation.h"

#include "trace/grounds.h"
#include "trace/marking.h"
#include "trace/semantics.h"
#include "trace/waiting.h"
#include "trace/wording.h"

static bool is_deadlock(const Network *network, const ConcreteState *state)
{
    g_autoptr(Semantics) semantics = semantics_new(network);
    return semantics_is_deadlock(semantics, state);
}

Explanation *explanation_new(const char *heading)
{
    Explanation *explanation = g_new(Explanation, 1);
    *explanation = (Explanation){heading, g_ptr_array_new_with_free_func(g_free)};
    return explanation;
}

Explanation *explanation_of_goal(const Network *network, const ConcreteState *state,
                                 const Expr *goal)
{
    const Net *net = network->net;
    Explanation *explanation = explanation_new(net ? "in the last marking" : "in the last state");
    if (grounds_add_lines(explanation->lines, network, state, goal,
                          goal->flags & EXPR_TESTS_DEADLOCK && is_deadlock(network, state))) {
        explanation->heading =
            net ? "the last marking is a deadlock" : "the last state is a deadlock";
        if (net)
            marking_add_waiting_lines(explanation->lines, net, state->cells);
        else
            waiting_add_lines(explanation->lines, network, state);
    }
    if (net) {
        GString *line = g_string_new("marking: ");
        marking_append(line, net, state->cells);
        g_ptr_array_add(explanation->lines, g_string_free(line, FALSE));
    }
    return explanation;
}

void explanation_free(Explanation *explanation)
{
    g_ptr_array_unref(explanation->lines);
    g_free(explanation);
}

void explanation_append(GString *out, const Explanation *explanation)
{
    if (explanation->lines->len > 0)
        g_string_append_printf(out, "%s:\n", explanation->heading);
    for (guint i = 0; i < explanation->lines->len; i++)
        wording_append_line(out, "  ", explanation->lines->pdata[i]);
}
