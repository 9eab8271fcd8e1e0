#include "tests/search/reduce/loose_model.h"

#include <glib.h>

enum {
    PROCESSES = 3,
    LOCATIONS = 3,
};

typedef struct {
    GRand *random;
    GString *text;
    bool is_timed;
} Author;

static bool chance(const Author *author, int percent)
{
    return g_rand_int_range(author->random, 0, 100) < percent;
}

/* Appends one of the choices that `|` separates. In it, `$` stands for a variable and `#` for a
 * digit below 3. */
static void write_one(const Author *author, const char *choices)
{
    g_auto(GStrv) parts = g_strsplit(choices, "|", -1);
    const char *part = parts[g_rand_int_range(author->random, 0, (int)g_strv_length(parts))];
    for (; *part; part++) {
        if (*part == '$')
            write_one(author, chance(author, 85) ? "u|v" : "g|h|row[0]|row[u % 2]");
        else if (*part == '#')
            write_one(author, "0|1|2");
        else
            g_string_append_c(author->text, *part);
    }
}

static void write_rarely(const Author *author, int percent, const char *choices)
{
    if (chance(author, percent))
        write_one(author, choices);
}

static void write_edge(const Author *author, int source)
{
    g_string_append_printf(author->text, "s%d -> s%d { guard true", source,
                           (source + 1 + chance(author, 25)) % LOCATIONS);
    write_rarely(author, 30, " && $ != #| && $ <= $| && $ == #");
    bool is_urgent = chance(author, 3);
    write_rarely(author, author->is_timed && !is_urgent ? 30 : 0,
                 " && x >= #| && x <= #| && z >= #| && z <= u");
    write_rarely(
        author, is_urgent ? 100 : 12,
        is_urgent
            ? "; sync hurry!|; sync hurry?"
            : "; sync c[0]!|; sync c[0]?|; sync c[v % 2]?|; sync c[1]!|; sync all!|; sync all?");
    write_one(author, "; assign $ = #|; assign $ = $|; assign $ = ($ + 1) % 3|; assign copy($)");
    write_rarely(author, 40, ", $ = #|, $ = $|, $ == 1 ? u = # : 0");
    write_rarely(author, 2, ", $++");
    write_rarely(author, author->is_timed ? 30 : 0, ", x = 0|, x = 0|, z = 0");
    g_string_append(author->text, "; }");
}

static void write_process(const Author *author, int number)
{
    g_string_append_printf(author->text, "process P%d() { %s\n", number,
                           author->is_timed ? "clock x;" : "");
    write_one(author, "int[0,2] u = #, v; void copy(int[0,2] w) { if (w > 0) v = w; }\nstate ");
    for (int l = 0; l < LOCATIONS; l++) {
        g_string_append_printf(author->text, "%ss%d", l > 0 ? ", " : "", l);
        write_rarely(author, l > 0 ? 12 : 0,
                     author->is_timed ? "{x <= #}|{z <= #}|{$ != #}" : "{$ != #}|{v == 0}");
    }
    write_rarely(author, 12, "; commit s#|; urgent s#");
    g_string_append(author->text, "; init s0; trans\n");
    for (int l = 0; l < LOCATIONS; l++) {
        g_string_append(author->text, l > 0 ? ",\n" : "");
        for (write_edge(author, l); chance(author, 20); write_edge(author, l))
            g_string_append(author->text, ",\n");
    }
    g_string_append(author->text, "; }\n");
}

char *loose_model(uint32_t seed, bool is_timed, char **query)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Author author = {random, g_string_new("E<> "), is_timed};
    write_one(&author,
              "P0.s2|P0.s2 && P#.s#|P#.s# && g == #|P0.s1 && P0.u == #|P0.s2 && row[1] == #");
    write_rarely(&author, 10, is_timed ? " && z >= 3| && P0.x <= 0" : " && deadlock| && !deadlock");
    *query = g_string_free(author.text, FALSE);

    author.text = g_string_new(is_timed ? "clock z;\n" : "");
    g_string_append(author.text,
                    "int[0,2] g, h, row[2]; chan c[2]; broadcast chan all; urgent chan hurry;\n");
    for (int p = 0; p < PROCESSES; p++)
        write_process(&author, p);
    g_string_append(author.text,
                    !is_timed && chance(&author, 5) ? "system P0 < P1, P2;" : "system P0, P1, P2;");
    return g_string_free(author.text, FALSE);
}
