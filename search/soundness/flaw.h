/* A flaw is one reason why a net is not sound. Users read "fault", but in the code that word is
 * taken by a model's run-time errors. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    /* It is not a workflow net. */
    FLAW_SOURCES,  /* there is not exactly one: the places */
    FLAW_SINKS,    /* likewise */
    FLAW_OFF_PATH, /* the nodes on no path from the source to the sink */

    /* These have a run. */
    FLAW_DEADLOCK,  /* nothing is enabled, and the sink is empty: the marked places */
    FLAW_LIVELOCK,  /* the case goes on, but can never mark the sink: the marked places */
    FLAW_LEFTOVER,  /* the sink is marked: the places with a token too many */
    FLAW_UNBOUNDED, /* the end of the run can repeat for ever: the places that gain by that */

    FLAW_DEAD,    /* the transitions that can never fire */
    FLAW_USELESS, /* the transitions that are on no run that completes properly */
    FLAW_KINDS,
} FlawKind;

typedef unsigned FlawKinds;
#define FLAW_BIT(kind) (1U << (kind))
#define FLAWS_STUCK (FLAW_BIT(FLAW_DEADLOCK) | FLAW_BIT(FLAW_LIVELOCK))
#define FLAWS_CLASSICAL (FLAWS_STUCK | FLAW_BIT(FLAW_LEFTOVER) | FLAW_BIT(FLAW_DEAD))

/* The kinds that are one fault to the user. */
static inline FlawKinds flaw_family(FlawKind kind)
{
    return FLAW_BIT(kind) & FLAWS_STUCK ? FLAWS_STUCK : FLAW_BIT(kind);
}

typedef struct {
    FlawKind kind;
    GArray *places, *transitions; /* of uint32_t */
    GArray *run;                  /* NULL, or of uint32_t: transitions to fire from the start */
    uint32_t loop_start;          /* for FLAW_UNBOUNDED: the steps before the part that repeats */
    uint32_t lower_bound;         /* no run to a flaw of this kind is shorter */
} Flaw;

/* An empty array of node numbers. */
GArray *nodes_new(void);

/* Replaces each node n by `numbers[n]`. */
void nodes_renumber(GArray *nodes, const uint32_t *numbers);

/* With no nodes yet. Takes `run`. */
Flaw *flaw_new(FlawKind kind, GArray *run);
void flaw_free(Flaw *flaw);

/* An array that owns its flaws. */
GPtrArray *flaws_new(void);
