#include "models/tchecker/statements.h"

#include "models/syntax/names.h"

enum {
    MAX_LOCALS = 1 << 20, /* integers, in one attribute */
    COUNTER = 0,          /* the temp that clears local arrays */
};

typedef struct {
    Lowering *lowering;
    ExprPool *pool;
    GHashTable *variables;
    GPtrArray *locals; /* the names that are in scope, oldest first */
    GPtrArray *start;  /* of Expr: what runs before the first statement */
    uint32_t temp_count;
    uint32_t open_branches, open_loops;
    Cases *cases;
} Program;

static const Expr *lower_block(Program *program, const Node *list);

static const Expr *clear(ExprPool *pool, const Symbol *local)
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

static const Expr *lower_local(Program *program, const Node *node)
{
    Lowering *lowering = program->lowering;
    ExprPool *pool = program->pool;
    const Node *name = node->parts[0];
    const Expr *value = NULL;
    uint32_t length = 1;
    if (node->kind == NODE_LOCAL_ARRAY)
        length = lower_constant(lowering, node->parts[1], (Interval){1, MAX_LOCALS}, "the size");
    else if (node->parts[1])
        value = lower_number(lowering, node->parts[1]);
    if (program->temp_count + length > COUNTER + 1 + MAX_LOCALS)
        position_fail(node->position, lowering->error, DOWSER_ERROR_INPUT,
                      "this edge has more than the limit of %d local integers", MAX_LOCALS);

    Symbol *local = ARENA_NEW(pool->arena, Symbol, 1);
    *local = (Symbol){.kind = SYMBOL_VARIABLE,
                      .name = arena_strdup(pool->arena, name->text),
                      .storage = STORAGE_TEMP,
                      .range = INTERVAL_ALL,
                      .first = program->temp_count,
                      .length = length,
                      .is_array = true};
    program->temp_count += length;
    names_declare(program->variables, name, local, "variable", lowering->error);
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

static const Expr *lower_test(Program *program, const Node *node)
{
    GError **error = program->lowering->error;
    const Expr *test = lower_condition(program->lowering, node);
    if (program->open_loops && test->flags & EXPR_TESTS_CLOCK)
        position_fail(node->position, error, DOWSER_ERROR_UNSUPPORTED,
                      "a clock comparison in a loop is not supported");
    if (!expr_within_limits(test, node->position, error))
        return expr_constant(program->pool, 0);
    return cases_decide(program->cases, program->pool, test, node->position, error);
}

static const Expr *lower_if(Program *program, const Node *node)
{
    const Expr *condition = lower_test(program, node->parts[0]);
    program->open_branches++;
    const Expr *then = lower_block(program, node->parts[1]);
    const Expr *otherwise = lower_block(program, node->parts[2]);
    program->open_branches--;
    return expr_if(program->pool, condition, then, otherwise);
}

static const Expr *lower_while(Program *program, const Node *node)
{
    program->open_loops++;
    const Expr *condition = lower_test(program, node->parts[0]);
    guint outer_locals = program->locals->len;
    const Expr *body = lower_block(program, node->parts[1]);
    forget_locals(program, outer_locals);
    program->open_loops--;
    return expr_while(program->pool, condition, body, node->position);
}

static const Expr *lower_statement(Program *program, const Node *node)
{
    switch (node->kind) {
    case NODE_ASSIGN: {
        const Expr *assignment = lower_assignment(program->lowering, node);
        cases_note_assignment(program->cases, assignment);
        return assignment;
    }
    case NODE_IF:
        return lower_if(program, node);
    case NODE_WHILE:
        return lower_while(program, node);
    case NODE_LOCAL:
    case NODE_LOCAL_ARRAY:
        return lower_local(program, node);
    default:
        return expr_constant(program->pool, 0);
    }
}

static const Expr *lower_block(Program *program, const Node *list)
{
    g_autoptr(GPtrArray) statements = g_ptr_array_new();
    for (const Node *node = list_first(list); node; node = node->next) {
        if (!lowering_enter(program->lowering, node))
            break;
        g_ptr_array_add(statements, (void *)lower_statement(program, node));
        program->lowering->depth--;
    }
    return join_all(program->pool, expr_sequence, statements, 0);
}

const Expr *tchecker_lower_statements(Lowering *lowering, TcheckerScope *scope, Cases *cases,
                                      const Node *list)
{
    g_autoptr(GPtrArray) locals = g_ptr_array_new();
    g_autoptr(GPtrArray) start = g_ptr_array_new();
    Program program = {lowering,    lowering->network->pool, scope->variables, locals, start,
                       COUNTER + 1, .cases = cases};
    const Expr *body = lower_block(&program, list);
    forget_locals(&program, 0);
    return expr_sequence(program.pool, join_all(program.pool, expr_sequence, start, 0), body);
}
