#include "search/timed/agenda.h"

typedef struct {
    GArray *tasks;
    uint32_t first; /* those before it are done */
} Queue;

struct Agenda {
    Queue urgent, ordinary;
};

Agenda *agenda_new(void)
{
    Agenda *agenda = g_new0(Agenda, 1);
    agenda->urgent.tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    agenda->ordinary.tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    return agenda;
}

void agenda_free(Agenda *agenda)
{
    g_array_unref(agenda->urgent.tasks);
    g_array_unref(agenda->ordinary.tasks);
    g_free(agenda);
}

void agenda_push(Agenda *agenda, Task task, bool is_urgent)
{
    g_array_append_val(is_urgent ? agenda->urgent.tasks : agenda->ordinary.tasks, task);
}

static bool queue_pop(Queue *queue, Task *task)
{
    if (queue->first == queue->tasks->len)
        return false;
    *task = g_array_index(queue->tasks, Task, queue->first++);
    if (queue->first > queue->tasks->len / 4) {
        g_array_remove_range(queue->tasks, 0, queue->first);
        queue->first = 0;
    }
    return true;
}

bool agenda_pop(Agenda *agenda, Task *task)
{
    return queue_pop(&agenda->urgent, task) || queue_pop(&agenda->ordinary, task);
}

uint32_t agenda_count(const Agenda *agenda)
{
    return agenda->urgent.tasks->len - agenda->urgent.first + agenda->ordinary.tasks->len -
           agenda->ordinary.first;
}
