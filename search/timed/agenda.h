/* The nodes that a sweep has still to expand: by rank, and within a rank oldest first. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Agenda Agenda;

typedef struct {
    uint32_t node, depth;
} Task;

/* The descendants of a large zone cover those of smaller ones, so work on the small is often wasted
 * if it comes first (Herbreteau and Tran). */
typedef enum {
    RANK_LOOSE,     /* nothing is likely to cover it */
    RANK_OVERTAKES, /* it covers an expanded node, whose descendants are waiting */
    RANK_ORDINARY,
    RANK_LATER, /* it is not due until `agenda_advance` */
    RANK_COUNT,
} Rank;

Agenda *agenda_new(void);
void agenda_free(Agenda *agenda);

void agenda_push(Agenda *agenda, Task task, Rank rank);

/* False if none is due. */
bool agenda_pop(Agenda *agenda, Task *task);

/* Makes the later tasks ordinary. None may be due. */
void agenda_advance(Agenda *agenda);

uint32_t agenda_due_count(const Agenda *agenda);
uint32_t agenda_later_count(const Agenda *agenda);
