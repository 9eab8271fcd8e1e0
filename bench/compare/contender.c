#include "bench/compare/contender.h"

#include "base/error.h"

static const struct {
    const char *name, *command;
} presets[] = {
    {"auto", "check"},
    {"greedy", "check --search greedy --heuristic abstraction"},
    {"fsm", "check --search greedy --heuristic fsm"},
    {"hamming", "check --search greedy --heuristic hamming"},
    {"astar", "check --search astar --heuristic abstraction"},
    {"astar-fsm", "check --search astar --heuristic fsm"},
    {"astar-hamming", "check --search astar --heuristic hamming"},
    {"bfs", "check --search bfs"},
    {"dfs", "check --search dfs"},
    {"rdfs", "check --search rdfs"},
    {"explore", "explore"},
};

/* NULL unless `text` names a preset. */
static char *preset_command(const char *text)
{
    g_autoptr(GRegex) form = g_regex_new("^([a-z-]+)(?:=([0-9]+))?@?((?<=@)[0-9]+|)$", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, text, 0, &match))
        return NULL;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    const char *bound = parts[2];
    const char *threads = *parts[3] ? parts[3] : "1";
    for (size_t i = 0; i < G_N_ELEMENTS(presets); i++)
        if (g_str_equal(presets[i].name, parts[1]))
            return g_strconcat(presets[i].command, " --threads ", threads,
                               *bound ? " --bound " : "", bound, NULL);
    return NULL;
}

static const struct {
    const char *name, *program;
    Runner *run;
    bool (*has_setting)(const char *name);
} peers[] = {
    {"spin", "spin", run_spin, NULL},
    {"tchecker", "tck-reach", run_tchecker, tchecker_has_setting},
    {"lola", "lola", run_lola, NULL},
    {"verifypn", "verifypn", run_verifypn, NULL},
};

static bool read_peer(Contender *contender, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    for (size_t i = 0; i < G_N_ELEMENTS(peers); i++) {
        if (g_strcmp0(parts[0], peers[i].name) != 0 ||
            (parts[1] && !(peers[i].has_setting && peers[i].has_setting(parts[1]))))
            continue;
        contender->run = peers[i].run;
        contender->program = peers[i].program;
        contender->arguments = g_strdupv(parts + 1);
    }
    return contender->program != NULL;
}

Contender *contender_new(const char *text, GError **error)
{
    g_autoptr(Contender) contender = g_new0(Contender, 1);
    contender->name = g_strdup(text);
    if (read_peer(contender, text))
        return g_steal_pointer(&contender);
    g_autofree char *command =
        *text == '-' ? g_strconcat("check ", text, NULL) : preset_command(text);
    if (!command) {
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_USAGE, "no method '%s'; see --help", text);
        return NULL;
    }
    contender->run = run_dowser;
    if (!g_shell_parse_argv(command, NULL, &contender->arguments, error))
        return NULL;
    return g_steal_pointer(&contender);
}

void contender_free(Contender *contender)
{
    g_free(contender->name);
    g_strfreev(contender->arguments);
    g_free(contender);
}

static const struct {
    const char *name, *text;
} trivial_files[] = {
    {"trivial.tck", "system:trivial\nevent:tick\nclock:1:x\nprocess:P\n"
                    "location:P:first{initial:}\nlocation:P:last{labels:done}\n"
                    "edge:P:first:last:tick{provided:x>=1}\n"},
    {"trivial.pml", "active proctype P() { skip }\n"},
    {"trivial.pnml", "<pnml><net><place id='p'/><transition id='t'/><arc source='p' target='t'/>"
                     "</net></pnml>"},
    {"trivial.lola", "PLACE p; MARKING; TRANSITION t CONSUME p; PRODUCE;"},
};

bool contender_calibrate(Contender *contender, const Conditions *conditions, GError **error)
{
    g_auto(GStrv) paths = g_new0(char *, G_N_ELEMENTS(trivial_files) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(trivial_files); i++) {
        paths[i] = g_build_filename(conditions->scratch, trivial_files[i].name, NULL);
        if (!g_file_set_contents(paths[i], trivial_files[i].text, -1, error))
            return false;
    }

    /* The contender's own options may name parts of a model, which this one lacks. */
    g_autoptr(Contender) plain = contender_new(contender->program ? contender->name : "bfs", NULL);
    Subject automaton = {"trivial", paths[0], .query = "E<> done", .promela = paths[1],
                         .pan_flags = "-w10 -m10"};
    Result result = plain->run(plain, &automaton, conditions);
    if (result.outcome == OUTCOME_SKIPPED)
        result =
            plain->run(plain, &(Subject){"trivial", paths[2], .query = "E<> deadlock"}, conditions);
    contender->start_up_bytes = result.figures[FIGURE_PEAK_MEMORY];
    if (!outcome_is_answer(result.outcome))
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_USAGE, "%s on a trivial model: %s",
                    contender->name, outcome_name(result.outcome));
    return outcome_is_answer(result.outcome);
}

/* Spin's twin has a few states of its own, so only dowser's counts are checked. */
static bool is_wrong(const Contender *contender, const Subject *subject, const Result *result)
{
    if (result->outcome == OUTCOME_COMPLETE)
        return !contender->program && subject->states &&
               g_ascii_strtod(subject->states, NULL) != result->figures[FIGURE_EXPLORED];
    return outcome_is_answer(result->outcome) && subject->verdict &&
           !g_str_equal(subject->verdict, outcome_name(result->outcome));
}

Result contender_run(const Contender *contender, const Subject *subject,
                     const Conditions *conditions)
{
    Result best = result_new(OUTCOME_SKIPPED);
    for (uint32_t i = 0; i < conditions->repeats; i++) {
        Result result = contender->run(contender, subject, conditions);
        if (is_wrong(contender, subject, &result))
            result.outcome = OUTCOME_WRONG;
        if (i == 0 || result.outcome >= OUTCOME_FAILED ||
            result.figures[FIGURE_SECONDS] < best.figures[FIGURE_SECONDS])
            best = result;
        if (!outcome_is_answer(best.outcome))
            break;
    }
    double added = best.figures[FIGURE_PEAK_MEMORY] - contender->start_up_bytes;
    best.figures[FIGURE_ADDED_MEMORY] = added < 0 ? 0 : added;
    return best;
}
