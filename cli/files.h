/* The files that commands write. Each appears whole or not at all, and never replaces an input. */
#pragma once

#include "cli/job.h"

/* From the last dot of the file's name, or the empty end of `path`. */
const char *path_extension(const char *path);

/* Whatever the case of its letters. */
bool path_has_extension(const char *path, const char *extension);

/* With `index` before the extension. The caller frees it. */
char *path_with_index(const char *path, uint32_t index);

/* The file that `option` names, or NULL. When a job has several questions, their index goes before
 * the extension. The caller frees it. */
char *destination_path(const Job *job, Option option, uint32_t index);

/* Finds what would stop the files of `option` from being written, before the work is done. */
bool destinations_check(const Job *job, Option option, GError **error);
bool destination_check(const Job *job, const char *path, GError **error);

bool destination_write(const char *path, const char *text, GError **error);
