#include "bench/compare/process.h"

#include <glib-unix.h>
#include <math.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>

/* Runs in the child. Timers and limits survive `exec`, and SIGALRM ends the program. */
static void impose_limits(void *data)
{
    const Limits *limits = data;
    int64_t microseconds = (int64_t)(limits->seconds * G_USEC_PER_SEC) + 1;
    struct itimerval timer = {
        .it_value = {microseconds / G_USEC_PER_SEC, microseconds % G_USEC_PER_SEC}};
    setitimer(ITIMER_REAL, &timer, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (limits->bytes)
        setrlimit(RLIMIT_AS, &(struct rlimit){limits->bytes, limits->bytes});
    dup2(STDOUT_FILENO, STDERR_FILENO);
}

static char *read_to_end(int descriptor)
{
    g_autoptr(GIOChannel) channel = g_io_channel_unix_new(descriptor);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_io_channel_set_close_on_unref(channel, TRUE);
    g_io_channel_set_encoding(channel, NULL, NULL);
    g_io_channel_read_to_end(channel, &bytes, &size, NULL);
    return g_utf8_make_valid(bytes ? bytes : "", (gssize)size);
}

Execution *execute(char **arguments, const char *folder, Limits limits)
{
    Execution *execution = g_new(Execution, 1);
    *execution = (Execution){.status = -1};
    g_autoptr(GError) error = NULL;
    GPid child;
    int output;
    int64_t start = g_get_monotonic_time();
    if (!g_spawn_async_with_pipes(folder, arguments, NULL,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, impose_limits,
                                  &limits, &child, NULL, &output, NULL, &error)) {
        execution->output = g_strdup(error->message);
        return execution;
    }
    execution->output = read_to_end(output);
    int status;
    struct rusage usage;
    if (TEMP_FAILURE_RETRY(wait4(child, &status, 0, &usage)) != child)
        return execution;
    execution->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    execution->peak_bytes = (uint64_t)usage.ru_maxrss * 1024;
    execution->status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    execution->is_out_of_time = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM;
    return execution;
}

void execution_free(Execution *execution)
{
    g_free(execution->output);
    g_free(execution);
}

bool execution_says(const Execution *execution, const char *text)
{
    return strstr(execution->output, text) != NULL;
}

double execution_number(const Execution *execution, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, execution->output, 0, &match))
        return (double)NAN;
    g_autofree char *number = g_match_info_fetch(match, 1);
    return g_ascii_strtod(number, NULL);
}
