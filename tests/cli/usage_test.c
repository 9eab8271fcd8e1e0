#include "tests/cli/program.h"

#include <criterion/criterion.h>

TestSuite(usage, .init = folder_enter, .fini = folder_leave);

static void expect_refusal(const char *options, const char *text)
{
    g_autofree char *command = g_strconcat("dowser check count.xta ", options, NULL);
    expect_run(command, 2, text);
}

Test(usage, help_and_version)
{
    expect_run("dowser --version", 0, PACKAGE_STRING "\n");
    expect_run("dowser --help", 0, "Examples:");
    expect_run("dowser help check", 0, "--heuristic");
    expect_run("dowser", 2, "Commands:");
}

Test(usage, slips_get_suggestions)
{
    expect_run("dowser chekc count.xta", 2, "did you mean 'check'?");
    expect_run("dowser count.xta", 2, "did you mean 'dowser check count.xta'?");
    expect_refusal("--serch=bfs", "did you mean '--search'?");
    expect_refusal("--search gredy", "did you mean 'greedy'?");
    expect_refusal("--timeout 3", "did you mean '--time-limit'?");
    expect_refusal("-t 1", "'dowser check --help' lists them");
    expect_refusal("'E<> n > 1'", "did you mean --query 'E<> n > 1'?");
    expect_run("dowser check count.q count.xta", 2, "this file holds queries");
    expect_run("dowser replay t.json count.xta", 2, "the model comes first");
}

Test(usage, a_diagnostic_quotes_the_whole_formula)
{
    expect_refusal("--query 'sup{n > 0}: nn'", "    1 | sup{n > 0}: nn\n      |             ^~\n");
    expect_run("printf '// one\\nE<> true\\nA[] nn\\n' > bad.q; dowser check count.xta bad.q", 2,
               "    3 | A[] nn\n      |     ^~\n");
}

Test(usage, what_would_surprise_gets_a_remark)
{
    expect_run("dowser check count.xta --query 'E<> false' --trace t.json --memory-limit 2GB", 1,
               "t.json: note: not written");
    expect_run("dowser check absent.xml --memory-limit 512", 2, "did you mean 512M?");
}

Test(usage, wrong_arguments_are_refused)
{
    expect_run("dowser check", 2, "an argument is missing");
    expect_run("dowser check absent.xml", 2, "absent.xml: error: cannot read it");
    expect_run("dowser generate hanoi 3 --json", 2, "--json is not an option of 'generate'");
    expect_refusal("count.q more", "'more' is one argument too many");
    expect_refusal("--bound 0", "--bound must be a whole number from 1");
    expect_refusal("--time-limit nan", "--time-limit must be");
    expect_refusal("--memory-limit 4X", "--memory-limit must be");
    expect_refusal("--trace t.png", "ends in .json, .html or .txt");
    expect_refusal("--query", "missing argument for --query");
}

Test(usage, what_is_not_available_is_named)
{
    expect_refusal("--fair", "--fair is not available");
    expect_refusal("--safe-steps 3", "--safe-steps is not available");
    expect_refusal("--search bmc", "--search bmc is not available");
    expect_refusal("--reduce stubborn,none", "--reduce none stands alone");
}

Test(usage, contradictions_are_refused_with_the_way_out)
{
    expect_refusal("--heuristic fsm --bound 100",
                   "builds no abstraction, so --bound contradicts it; leave out");
    expect_refusal("--search bfs --heuristic fsm", "--search bfs uses no estimate");
    expect_refusal("--hint n --heuristic fsm", "--hint n is the estimate");
    expect_refusal("--search dfs --shortest", "--search dfs proves nothing about lengths");
    expect_refusal("--depth 5", "add --search dfs");
    expect_run("dowser check count.xta --index 1 --search bfs --heuristic none --bound auto", 0,
               "satisfied");
}
