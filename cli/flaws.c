#include "cli/flaws.h"

#include "models/net/drawing.h"
#include "models/net/read/name.h"
#include "trace/wording.h"

enum {
    NODES_NAMED = 12,
};

#define NOT_WORKFLOW "not_workflow_net", "not a workflow net"
#define CANNOT_COMPLETE "cannot_complete", "cannot complete"

static const struct {
    const char *kind, *heading;
    const char *cause;       /* tells apart those of one kind */
    const char *some, *none; /* what comes before the nodes, or in their place */
} wordings[FLAW_KINDS] = {
    [FLAW_SOURCES] = {NOT_WORKFLOW, "sources", "it needs one source, but no arc leads into",
                      "it has no source, for an arc leads into every place"},
    [FLAW_SINKS] = {NOT_WORKFLOW, "sinks", "it needs one sink, but no arc leads out of",
                    "it has no sink, for an arc leads out of every place"},
    [FLAW_OFF_PATH] = {NOT_WORKFLOW, "off_path", "no path from the source to the sink has", NULL},
    [FLAW_DEADLOCK] = {CANNOT_COMPLETE, "deadlock", "the case is stuck with tokens on", NULL},
    [FLAW_LIVELOCK] = {CANNOT_COMPLETE, "livelock",
                       "the case goes on for ever, and cannot mark the sink, with tokens on", NULL},
    [FLAW_LEFTOVER] = {"tokens_left_behind", "tokens left behind", NULL,
                       "the case ends with too many tokens on", NULL},
    [FLAW_UNBOUNDED] = {"unbounded", "unbounded", NULL, "tokens pile up without end on", NULL},
    [FLAW_DEAD] = {"dead_transition", "dead transition", NULL, "no run fires", NULL},
    [FLAW_USELESS] = {"useless_transition", "useless transition", NULL,
                      "no run that completes properly fires", NULL},
};

static uint32_t node_at(const GArray *nodes, uint32_t index)
{
    return g_array_index(nodes, uint32_t, index);
}

char *flaw_describe(const Flaw *flaw, const Net *net)
{
    uint32_t places = flaw->places->len;
    uint32_t count = places + flaw->transitions->len;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s: %s", wordings[flaw->kind].heading,
                    count > 0 ? wordings[flaw->kind].some : wordings[flaw->kind].none);
    for (uint32_t i = 0; i < MIN(count, NODES_NAMED); i++)
        g_string_append_printf(text, "%s %s", i > 0 ? "," : "",
                               i < places
                                   ? place_title(net, node_at(flaw->places, i))
                                   : transition_title(net, node_at(flaw->transitions, i - places)));
    if (count > NODES_NAMED)
        g_string_append_printf(text, " and %u more", count - NODES_NAMED);
    if (flaw->kind == FLAW_UNBOUNDED)
        g_string_append_printf(text, ", since the steps from %u on can repeat",
                               flaw->loop_start + 1);
    return wording_printable(text->str);
}

static void append_atom(GString *query, const Net *net, uint32_t place, const char *comparison,
                        int32_t tokens)
{
    g_string_append(query, g_str_has_suffix(query->str, "(") ? "" : " && ");
    net_name_append(query, net->places[place].name);
    g_string_append_printf(query, " %s %d", comparison, tokens);
}

char *flaw_query(const Flaw *flaw, const Workflow *workflow)
{
    const Net *net = workflow->net;
    GString *query = g_string_new("A[] not (");
    if (flaw->kind == FLAW_DEADLOCK) {
        append_atom(g_string_append(query, "deadlock"), net, workflow->sink, "==", 0);
    } else if (flaw->kind == FLAW_LEFTOVER) {
        uint32_t place = node_at(flaw->places, 0);
        append_atom(query, net, workflow->sink, ">=", place == workflow->sink ? 2 : 1);
        if (place != workflow->sink)
            append_atom(query, net, place, ">=", 1);
    } else {
        g_autofree int32_t *marking = workflow_follow(workflow, flaw->run);
        for (uint32_t i = 0; i < flaw->places->len; i++)
            append_atom(
                query, net, node_at(flaw->places, i),
                flaw->kind == FLAW_LIVELOCK ? "==" : ">=", marking[node_at(flaw->places, i)]);
    }
    return g_string_free(g_string_append_c(query, ')'), FALSE);
}

static json_t *transitions_to_json(const GArray *transitions, const Net *net)
{
    json_t *names = json_array();
    for (uint32_t i = 0; i < transitions->len; i++)
        json_array_append_new(names, json_text(net->transitions[node_at(transitions, i)].name));
    return names;
}

json_t *flaw_to_json(const Flaw *flaw, const Net *net)
{
    g_autofree char *message = flaw_describe(flaw, net);
    g_autoptr(json_t) transitions = transitions_to_json(flaw->transitions, net);
    json_t *nodes = json_array();
    for (uint32_t i = 0; i < flaw->places->len; i++)
        json_array_append_new(nodes, json_text(net->places[node_at(flaw->places, i)].name));
    json_array_extend(nodes, transitions);
    return json_pack("{ss ss* so so so so*}", "kind", wordings[flaw->kind].kind, "cause",
                     wordings[flaw->kind].cause, "message", json_text(message), "nodes", nodes,
                     "trace", flaw->run ? transitions_to_json(flaw->run, net) : json_null(),
                     "loop_start",
                     flaw->kind == FLAW_UNBOUNDED ? json_integer(flaw->loop_start) : NULL);
}

/* A livelock is never open without a deadlock, which has the same name. */
static bool is_listed(FlawKinds kinds, FlawKind kind)
{
    return kinds & FLAW_BIT(kind) && kind != FLAW_LIVELOCK;
}

json_t *flaw_kinds_to_json(FlawKinds kinds)
{
    json_t *names = json_array();
    for (FlawKind kind = 0; kind < FLAW_KINDS; kind++)
        if (is_listed(kinds, kind))
            json_array_append_new(names, json_string(wordings[kind].kind));
    return names;
}

char *flaw_kinds_describe(FlawKinds kinds)
{
    GString *text = g_string_new(NULL);
    for (FlawKind kind = 0; kind < FLAW_KINDS; kind++)
        if (is_listed(kinds, kind))
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", wordings[kind].heading);
    return g_string_free(text, FALSE);
}
