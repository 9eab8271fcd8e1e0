/* The syntax of TChecker's format. The value of an attribute is plain text until it is parsed. */
#pragma once

#include "models/syntax/phrase.h"

/* The first part of each declaration is its attributes, which may be NULL. The others follow. */
typedef enum {
    TCHECKER_SYSTEM = PHRASE_OF_FORMAT, /* name */
    TCHECKER_PROCESS,                   /* name */
    TCHECKER_EVENT,                     /* name */
    TCHECKER_CLOCK,                     /* name, size */
    TCHECKER_INT,                       /* name, size, minimum, maximum, initial value */
    TCHECKER_LOCATION,                  /* process, name */
    TCHECKER_EDGE,                      /* process, source, target, event */
    TCHECKER_SYNC,                      /* participants */

    TCHECKER_ATTRIBUTE, /* key, text */
    TCHECKER_STRONG,    /* process, event */
    TCHECKER_WEAK,      /* process, event */
} TcheckerKind;

typedef enum {
    TCHECKER_FILE,       /* gives a list of declarations */
    TCHECKER_EXPRESSION, /* of a guard or invariant */
    TCHECKER_STATEMENTS, /* gives a list */
    TCHECKER_QUERY,      /* an expression, with the words and atoms of queries */
} TcheckerText;

/* The tree of `text`, in `arena`, or NULL. */
const Phrase *tchecker_parse(Arena *arena, TcheckerText kind, Position text, GError **error);
