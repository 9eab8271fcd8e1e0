/* The command line as typed. One table of options gives parsing, help and suggestions. */
#pragma once

#include "base/error.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    COMMAND_CHECK = 1 << 0,
    COMMAND_EXPLORE = 1 << 1,
    COMMAND_ABSTRACT = 1 << 2,
    COMMAND_REPLAY = 1 << 3,
    COMMAND_GENERATE = 1 << 4,
    COMMAND_SOUNDNESS = 1 << 5,
} CommandKind;

typedef enum {
    OPTION_QUERY,
    OPTION_INDEX,
    OPTION_RELAXED,
    OPTION_SET,
    OPTION_FORMAT,
    OPTION_SEARCH,
    OPTION_HEURISTIC,
    OPTION_BOUND,
    OPTION_PATTERN,
    OPTION_HINT,
    OPTION_REFINE,
    OPTION_COMPOSE,
    OPTION_SHORTEST,
    OPTION_DEPTH,
    OPTION_REDUCE,
    OPTION_THREADS,
    OPTION_SEED,
    OPTION_TIME_LIMIT,
    OPTION_MEMORY_LIMIT,
    OPTION_TRACE,
    OPTION_DOT,
    OPTION_JSON,
    OPTION_HELP,
    OPTION_FAIR,
    OPTION_SAFE_STEPS,
    OPTION_COUNT,
} Option;

/* How a command is written. */
typedef struct {
    CommandKind kind;
    const char *name, *operands;
    uint32_t least_operands, most_operands;
    const char *summary, *examples;
} Syntax;

typedef struct {
    char **values[OPTION_COUNT]; /* NULL, or each value that the option was given */
    gboolean flags[OPTION_COUNT];
    GPtrArray *operands; /* of char, owned */
    char *help;          /* set if the user asked for it; then nothing else was checked */
} Arguments;

/* `words` is NULL-terminated and starts with the command's name. */
Arguments *arguments_parse(const Syntax *syntax, char **words, GError **error);
void arguments_free(Arguments *arguments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arguments, arguments_free)

/* Without the dashes. */
const char *option_name(Option option);

/* The last value of an option, or NULL. */
const char *arguments_value(const Arguments *arguments, Option option);

/* NULL if there are fewer. */
const char *arguments_operand(const Arguments *arguments, uint32_t index);

/* Sets a DOWSER_ERROR_USAGE, and returns false. */
bool usage_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
