#include "search/timed/agenda.h"

enum {
    BLOCK_TASKS = 510,
};

typedef struct {
    uint32_t first, end;
    Task tasks[BLOCK_TASKS];
} Block;

struct Agenda {
    GQueue blocks[RANK_COUNT]; /* only a rank's last block is ever empty */
    uint32_t due_count, later_count;
};

Agenda *agenda_new(void)
{
    return g_new0(Agenda, 1);
}

void agenda_free(Agenda *agenda)
{
    for (Rank rank = 0; rank < RANK_COUNT; rank++)
        g_queue_clear_full(&agenda->blocks[rank], g_free);
    g_free(agenda);
}

void agenda_push(Agenda *agenda, Task task, Rank rank)
{
    GQueue *blocks = &agenda->blocks[rank];
    Block *block = blocks->tail ? blocks->tail->data : NULL;
    if (!block || block->end == BLOCK_TASKS) {
        block = g_new0(Block, 1);
        g_queue_push_tail(blocks, block);
    }
    block->tasks[block->end++] = task;
    *(rank == RANK_LATER ? &agenda->later_count : &agenda->due_count) += 1;
}

bool agenda_pop(Agenda *agenda, Task *task)
{
    for (GQueue *blocks = agenda->blocks; blocks < agenda->blocks + RANK_LATER; blocks++) {
        Block *block = blocks->head ? blocks->head->data : NULL;
        if (!block || block->first == block->end)
            continue;
        *task = block->tasks[block->first++];
        if (block->first == BLOCK_TASKS)
            g_free(g_queue_pop_head(blocks));
        agenda->due_count--;
        return true;
    }
    return false;
}

void agenda_advance(Agenda *agenda)
{
    g_queue_clear_full(&agenda->blocks[RANK_ORDINARY], g_free);
    agenda->blocks[RANK_ORDINARY] = agenda->blocks[RANK_LATER];
    g_queue_init(&agenda->blocks[RANK_LATER]);
    agenda->due_count = agenda->later_count;
    agenda->later_count = 0;
}

uint32_t agenda_due_count(const Agenda *agenda)
{
    return agenda->due_count;
}

uint32_t agenda_later_count(const Agenda *agenda)
{
    return agenda->later_count;
}
