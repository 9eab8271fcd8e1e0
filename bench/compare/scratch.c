#include "bench/compare/scratch.h"

#include "base/error.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void remove_folder(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(folder);
}

static sigset_t awaited_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGCHLD};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sigaddset(&signals, numbers[i]);
    return signals;
}

/* Passes signals on to the child until it ends, and returns its wait status. */
static int await_child(pid_t child, const sigset_t *signals)
{
    int status = 0;
    for (int number = 0; waitpid(child, &status, WNOHANG) == 0;)
        if (sigwait(signals, &number) == 0 && number != SIGCHLD)
            kill(child, number);
    return status;
}

char *scratch_new(GError **error)
{
    sigset_t signals = awaited_signals();
    sigset_t before;
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, &before);
    g_autofree char *folder = g_dir_make_tmp("dowser-harness-XXXXXX", error);
    pid_t child = folder ? fork() : 0;
    if (child < 0) {
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_USAGE, "fork: %s", g_strerror(errno));
        g_rmdir(folder);
    }
    if (child <= 0) {
        sigprocmask(SIG_SETMASK, &before, NULL);
        return child == 0 ? g_steal_pointer(&folder) : NULL;
    }
    int status = await_child(child, &signals);
    remove_folder(folder);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (WIFSIGNALED(status))
        raise(WTERMSIG(status));
    _exit(WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE);
}
