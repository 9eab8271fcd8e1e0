/* DVE's channels. One without a buffer is a channel of the network, and its values travel in temps.
 * One with a buffer is nothing but cells. */
#pragma once

#include "models/dve/conflict.h"

typedef struct {
    const char *name;
    uint32_t width;    /* the values in a message */
    Interval *types;   /* of each value; NULL if the channel is declared without types */
    Interval *carried; /* for each value, all that is ever sent; NULL until the width is known */

    /* With a buffer. Its oldest message is first, and its free slots hold 0. */
    const Binding *length; /* NULL if there is none */
    const Binding **slots; /* an array for each value */
    const Expr *drop_head; /* built at its first use */

    /* Without. */
    uint32_t number;
    DveConflicts *conflicts;
} DveChannel;

/* An empty table of DveChannel. */
GHashTable *dve_channels_new(void);

/* Adds those of a DVE_CHANNELS. */
void dve_declare_channels(Elaborator *elaborator, GHashTable *channels, const Phrase *declaration);

/* Notes what a transition of the current process sends and assigns. Every transition with a `sync`
 * is surveyed before any is lowered. */
void dve_channel_survey(Elaborator *elaborator, DveChannel *channel, const Phrase *transition);

/* Adds the transition's `sync` to `edge`, whose update is its effect so far. Gives the condition
 * under which the channel lets the edge fire. */
const Expr *dve_channel_lower(Elaborator *elaborator, DveChannel *channel, const Phrase *transition,
                              Edge *edge);
