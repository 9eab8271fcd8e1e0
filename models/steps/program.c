#include "models/steps/instruction.h"

/* Jumps to a place that is not yet known form a chain through their `result`. */
typedef struct {
    int32_t last_jump;
} Label;

#define NEW_LABEL ((Label){-1})

typedef struct Block Block;
struct Block {
    uint32_t name;
    Label end;
    Block *outer;
};

/* Each function below may use the register `free` and all lower ones. */
typedef struct {
    Program *program;
    Block *block;
} Compiler;

static int32_t compile_value(Compiler *compiler, const Expr *expr, int32_t free);
static void compile_effect(Compiler *compiler, const Expr *expr, int32_t free);

Program *program_new(const Network *network, const Layout *layout)
{
    Program *program = g_new(Program, 1);
    *program = (Program){network,
                         layout,
                         g_array_new(FALSE, FALSE, sizeof(Instruction)),
                         g_array_new(FALSE, FALSE, sizeof(Routine)),
                         g_hash_table_new(NULL, NULL),
                         0};
    return program;
}

void program_free(Program *program)
{
    g_array_unref(program->code);
    g_array_unref(program->starts);
    g_hash_table_unref(program->routines);
    g_free(program);
}

static int32_t here(const Compiler *compiler)
{
    return (int32_t)compiler->program->code->len;
}

static int32_t emit(Compiler *compiler, Instruction instruction)
{
    g_array_append_val(compiler->program->code, instruction);
    return instruction.result;
}

#define EMIT(compiler, ...) emit(compiler, (Instruction){.opcode = __VA_ARGS__})

static void emit_jump(Compiler *compiler, Instruction jump, Label *label)
{
    jump.result = label->last_jump;
    label->last_jump = here(compiler);
    emit(compiler, jump);
}

static void jump_to(Compiler *compiler, Label *label)
{
    emit_jump(compiler, (Instruction){.opcode = CODE_JUMP}, label);
}

static void resolve(Compiler *compiler, Label label, int32_t target)
{
    for (int32_t at = label.last_jump; at >= 0;) {
        Instruction *jump = &g_array_index(compiler->program->code, Instruction, at);
        int32_t earlier = jump->result;
        jump->result = target - at;
        at = earlier;
    }
}

static void place(Compiler *compiler, Label label)
{
    resolve(compiler, label, here(compiler));
}

static bool has_fixed_address(const Expr *access, Storage storage)
{
    return access->storage == storage && expr_is_constant(access->operands[0]);
}

static Field field_of(const Compiler *compiler, const Expr *access)
{
    return compiler->program->layout->fields[access->operands[0]->range.min];
}

static void compile_into(Compiler *compiler, const Expr *expr, int32_t target)
{
    int32_t value = compile_value(compiler, expr, target);
    if (value != target)
        EMIT(compiler, CODE_COPY, target, value);
}

/* A value that must outlive the evaluation of `later`, which could overwrite a temp. */
static int32_t compile_kept(Compiler *compiler, const Expr *expr, const Expr *later, int32_t free)
{
    if (!(later->flags & EXPR_WRITES_TEMP))
        return compile_value(compiler, expr, free);
    compile_into(compiler, expr, free);
    return free;
}

static Form compile_operands(Compiler *compiler, const Expr *left, const Expr *right, int32_t free,
                             Instruction *instruction)
{
    if (!expr_is_constant(right)) {
        instruction->left = compile_kept(compiler, left, right, free);
        instruction->right = compile_value(compiler, right, free - 1);
        return FORM_REGISTERS;
    }
    instruction->right = right->range.min;
    if (left->kind == EXPR_LOAD && has_fixed_address(left, STORAGE_CELL)) {
        instruction->field = field_of(compiler, left);
        return FORM_FIELD;
    }
    instruction->left = compile_value(compiler, left, free);
    return FORM_CONSTANT;
}

static void compile_comparison(Compiler *compiler, const Expr *expr, bool when, Label *label,
                               int32_t free)
{
    static const Expr zero = {.kind = EXPR_CONSTANT};
    bool compares = expr->kind == EXPR_BINARY && operator_compares(expr->op);
    Operator op = compares ? expr->op : OP_NOT_EQUAL;
    Instruction jump = {0};
    Form form = compile_operands(compiler, compares ? expr->operands[0] : expr,
                                 compares ? expr->operands[1] : &zero, free, &jump);
    jump.opcode = opcode_of_branch(when ? op : operator_negated(op), form);
    emit_jump(compiler, jump, label);
}

/* Jumps to `label` if the truth of `expr` is `when`. */
static void compile_branch(Compiler *compiler, const Expr *expr, bool when, Label *label,
                           int32_t free)
{
    if (expr_is_constant(expr)) {
        if ((expr->range.min != 0) == when)
            jump_to(compiler, label);
    } else if (expr->kind == EXPR_AND || expr->kind == EXPR_OR) {
        bool decisive = expr->kind == EXPR_OR;
        Label past = NEW_LABEL;
        compile_branch(compiler, expr->operands[0], decisive, decisive == when ? label : &past,
                       free);
        compile_branch(compiler, expr->operands[1], when, label, free);
        place(compiler, past);
    } else if (expr->kind == EXPR_SEQUENCE) {
        compile_effect(compiler, expr->operands[0], free);
        compile_branch(compiler, expr->operands[1], when, label, free);
    } else {
        compile_comparison(compiler, expr, when, label, free);
    }
}

/* The address of a load or store, as a register plus a constant. */
static Instruction compile_address(Compiler *compiler, const Expr *access, int32_t free)
{
    const Expr *address = access->operands[0];
    Instruction instruction = {.result = free, .addresses = address->range};
    if (address->kind == EXPR_BINARY && address->op == OP_ADD &&
        expr_is_constant(address->operands[1])) {
        instruction.right = address->operands[1]->range.min;
        address = address->operands[0];
    }
    instruction.left = access->kind == EXPR_STORE
                           ? compile_kept(compiler, address, access->operands[1], free)
                           : compile_value(compiler, address, free);
    return instruction;
}

static int32_t compile_load(Compiler *compiler, const Expr *load, int32_t free)
{
    static const Opcode opcodes[] = {[STORAGE_CELL] = CODE_LOAD_CELL,
                                     [STORAGE_TEMP] = CODE_LOAD_TEMP,
                                     [STORAGE_TABLE] = CODE_LOAD_TABLE};
    if (has_fixed_address(load, STORAGE_TEMP))
        return load->operands[0]->range.min;
    if (has_fixed_address(load, STORAGE_CELL))
        return EMIT(compiler, CODE_LOAD, free, .field = field_of(compiler, load));
    Instruction instruction = compile_address(compiler, load, free);
    instruction.opcode = opcodes[load->storage];
    return emit(compiler, instruction);
}

/* Gives a temp, or a register no lower than `free - 1`. */
static int32_t compile_store(Compiler *compiler, const Expr *store, int32_t free)
{
    const Expr *value = store->operands[1];
    if (has_fixed_address(store, STORAGE_TEMP)) {
        int32_t temp = store->operands[0]->range.min;
        if (expr_is_constant(value))
            return EMIT(compiler, CODE_CONSTANT, temp, .right = value->range.min);
        return EMIT(compiler, CODE_COPY, temp, compile_value(compiler, value, free));
    }
    if (has_fixed_address(store, STORAGE_CELL))
        return EMIT(compiler, CODE_STORE, compile_value(compiler, value, free),
                    .field = field_of(compiler, store));
    Instruction instruction = compile_address(compiler, store, free);
    instruction.opcode = store->storage == STORAGE_CELL ? CODE_STORE_CELL : CODE_STORE_TEMP;
    instruction.result = compile_value(compiler, value, free - 1);
    return emit(compiler, instruction);
}

static int32_t compile_check(Compiler *compiler, const Expr *expr, int32_t free)
{
    const Check *check = expr->check;
    int32_t value = compile_value(compiler, expr->operands[0], free);
    EMIT(compiler, check->kind == CHECK_DIVISOR ? CODE_CHECK_DIVISOR : CODE_CHECK_RANGE,
         .left = value, .allowed = check->allowed, .check = check);
    return value;
}

static int32_t compile_truth(Compiler *compiler, const Expr *expr, int32_t free)
{
    Label fails = NEW_LABEL;
    EMIT(compiler, CODE_CONSTANT, free, .right = 0);
    compile_branch(compiler, expr, false, &fails, free - 1);
    EMIT(compiler, CODE_CONSTANT, free, .right = 1);
    place(compiler, fails);
    return free;
}

static void compile_if(Compiler *compiler, const Expr *expr, int32_t free,
                       void (*compile_arm)(Compiler *, const Expr *, int32_t))
{
    Label otherwise = NEW_LABEL;
    Label end = NEW_LABEL;
    compile_branch(compiler, expr->operands[0], false, &otherwise, free);
    compile_arm(compiler, expr->operands[1], free);
    if (compile_arm == compile_into || expr->operands[2]->flags & EXPR_ACTS)
        jump_to(compiler, &end);
    place(compiler, otherwise);
    compile_arm(compiler, expr->operands[2], free);
    place(compiler, end);
}

static void compile_while(Compiler *compiler, const Expr *expr, int32_t free)
{
    Label test = NEW_LABEL;
    Label again = NEW_LABEL;
    jump_to(compiler, &test);
    int32_t body = here(compiler);
    if (expr->check)
        EMIT(compiler, CODE_CHECK_ROUND, .allowed = expr->check->allowed, .check = expr->check);
    compile_effect(compiler, expr->operands[1], free);
    place(compiler, test);
    compile_branch(compiler, expr->operands[0], true, &again, free);
    resolve(compiler, again, body);
}

static void compile_block(Compiler *compiler, const Expr *expr, int32_t free)
{
    Block block = {expr->label, NEW_LABEL, compiler->block};
    compiler->block = &block;
    compile_effect(compiler, expr->operands[0], free);
    compiler->block = block.outer;
    place(compiler, block.end);
}

static void compile_exit(Compiler *compiler, const Expr *expr)
{
    Block *block = compiler->block;
    while (block->name != expr->label)
        block = block->outer;
    jump_to(compiler, &block->end);
}

static void compile_effect(Compiler *compiler, const Expr *expr, int32_t free)
{
    const Expr *const *operands = expr->operands;
    if (!(expr->flags & EXPR_ACTS))
        return;
    switch (expr->kind) {
    case EXPR_SEQUENCE:
        compile_effect(compiler, operands[0], free);
        compile_effect(compiler, operands[1], free);
        break;
    case EXPR_IF:
        compile_if(compiler, expr, free, compile_effect);
        break;
    case EXPR_WHILE:
        compile_while(compiler, expr, free);
        break;
    case EXPR_BLOCK:
        compile_block(compiler, expr, free);
        break;
    case EXPR_EXIT:
        compile_exit(compiler, expr);
        break;
    case EXPR_CLOCK_SET:
        for (int32_t i = 0; i < 3; i++)
            compile_into(compiler, operands[i], free - i);
        EMIT(compiler, CODE_SET_CLOCK, free, free - 1, free - 2);
        break;
    default:
        if (expr->kind == EXPR_STORE && has_fixed_address(expr, STORAGE_CELL) &&
            expr_is_constant(operands[1]))
            EMIT(compiler, CODE_STORE_CONSTANT, .right = operands[1]->range.min,
                 .field = field_of(compiler, expr));
        else
            compile_value(compiler, expr, free);
    }
}

/* Gives the register that holds the value: `free` or a temp. */
static int32_t compile_value(Compiler *compiler, const Expr *expr, int32_t free)
{
    const Expr *const *operands = expr->operands;
    compiler->program->scratch_count = MAX(compiler->program->scratch_count, (uint32_t)-free);
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return EMIT(compiler, CODE_CONSTANT, free, .right = expr->range.min);
    case EXPR_LOAD:
        return compile_load(compiler, expr, free);
    case EXPR_STORE: {
        int32_t value = compile_store(compiler, expr, free);
        return value < free ? EMIT(compiler, CODE_COPY, free, value) : value;
    }
    case EXPR_BINARY: {
        Instruction operation = {.result = free};
        Form form = compile_operands(compiler, operands[0], operands[1], free, &operation);
        operation.opcode = opcode_of_operation(expr->op, form);
        return emit(compiler, operation);
    }
    case EXPR_AND:
    case EXPR_OR:
        return compile_truth(compiler, expr, free);
    case EXPR_IF:
        compile_if(compiler, expr, free, compile_into);
        return free;
    case EXPR_CHECK:
        return compile_check(compiler, expr, free);
    case EXPR_SEQUENCE:
        compile_effect(compiler, operands[0], free);
        return compile_value(compiler, operands[1], free);
    default:
        compile_effect(compiler, expr, free);
        return EMIT(compiler, CODE_CONSTANT, free, .right = 0);
    }
}

static void compile_routine(Compiler *compiler, const Expr *expr)
{
    if (interval_is_point(expr->range)) {
        compile_effect(compiler, expr, -1);
        EMIT(compiler, CODE_RETURN_CONSTANT, .right = expr->range.min);
    } else if (interval_includes(INTERVAL_BOOLEAN, expr->range)) {
        Label holds = NEW_LABEL;
        compile_branch(compiler, expr, true, &holds, -1);
        EMIT(compiler, CODE_RETURN_CONSTANT, .right = 0);
        place(compiler, holds);
        EMIT(compiler, CODE_RETURN_CONSTANT, .right = 1);
    } else {
        EMIT(compiler, CODE_RETURN, .left = compile_value(compiler, expr, -1));
    }
}

Routine program_add(Program *program, const Expr *expr)
{
    g_assert(!(expr->flags & EXPR_SYMBOLIC));
    void *known = NULL;
    if (g_hash_table_lookup_extended(program->routines, expr, NULL, &known))
        return GPOINTER_TO_UINT(known);
    Routine routine = program->code->len;
    g_array_append_val(program->starts, routine);
    compile_routine(&(Compiler){.program = program}, expr);
    g_hash_table_insert(program->routines, (void *)expr, GUINT_TO_POINTER(routine));
    return routine;
}
