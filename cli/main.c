#include "base/suggestion.h"
#include "cli/commands.h"

#include <signal.h>
#include <stdio.h>

static const struct {
    Syntax syntax;
    Command *run;
} commands[] = {
    {{COMMAND_CHECK, "check", "MODEL [QUERIES]", 1, 2,
      "Answer each query, with a trace where one exists.",
      "Queries come from --query, else from QUERIES, else from the model, else from the\n"
      ".q file beside it. MODEL '-' is standard input.\n\n"
      "Examples:\n"
      "  dowser check gate.xml\n"
      "  dowser check gate.xml --query 'A[] not deadlock' --trace deadlock.json\n"
      "  dowser check gate.xml gate.q --index 2 --set N=8 --time-limit 60\n"
      "  dowser check gate.xml --query 'E<> Train(1).Cross' --search astar --bound 100\n"},
     command_check},
    {{COMMAND_EXPLORE, "explore", "MODEL", 1, 1, "Count the states, transitions and deadlocks.",
      "Example:\n  dowser explore peterson.dve --memory-limit 4G --json\n"},
     command_explore},
    {{COMMAND_REPLAY, "replay", "MODEL TRACE", 2, 2,
      "Check a saved trace against the model, and show it.",
      "The exit status is 0 if the trace still reaches its goal or fault, and 1 if not.\n\n"
      "Example:\n  dowser replay gate.xml deadlock.json\n"},
     command_replay},
    {{COMMAND_ABSTRACT, "abstract", "MODEL [QUERIES]", 1, 2,
      "Build the pattern database, and describe it.",
      "Example:\n  dowser abstract gate.xml --index 1 --bound 50 --dot tree.dot\n"},
     command_abstract},
    {{COMMAND_SOUNDNESS, "soundness", "NET...", 1, UINT32_MAX,
      "Check that workflow nets are sound, and name each fault.",
      "A net is sound if, from one token on its source, every case can complete, none\n"
      "leaves tokens behind, and no transition is dead.\n\n"
      "Examples:\n"
      "  dowser soundness order.pnml --trace fault.html\n"
      "  dowser soundness --relaxed --json processes/*.pnml\n"},
     command_soundness},
    {{COMMAND_GENERATE, "generate", "FAMILY SIZE", 2, 2, "Write a benchmark model as UPPAAL XML.",
      "The families are arbiter, biphase, controller, hanoi, philosophers and random.\n\n"
      "Example:\n  dowser generate philosophers 100 | dowser check -\n"},
     command_generate},
};

static void print_overview(FILE *stream)
{
    (void)fputs("dowser finds errors in UPPAAL, TChecker and DVE models, and in Petri nets.\n\n"
                "Usage:\n  dowser COMMAND [OPTION...] ARGUMENT...\n\nCommands:\n",
                stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const Syntax *syntax = &commands[i].syntax;
        (void)fprintf(stream, "  %-10s%-16s%s\n", syntax->name, syntax->operands, syntax->summary);
    }
    (void)fputs(
        "\nExamples:\n"
        "  dowser check gate.xml --query 'A[] not deadlock' --trace deadlock.json\n"
        "  dowser replay gate.xml deadlock.json\n"
        "  dowser generate philosophers 100 | dowser check -\n\n"
        "Exit status: 0 satisfied, 1 violated, 2 bad input or a fault, 3 unknown.\n"
        "'dowser COMMAND --help' lists its options; 'dowser --version' gives the version.\n",
        stream);
}

static Status run_command(const Syntax *syntax, Command *run, char **words, GError **error)
{
    g_autoptr(Arguments) arguments = arguments_parse(syntax, words, error);
    Options options;
    if (arguments && arguments->help) {
        (void)fputs(arguments->help, stdout);
        return STATUS_SATISFIED;
    }
    if (!arguments || !options_read(arguments, &options, error))
        return STATUS_ERROR;
    return run(arguments, &options, error);
}

static Status find_and_run_command(char **words, GError **error)
{
    Suggestion suggestion = {.typed = words[0]};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(words[0], commands[i].syntax.name))
            return run_command(&commands[i].syntax, commands[i].run, words, error);
        suggestion_consider(&suggestion, commands[i].syntax.name);
    }
    suggestion_consider(&suggestion, "--help");
    suggestion_consider(&suggestion, "--version");
    g_autofree char *advice = suggestion_text(&suggestion);
    if (g_file_test(words[0], G_FILE_TEST_IS_REGULAR))
        usage_fail(error, "a command comes first; did you mean 'dowser check %s'?", words[0]);
    else
        usage_fail(error, "there is no command '%s'%s", words[0],
                   *advice ? advice : "; 'dowser --help' lists them");
    return STATUS_ERROR;
}

static Status dispatch(char **words, GError **error)
{
    static const char *const asks_for_help[] = {"help", "--help", "-h", NULL};
    if (g_str_equal(words[0], "--version")) {
        printf("%s\n", PACKAGE_STRING);
        return STATUS_SATISFIED;
    }
    if (!g_strv_contains(asks_for_help, words[0]))
        return find_and_run_command(words, error);
    if (words[1])
        return find_and_run_command((char *[]){words[1], (char[]){"--help"}, NULL}, error);
    print_overview(stdout);
    return STATUS_SATISFIED;
}

int main(int count, char **words)
{
    /* A closed pipe and a file past its size limit are failed writes, to be reported as such. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    if (count < 2) {
        print_overview(stderr);
        return STATUS_ERROR;
    }
    g_autoptr(GError) error = NULL;
    Status status = dispatch(words + 1, &error);
    if (!error && output_flush(&error))
        return (int)status;
    output_diagnostic("%s", error->message);
    return STATUS_ERROR;
}
