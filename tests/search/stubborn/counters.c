#include "tests/search/stubborn/counters.h"

enum {
    PROCESS_COUNT = 4,
};

typedef struct {
    GRand *random;
    GString *text;
    Features features;
} Pen;

static int draw(const Pen *pen, size_t count)
{
    return g_rand_int_range(pen->random, 0, (int32_t)count);
}

/* X and Y stand for two counters, K for a value and @ for a process. */
static void write_pattern(const Pen *pen, const char *pattern)
{
    int x = draw(pen, 4);
    int y = (x + 1 + draw(pen, 3)) % 4;
    for (const char *c = pattern; *c; c++)
        if (*c == 'X' || *c == 'Y')
            g_string_append_printf(pen->text, "v%d", *c == 'X' ? x : y);
        else if (*c == 'K' || *c == '@')
            g_string_append_printf(pen->text, *c == 'K' ? "%d" : "P%d",
                                   draw(pen, *c == 'K' ? 3 : PROCESS_COUNT));
        else
            g_string_append_c(pen->text, *c);
}

static void write_condition(const Pen *pen)
{
    static const char *const patterns[] = {
        "X >= 1",     "X > 1",
        "X < 2",      "X <= 0",
        "X == K",     "X != K",
        "X != 1",     "X < Y",
        "X + Y >= 3", "2 * X - Y <= 0",
        "X * Y > 1",  "X % 2 > 0",
        "X == Y",     "(X < 1 || Y == K)",
        "is_odd(X)",
    };
    write_pattern(pen, patterns[draw(pen, G_N_ELEMENTS(patterns))]);
}

static void write_edge(const Pen *pen, char source, char target)
{
    static const char *const patterns[] = {
        "true; assign X = K",
        "true; assign X = Y",
        "true; assign X = 2 - X",
        "true",
        "true",
        "X < 2; assign X++",
        "X > 0; assign X--",
        "X < 2 && Y > 0; assign X++, Y--",
        "true; assign X++",
        "true; assign X--",
    };
    size_t count = G_N_ELEMENTS(patterns) - (pen->features & FEATURE_FAULTS ? 0 : 2);
    const char *pattern = patterns[draw(pen, count)];
    g_string_append_printf(pen->text, " %c -> %c { guard ", source, target);
    if (draw(pen, 2)) {
        write_condition(pen);
        g_string_append(pen->text, " && ");
    }
    write_pattern(pen, pattern);
    g_string_append(pen->text, "; }");
}

static void write_process(const Pen *pen, int number)
{
    static const char *const second_edges[] = {"", "", "bc", "ac", "ba", "bb", "aa"};
    const char *second = second_edges[draw(pen, G_N_ELEMENTS(second_edges))];
    bool commits = pen->features & FEATURE_COMMITTED && second[0] == 'b' && draw(pen, 2);
    g_string_append_printf(pen->text, "process P%d() { state a, b, c; %sinit a; trans\n", number,
                           commits ? "commit b; " : "");
    write_edge(pen, 'a', 'b');
    if (*second) {
        g_string_append(pen->text, ",\n");
        write_edge(pen, second[0], second[1]);
    }
    g_string_append(pen->text, "; }\n");
}

static void write_goal(const Pen *pen)
{
    g_string_append(pen->text, "E<> ");
    for (int part = 0; part < 3; part++) {
        int kind = draw(pen, 5);
        if (kind == 0 && pen->features & FEATURE_DEADLOCK_GOALS)
            g_string_append(pen->text, draw(pen, 4) ? "deadlock" : "!deadlock");
        else if (kind <= 2)
            write_pattern(pen, draw(pen, 4) ? "@.b" : "@.c");
        else
            write_condition(pen);
        if (part == 2 || draw(pen, 3) == 0)
            return;
        g_string_append(pen->text, draw(pen, 4) ? " && " : " || ");
    }
}

char *counters_draw(uint32_t seed, Features features, char **query)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Pen pen = {random, g_string_new(NULL), features};
    pen.features &=
        ~(draw(&pen, 2) ? FEATURE_FAULTS : 0) & ~(draw(&pen, 2) ? FEATURE_COMMITTED : 0);
    write_goal(&pen);
    *query = g_strdup(pen.text->str);
    g_string_truncate(pen.text, 0);
    write_pattern(&pen, "int[0, 2] v0 = K, v1 = K, v2 = K, v3 = K;\n"
                        "bool is_odd(int n) { while (n > 1) n -= 2; return n == 1; }\n");
    for (int number = 0; number < PROCESS_COUNT; number++)
        write_process(&pen, number);
    g_string_append(pen.text, "system P0, P1, P2, P3;\n");
    return g_string_free(pen.text, FALSE);
}
