/* The syntax of DVE. */
#pragma once

#include "models/syntax/phrase.h"

typedef enum {
    DVE_SYSTEM = PHRASE_OF_FORMAT, /* [declarations and processes], [property process] */
    DVE_BYTE,                      /* no parts */
    DVE_INT,                       /* no parts */
    DVE_VARIABLES,                 /* type, declarators */
    DVE_CONSTANTS,                 /* type, declarators */
    DVE_CHANNELS,                  /* [types], declarators */
    DVE_DECLARATOR,                /* name, [size], [value or values] */
    DVE_PROCESS,    /* name, [declarations], states, initial, [marks], [transitions] */
    DVE_COMMIT,     /* states */
    DVE_ACCEPT,     /* states */
    DVE_TRANSITION, /* [source], target, [guard], [sync], [assignments] */
    DVE_SEND,       /* channel, [values] */
    DVE_RECEIVE,    /* channel, [places] */
} DveKind;

/* The parts of a DVE_PROCESS and of a DVE_TRANSITION. */
enum {
    PROCESS_NAME,
    PROCESS_DECLARATIONS,
    PROCESS_STATES,
    PROCESS_INITIAL,
    PROCESS_MARKS,
    PROCESS_TRANSITIONS,
};

enum {
    TRANSITION_SOURCE,
    TRANSITION_TARGET,
    TRANSITION_GUARD,
    TRANSITION_SYNC,
    TRANSITION_EFFECT,
};

typedef enum {
    DVE_FILE,       /* gives a DVE_SYSTEM */
    DVE_EXPRESSION, /* of a query or a setting; `deadlock` is a word in it */
} DveText;

/* The tree of `text`, in `arena`, or NULL. */
const Phrase *dve_parse(Arena *arena, DveText kind, const Source *text, GError **error);
