#include "cli/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40, /* as many as the kernel follows */
};

const char *path_extension(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *dot = strrchr(slash ? slash : path, '.');
    return dot ? dot : path + strlen(path);
}

bool path_has_extension(const char *path, const char *extension)
{
    return g_ascii_strcasecmp(path_extension(path), extension) == 0;
}

char *path_with_index(const char *path, uint32_t index)
{
    const char *extension = path_extension(path);
    return g_strdup_printf("%.*s.%u%s", (int)(extension - path), path, index, extension);
}

char *destination_path(const Job *job, Option option, uint32_t index)
{
    const char *path = arguments_value(job->arguments, option);
    return path && job->questions->len > 1 ? path_with_index(path, index) : g_strdup(path);
}

static bool refuse(const char *path, const char *cause, GError **error)
{
    g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_USAGE, "%s: error: cannot write it: %s", path,
                cause);
    return false;
}

static bool is_same_file(const struct stat *file, const char *input)
{
    struct stat other;
    return input &&
           (g_str_equal(input, "-") ? fstat(STDIN_FILENO, &other) : stat(input, &other)) == 0 &&
           file->st_dev == other.st_dev && file->st_ino == other.st_ino;
}

/* Writing renames a new file into place, which would replace a symbolic link, not its target. The
 * target need not exist yet, so this is no job for `realpath`. */
static char *resolve(const char *path)
{
    char *target = g_strdup(path);
    for (int links = 0; links < MAX_LINKS; links++) {
        g_autofree char *content = g_file_read_link(target, NULL);
        if (!content)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(content) ? g_strdup(content)
                                             : g_build_filename(folder, content, NULL);
    }
    return target;
}

/* Only trying tells: permissions say nothing of read-only mounts, quotas or the length of names. */
static bool try_creating_beside(const char *path, GError **error)
{
    g_autofree char *target = resolve(path);
    g_autofree char *trial = g_strconcat(target, ".XXXXXX", NULL);
    int file = g_mkstemp(trial);
    if (file < 0)
        return refuse(path, g_strerror(errno), error);
    unlink(trial);
    close(file);
    return true;
}

static bool is_input(const Job *job, const struct stat *file)
{
    for (uint32_t i = 0; i < job->arguments->operands->len; i++)
        if (is_same_file(file, arguments_operand(job->arguments, i)))
            return true;
    return is_same_file(file, job->queries_path);
}

bool destination_check(const Job *job, const char *path, GError **error)
{
    struct stat file;
    if (!*path || g_str_equal(path, "-"))
        return usage_fail(error, "'%s' is not the name of a file to write", path);
    if (stat(path, &file) != 0)
        return errno == ENOENT ? try_creating_beside(path, error)
                               : refuse(path, g_strerror(errno), error);
    if (is_input(job, &file))
        return refuse(path, "it is an input of this run; choose another name", error);
    if (!S_ISREG(file.st_mode))
        return refuse(path, "it is not a regular file", error);
    return access(path, W_OK) == 0 ? try_creating_beside(path, error)
                                   : refuse(path, g_strerror(errno), error);
}

bool destinations_check(const Job *job, Option option, GError **error)
{
    const GArray *questions = job->questions;
    for (uint32_t i = 0; i < MAX(questions->len, 1); i++) {
        uint32_t index = i < questions->len ? g_array_index(questions, Question, i).index : 0;
        g_autofree char *path = destination_path(job, option, index);
        if (path && !destination_check(job, path, error))
            return false;
    }
    return true;
}

bool destination_write(const char *path, const char *text, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *target = resolve(path);
    return g_file_set_contents(target, text, -1, &cause) || refuse(path, cause->message, error);
}
