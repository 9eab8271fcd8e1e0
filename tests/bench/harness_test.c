#include <criterion/criterion.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <sys/wait.h>

/* Runs the harness, expects `status`, and matches both its streams against `pattern`. */
static void expect(const char *arguments, int status, const char *pattern)
{
    g_autofree char *line = g_strconcat("bench/harness ", arguments, NULL);
    g_auto(GStrv) words = NULL;
    g_autofree char *output = NULL;
    g_autofree char *errors = NULL;
    int result;
    cr_assert(g_shell_parse_argv(line, NULL, &words, NULL));
    cr_assert(g_spawn_sync(BUILD_FOLDER, words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, &errors,
                           &result, NULL));
    g_autofree char *text = g_strconcat(output, errors, NULL);
    cr_assert(WIFEXITED(result) && WEXITSTATUS(result) == status, "%s: %s", line, text);
    cr_assert(g_regex_match_simple(pattern, text, G_REGEX_DOTALL, 0), "%s: %s", line, text);
}

static char *new_table_file(void)
{
    char *path = NULL;
    g_close(g_file_open_tmp("dowser-XXXXXX.tsv", &path, NULL), NULL);
    return path;
}

Test(harness, a_family_gives_a_row_for_each_size_and_method)
{
    g_autofree char *path = new_table_file();
    g_autofree char *quoted = g_shell_quote(path);
    g_autofree char *arguments =
        g_strconcat("philosophers:3-4 -m bfs -m astar=50@2 --tsv ", quoted, NULL);
    g_autofree char *rows = NULL;
    expect(arguments, 0, "astar=50@2 \\| 2 of 2 ");
    cr_assert(g_file_get_contents(path, &rows, NULL, NULL));
    g_remove(path);
    cr_assert(g_regex_match_simple(
                  "philosophers:3\tbfs\tsatisfied\t\\d+\t[0-9.]+\t\\d+\t\\d+\t3\n.*"
                  "philosophers:4\tastar=50@2\tsatisfied\t\\d+\t[0-9.]+\t\\d+\t\\d+\t4\n",
                  rows, G_REGEX_DOTALL, 0),
              "%s", rows);
}

Test(harness, ratios_are_taken_against_the_first_method)
{
    expect("hanoi:2-4 -m bfs -m '--search bfs --threads 1'", 0,
           "\\| --search bfs --threads 1 \\| 3 of 3 +\\| 1.00 \\(3\\) \\|");
}

Test(harness, a_run_ends_at_the_time_limit)
{
    expect("philosophers:500 -m explore --time-limit 0.3", 0, "\\| explore \\| time ");
}

Test(harness, rows_of_a_table_are_chosen_and_checked)
{
    static const char rows[] = "id\tmodel\tquery\tverdict\n"
                               "true\t" SOURCE_FOLDER "/examples/account.xta\t1\tviolated\n"
                               "false|\t" SOURCE_FOLDER "/examples/account.xta\t1\tsatisfied\n";
    g_autofree char *path = new_table_file();
    cr_assert(g_file_set_contents(path, rows, -1, NULL));
    g_autofree char *table = g_shell_quote(path);
    g_autofree char *one = g_strconcat(table, " -m bfs --match ^true", NULL);
    g_autofree char *both = g_strconcat(table, " -m bfs", NULL);
    expect(one, 0, "^(?!.*false).*\\| true +\\| bfs +\\| violated ");
    expect(both, 1, "\\| false\\\\\\| \\| bfs +\\| wrong ");
    g_remove(path);
}

Test(harness, a_terminated_run_leaves_no_folder)
{
    static const char script[] =
        "export TMPDIR=$(mktemp -d); bench/harness philosophers:500 -m explore --time-limit 1 &"
        "while kill -0 $! && [ -z \"$(ls $TMPDIR/*/ 2>/dev/null)\" ]; do sleep 0.01; done;"
        "kill $!; wait $!; [ $? = 143 ] && rmdir $TMPDIR";
    const char *words[] = {"sh", "-c", script, NULL};
    int status;
    cr_assert(g_spawn_sync(BUILD_FOLDER, (char **)words, NULL,
                           G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                           &status, NULL));
    cr_assert_eq(status, 0);
}

Test(harness, bad_usage_is_explained)
{
    expect("hanoi:3", 2, "--method");
    expect("hanoi:3 -m best", 2, "no method 'best'");
    expect("hanoi:99 -m bfs", 2, "from 1 to 30");
    expect("nothing.xml -m bfs", 2, "neither a file nor a family");
    expect("hanoi:3 -m bfs --time-limit 0", 2, "positive");
}
