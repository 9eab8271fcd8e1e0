#include "models/tchecker/statements.h"

#include "models/syntax/names.h"

enum {
    MAX_LOCALS = 1 << 20, /* integers, in one attribute */
    COUNTER = 0,          /* the temp that clears local arrays */
};

typedef struct {
    Elaborator *elaborator;
    ExprPool *pool;
    GHashTable *variables;
    GPtrArray *locals; /* the names that are in scope, oldest first */
    GPtrArray *start;  /* of Expr: what runs before the first statement */
    uint32_t temp_count;
    uint32_t open_branches, open_loops;
    Cases *cases;
} Program;

static const Expr *elaborate_block(Program *program, const Phrase *list);

static const Expr *clear(ExprPool *pool, const Binding *local)
{
    const Expr *zero = expr_constant(pool, 0);
    const Expr *first = expr_constant(pool, (int32_t)local->first);
    int32_t length = (int32_t)local->length;
    if (length == 1)
        return expr_store(pool, STORAGE_TEMP, first, zero);
    const Expr *counter = expr_constant(pool, COUNTER);
    const Expr *index = expr_load(pool, STORAGE_TEMP, counter, (Interval){0, length - 1});
    const Expr *more =
        expr_binary(pool, OP_LESS, expr_load(pool, STORAGE_TEMP, counter, (Interval){0, length}),
                    expr_constant(pool, length), (Position){0});
    const Expr *body = expr_sequence(
        pool, expr_store(pool, STORAGE_TEMP, expr_add(pool, index, first), zero),
        expr_store(pool, STORAGE_TEMP, counter, expr_add(pool, index, expr_constant(pool, 1))));
    return expr_sequence(pool, expr_store(pool, STORAGE_TEMP, counter, zero),
                         expr_while(pool, more, body, (Position){0}));
}

static const Expr *elaborate_local(Program *program, const Phrase *phrase)
{
    Elaborator *elaborator = program->elaborator;
    ExprPool *pool = program->pool;
    const Phrase *name = phrase->parts[0];
    const Expr *value = NULL;
    uint32_t length = 1;
    if (phrase->kind == PHRASE_LOCAL_ARRAY)
        length =
            elaborate_constant(elaborator, phrase->parts[1], (Interval){1, MAX_LOCALS}, "the size");
    else if (phrase->parts[1])
        value = elaborate_number(elaborator, phrase->parts[1]);
    if (program->temp_count + length > COUNTER + 1 + MAX_LOCALS)
        position_fail(phrase->position, elaborator->error, DOWSER_ERROR_INPUT,
                      "this edge has more than the limit of %d local integers", MAX_LOCALS);

    Binding *local = ARENA_NEW(pool->arena, Binding, 1);
    *local = (Binding){.kind = BINDING_VARIABLE,
                       .name = arena_strdup(pool->arena, name->text),
                       .storage = STORAGE_TEMP,
                       .range = INTERVAL_ALL,
                       .first = program->temp_count,
                       .length = length,
                       .is_array = true};
    program->temp_count += length;
    names_declare(program->variables, name, local, "variable", elaborator->error);
    g_ptr_array_add(program->locals, (void *)local->name);
    /* A local outlives the branch that declares it, even if that branch is not taken. */
    if (program->open_branches)
        g_ptr_array_add(program->start, (void *)clear(pool, local));
    return value ? expr_store(pool, STORAGE_TEMP, expr_constant(pool, (int32_t)local->first), value)
                 : clear(pool, local);
}

static void forget_locals(Program *program, guint kept)
{
    for (guint i = kept; i < program->locals->len; i++)
        g_hash_table_remove(program->variables, program->locals->pdata[i]);
    g_ptr_array_set_size(program->locals, (int)kept);
}

static const Expr *elaborate_test(Program *program, const Phrase *phrase)
{
    GError **error = program->elaborator->error;
    const Expr *test = elaborate_condition(program->elaborator, phrase);
    if (program->open_loops && test->flags & EXPR_TESTS_CLOCK)
        position_fail(phrase->position, error, DOWSER_ERROR_UNSUPPORTED,
                      "a clock comparison in a loop is not supported");
    if (!expr_within_limits(test, phrase->position, error))
        return expr_constant(program->pool, 0);
    return cases_decide(program->cases, program->pool, test, phrase->position, error);
}

static const Expr *elaborate_if(Program *program, const Phrase *phrase)
{
    const Expr *condition = elaborate_test(program, phrase->parts[0]);
    program->open_branches++;
    const Expr *then = elaborate_block(program, phrase->parts[1]);
    const Expr *otherwise = elaborate_block(program, phrase->parts[2]);
    program->open_branches--;
    return expr_if(program->pool, condition, then, otherwise);
}

static const Expr *elaborate_while(Program *program, const Phrase *phrase)
{
    program->open_loops++;
    const Expr *condition = elaborate_test(program, phrase->parts[0]);
    guint outer_locals = program->locals->len;
    const Expr *body = elaborate_block(program, phrase->parts[1]);
    forget_locals(program, outer_locals);
    program->open_loops--;
    return expr_while(program->pool, condition, body, phrase->position);
}

static const Expr *elaborate_statement(Program *program, const Phrase *phrase)
{
    switch (phrase->kind) {
    case PHRASE_ASSIGN: {
        const Expr *assignment = elaborate_assignment(program->elaborator, phrase);
        cases_note_assignment(program->cases, assignment);
        return assignment;
    }
    case PHRASE_IF:
        return elaborate_if(program, phrase);
    case PHRASE_WHILE:
        return elaborate_while(program, phrase);
    case PHRASE_LOCAL:
    case PHRASE_LOCAL_ARRAY:
        return elaborate_local(program, phrase);
    default:
        return expr_constant(program->pool, 0);
    }
}

static const Expr *elaborate_block(Program *program, const Phrase *list)
{
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    for (const Phrase *phrase = phrases_first(list); phrase; phrase = phrase->next) {
        if (!elaborator_enter(program->elaborator, phrase))
            break;
        g_ptr_array_add(statements, (void *)elaborate_statement(program, phrase));
        program->elaborator->depth--;
    }
    return elaborate_join(program->pool, expr_sequence, statements, 0);
}

const Expr *tchecker_elaborate_statements(Elaborator *elaborator, TcheckerScope *scope,
                                          Cases *cases, const Phrase *list)
{
    g_autoptr(GPtrArray) locals = g_ptr_array_new();
    g_autoptr(GPtrArray) start = g_ptr_array_new();
    Program program = {
        elaborator,    elaborator->network->pool, scope->variables, locals, start, COUNTER + 1,
        .cases = cases};
    const Expr *body = elaborate_block(&program, list);
    forget_locals(&program, 0);
    return expr_sequence(program.pool, elaborate_join(program.pool, expr_sequence, start, 0), body);
}
