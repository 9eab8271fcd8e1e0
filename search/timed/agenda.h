/* The nodes that a sweep has still to expand, in the order that it should take them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Agenda Agenda;

typedef struct {
    uint32_t name, depth;
} Task;

Agenda *agenda_new(void);
void agenda_free(Agenda *agenda);

/* An urgent task goes before all that are not. */
void agenda_push(Agenda *agenda, Task task, bool is_urgent);

/* False if there is none. */
bool agenda_pop(Agenda *agenda, Task *task);

uint32_t agenda_count(const Agenda *agenda);
