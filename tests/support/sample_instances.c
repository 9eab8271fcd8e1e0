#include "models/model.h"
#include "tests/support/draw.h"
#include "tests/support/sample_symmetric.h"

#include <string.h>

#define PICK(draw, texts) ((texts)[draw_below(draw, G_N_ELEMENTS(texts))])

static const char declarations[] =
    "typedef int[0,N-1] id_t; typedef int[-1,N-1] who_t;\n"
    "who_t owner = -1, queue[2] = {-1, -1}; id_t last; int[0,2] count, length;\n"
    "bool flag[N], link[N][N]; const int weights[4] = {1, 1, 2, 1};\n"
    "chan go[N], hand; broadcast chan all;\n"
    "void push(id_t who) { if (length < 2) queue[length++] = who; }\n"
    "void pop() { int i = 0; while (i + 1 < length) { queue[i] = queue[i + 1]; i++; }\n"
    "             queue[i] = -1; if (length > 0) length--; }\n"
    "void clear() { for (k : id_t) flag[k] = false; }\n"
    "void elect() { for (k : id_t) if (flag[k]) owner = k; }\n"
    "who_t first() { for (k : id_t) if (flag[k]) return k; return -1; }\n"
    "bool any() { for (k : id_t) if (flag[k]) return true; return false; }\n"
    "int total() { int n = 0; for (k : id_t) if (flag[k]) n++; return n; }\n";

/* `j` is selected wherever it occurs. */
static const char *const guards[] = {
    "owner == -1",
    "owner == me",
    "owner != me",
    "!flag[me]",
    "flag[j] && j != me",
    "count < 2",
    "count > 0",
    "peer == j",
    "link[j][me]",
    "queue[0] == me",
    "length < 2",
    "peer != me",
    "!any()",
    "total() < 2",
    "owner < 0 || flag[owner]",
    "last == me",
    "forall (k : id_t) k == me || !flag[k]",
};
static const char *const updates[] = {
    "owner = me",
    "owner = -1",
    "flag[me] = true",
    "flag[me] = false",
    "flag[j] = false",
    "peer = j",
    "peer = owner",
    "count = (count + 1) % 3",
    "link[me][j] = !link[me][j]",
    "push(me)",
    "pop()",
    "clear()",
    "last = me",
    "flag[me] ^= 1",
};
static const char *const flawed_guards[] = {
    "me != 0",
    "me < j",
    "owner < me",
    "flag[0]",
    "count < weights[me]",
    "first() == me",
    "owner + me == 1",
    "flag[(me + 1) % N]",
    "flag[owner]",
    "flag[j] && flag[owner]",
};
static const char *const flawed_updates[] = {
    "owner = (me + 1) % N",
    "count = me % 3",
    "elect()",
    "flag[1] = true",
    "owner = first()",
    "count++",
    "flag[j] = true, flag[me] = false",
    "peer = 0",
};
static const char *const syncs[] = {"go[me]?", "go[j]!", "hand!", "hand?", "all!", "all?", "all?"};
static const char *const bounds[] = {"x >= 1", "x >= 2", "x <= 1", "x == 2", "x <= count"};
static const char *const goals[] = {
    "exists (i : id_t) P(i).l2",
    "forall (i : id_t) P(i).l1",
    "(sum (i : id_t) P(i).l2) >= 2",
    "exists (i : id_t) exists (k : id_t) i != k && P(i).l1 && P(k).l2 && flag[k]",
    "exists (i : id_t) P(i).l2 && owner == i",
    "exists (i : id_t) exists (k : id_t) link[i][k] && !link[k][i]",
    "forall (i : id_t) !P(i).l0",
    "count == 2",
    "length == 2",
    "P(0).l2",
    "P(1).l1 && P(0).l2",
    "owner == 1",
    "queue[1] == 0",
};

static void write_label(GString *text, const char *keyword, const char *separator, GPtrArray *parts)
{
    g_ptr_array_add(parts, NULL);
    g_autofree char *joined = g_strjoinv(separator, (char **)parts->pdata);
    if (*joined)
        g_string_append_printf(text, " %s %s;", keyword, joined);
    g_ptr_array_set_size(parts, 0);
}

static void add_sometimes(Draw *draw, GPtrArray *parts, const char *part, int percent)
{
    if (draw_chance(draw, percent))
        g_ptr_array_add(parts, (void *)part);
}

static void write_edge(Draw *draw, GString *text, uint32_t source, uint32_t target)
{
    bool is_timed = draw->features & FEATURE_CLOCKS;
    g_autoptr(GString) labels = g_string_new("");
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    const char *sync = draw_chance(draw, 25) ? PICK(draw, syncs) : "";
    bool may_test_clocks = draw->features & FEATURE_STRICT_BOUNDS || !g_str_equal(sync, "all?");
    add_sometimes(draw, parts, PICK(draw, guards), source > 0 ? 40 : 15);
    add_sometimes(draw, parts, PICK(draw, flawed_guards), 6);
    add_sometimes(draw, parts, PICK(draw, bounds), is_timed && may_test_clocks ? 45 : 0);
    add_sometimes(draw, parts, "x > 1", draw->features & FEATURE_STRICT_BOUNDS ? 10 : 0);
    write_label(labels, "guard", " && ", parts);
    add_sometimes(draw, parts, sync, 100);
    write_label(labels, "sync", "", parts);
    add_sometimes(draw, parts, PICK(draw, updates), 60);
    add_sometimes(draw, parts, PICK(draw, flawed_updates), 6);
    add_sometimes(draw, parts, PICK(draw, updates), 25);
    add_sometimes(draw, parts, "x = 0", is_timed ? 50 : 0);
    write_label(labels, "assign", ", ", parts);
    g_string_append_printf(text, "  l%u -> l%u {%s%s },\n", source, target,
                           strchr(labels->str, 'j') ? " select j : id_t;" : "", labels->str);
}

static const char *draw_invariant(Draw *draw)
{
    if (!draw_feature(draw, FEATURE_CLOCKS, 40))
        return "";
    return draw_chance(draw, 92) ? " { x <= 2 }" : " { x <= weights[me] }";
}

static char *draw_model(Draw *draw, bool is_open)
{
    bool is_timed = draw->features & FEATURE_CLOCKS;
    GString *text = g_string_new("");
    int32_t count = draw_between(draw, is_timed ? 2 : 3, is_timed ? 3 : 4);
    g_string_printf(text, "const int N = %d;\n%s", count, declarations);
    g_string_append_printf(text, "process P(const id_t me) { %s who_t peer = -1; state l0",
                           is_timed ? "clock x;" : "");
    for (int l = 1; l <= 2; l++)
        g_string_append_printf(text, ", l%d%s", l, draw_invariant(draw));
    g_string_append(text, draw_chance(draw, 12) ? "; commit l1" : "");
    g_string_append(text, "; init l0; trans\n");
    for (uint32_t l = 0; l < 3; l++) {
        write_edge(draw, text, l, (l + 1) % 3);
        while (draw_chance(draw, 30))
            write_edge(draw, text, l, draw_below(draw, 3));
    }
    g_string_overwrite(text, text->len - 2, ";");
    g_string_append_printf(text,
                           "}\nprocess Host() { state s; init s; trans s -> s { guard length > 0; "
                           "sync go[queue[0]]!; assign pop(); }, s -> s { guard count == 1; "
                           "sync all!; }; }\nsystem P %s Host;\n",
                           is_open && draw_chance(draw, 15) ? "<" : ",");
    return g_string_free(text, FALSE);
}

static char *draw_query(Draw *draw, bool is_open)
{
    const char *first = is_open && draw_chance(draw, 20) ? "deadlock" : PICK(draw, goals);
    const char *second = draw_chance(draw, 40) ? PICK(draw, goals) : "true";
    if (draw_feature(draw, FEATURE_CLOCKS, 15))
        second = "exists (i : id_t) P(i).l1 && P(i).x >= 3";
    return g_strdup_printf("E<> (%s) && (%s)", first, second);
}

Sample *sample_instances_new(uint32_t seed, Features allowed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Features features =
        allowed & FEATURE_CLOCKS ? allowed & (FEATURE_CLOCKS | FEATURE_STRICT_BOUNDS) : 0;
    Draw draw = {random, .features = features | FEATURE_VARIABLES};
    bool is_open = features != FEATURE_CLOCKS;
    g_autofree char *text = draw_model(&draw, is_open);
    g_autofree char *formula = draw_query(&draw, is_open);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(Model) model = model_read("m", bytes, NULL, NULL, &error);
    g_assert_no_error(error);
    const Query *query =
        query_read(model, source_new(model->network->pool->arena, "q", formula), &error);
    g_assert_no_error(error);
    Network *network = model->network;
    model->network = network_new(); /* for the model to free in its place */
    Interval *ranges = ARENA_NEW(network->pool->arena, Interval, network->cell_count);
    for (uint32_t c = 0; c < network->cell_count; c++)
        ranges[c] = network->cells[c].range;
    return g_memdup2(&(Sample){seed, draw.features, network, *query, ranges}, sizeof(Sample));
}
