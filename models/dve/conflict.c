#include "models/dve/conflict.h"

#include "models/dve/parse.h"

enum {
    SEVERAL_PROCESSES = NO_PROCESS - 1,
    WORD_BITS = 31,
};

/* Who assigns one variable. */
typedef struct {
    int32_t sender, receiver; /* a process, NO_PROCESS or SEVERAL_PROCESSES */
    bool is_contested;
    uint32_t bit;
} Writers;

struct DveConflicts {
    GHashTable *writers; /* by Binding */
    uint32_t bit_count;
};

DveConflicts *dve_conflicts_new(void)
{
    DveConflicts conflicts = {g_hash_table_new_full(NULL, NULL, NULL, g_free), 0};
    return g_memdup2(&conflicts, sizeof conflicts);
}

void dve_conflicts_free(DveConflicts *conflicts)
{
    g_hash_table_unref(conflicts->writers);
    g_free(conflicts);
}

static const Binding *assigned(Elaborator *elaborator, const Phrase *assignment)
{
    const Phrase *place = assignment->parts[0];
    return elaborator->resolve(elaborator, place->kind == PHRASE_INDEX ? place->parts[0] : place,
                               false);
}

static void add_writer(DveConflicts *conflicts, const Binding *variable, int32_t process,
                       bool sends)
{
    Writers *writers = g_hash_table_lookup(conflicts->writers, variable);
    if (!writers) {
        writers = g_new(Writers, 1);
        *writers = (Writers){.sender = NO_PROCESS, .receiver = NO_PROCESS};
        g_hash_table_insert(conflicts->writers, (void *)variable, writers);
    }
    int32_t *side = sends ? &writers->sender : &writers->receiver;
    int32_t other_side = sends ? writers->receiver : writers->sender;
    *side = *side == NO_PROCESS || *side == process ? process : SEVERAL_PROCESSES;
    if (!writers->is_contested && other_side != NO_PROCESS && other_side != process) {
        writers->is_contested = true;
        writers->bit = conflicts->bit_count++;
    }
}

void dve_conflicts_survey(DveConflicts *conflicts, Elaborator *elaborator, const Phrase *transition)
{
    const DveScope *scope = elaborator->scope;
    bool sends = transition->parts[TRANSITION_SYNC]->kind == DVE_SEND;
    for (const Phrase *phrase = phrases_first(transition->parts[TRANSITION_EFFECT]);
         phrase && elaborator_ok(elaborator); phrase = phrase->next)
        add_writer(conflicts, assigned(elaborator, phrase), scope->current->number, sends);
}

const Expr *dve_conflicts_announce(const DveConflicts *conflicts, Elaborator *elaborator,
                                   const Phrase *transition, uint32_t temp)
{
    ExprPool *pool = elaborator->network->pool;
    uint32_t word_count = (conflicts->bit_count + WORD_BITS - 1) / WORD_BITS;
    g_autofree int32_t *mask = g_new0(int32_t, word_count + 1);
    for (const Phrase *phrase = phrases_first(transition->parts[TRANSITION_EFFECT]); phrase;
         phrase = phrase->next) {
        const Writers *writers =
            g_hash_table_lookup(conflicts->writers, assigned(elaborator, phrase));
        if (writers->is_contested)
            mask[writers->bit / WORD_BITS] |= 1 << writers->bit % WORD_BITS;
    }
    g_autoptr(GPtrArray) stores = g_ptr_array_new();
    for (uint32_t i = 0; i < word_count; i++)
        g_ptr_array_add(stores, (void *)expr_store(pool, STORAGE_TEMP,
                                                   expr_constant(pool, (int32_t)(temp + i)),
                                                   expr_constant(pool, mask[i])));
    return elaborate_join(pool, expr_sequence, stores, 0);
}

/* Faults if the sender's mask has this bit, which makes the receiver the second writer. */
static const Expr *check_bit(ExprPool *pool, uint32_t temp, uint32_t bit, const Binding *variable,
                             Position position)
{
    const Expr *one = expr_constant(pool, 1);
    const Expr *word =
        expr_load(pool, STORAGE_TEMP, expr_constant(pool, (int32_t)(temp + bit / WORD_BITS)),
                  (Interval){0, INT32_MAX});
    const Expr *shifted = expr_binary(pool, OP_SHIFT_RIGHT, word,
                                      expr_constant(pool, (int32_t)(bit % WORD_BITS)), position);
    const Expr *is_free = expr_not(pool, expr_binary(pool, OP_BIT_AND, shifted, one, position));
    const char *message =
        arena_printf(pool->arena, "both sides of a rendezvous assign '%s'", variable->name);
    return expr_check(pool, is_free, check_assertion(message, position));
}

const Expr *dve_conflicts_check(const DveConflicts *conflicts, Elaborator *elaborator,
                                const Phrase *transition, uint32_t temp)
{
    ExprPool *pool = elaborator->network->pool;
    g_autoptr(GPtrArray) checks = g_ptr_array_new();
    for (const Phrase *phrase = phrases_first(transition->parts[TRANSITION_EFFECT]); phrase;
         phrase = phrase->next) {
        const Binding *variable = assigned(elaborator, phrase);
        const Writers *writers = g_hash_table_lookup(conflicts->writers, variable);
        if (writers->is_contested)
            g_ptr_array_add(
                checks, (void *)check_bit(pool, temp, writers->bit, variable, phrase->position));
    }
    return elaborate_join(pool, expr_sequence, checks, 0);
}
