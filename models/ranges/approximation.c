#include "models/ranges/approximation.h"

#include "models/access.h"

enum {
    /* A loop is followed for this many rounds that may be its last, and then summarised. */
    MAX_OPEN_ROUNDS = 24,
    MAX_ROUNDS = 4096,
    IMPURE = EXPR_WRITES_CELL | EXPR_WRITES_TEMP | EXPR_JUMPS,
};

typedef struct Block {
    uint32_t label;
    BoxUnion ends;
    struct Block *outer;
} Block;

typedef struct {
    Approximation *shared;
    Box *box;
    Block *block; /* the innermost open one */
} Run;

static Interval run_expr(Run *run, const Expr *expr);

Approximation *approximation_new(const ExprPool *pool, uint32_t cell_count, uint32_t temp_count)
{
    Approximation *approximation = g_new(Approximation, 1);
    *approximation = (Approximation){.pool = pool,
                                     .box = box_new(cell_count + temp_count),
                                     .cell_count = cell_count,
                                     .doubt = {.cell = NO_DOUBT}};
    return approximation;
}

void approximation_free(Approximation *approximation)
{
    box_free(approximation->box);
    g_free(approximation);
}

static uint32_t slot_index(const Run *run, Storage storage, int64_t address)
{
    return (uint32_t)address + (storage == STORAGE_TEMP ? run->shared->cell_count : 0);
}

/* The first of `values` that `address` can take. */
static int64_t first_address(const Expr *address, Interval values)
{
    int64_t past = ((int64_t)values.min - address->range.min) % address->stride;
    return past ? values.min + (address->stride - past) : values.min;
}

static void raise_doubt(Approximation *shared, Doubt doubt)
{
    bool is_first =
        shared->doubt.cell == NO_DOUBT || (shared->doubt.is_element && !doubt.is_element);
    if (is_first && shared->watched && shared->watched[doubt.cell] &&
        !shared->box->slots[doubt.cell].is_written)
        shared->doubt = doubt;
}

static Interval run_load(Run *run, const Expr *load)
{
    Approximation *shared = run->shared;
    const Expr *address = load->operands[0];
    Interval places = run_expr(run, address);
    Interval values = INTERVAL_EMPTY;
    if (run->box->is_empty)
        return values;
    if (shared->effort < 0 && !interval_is_point(places))
        return load->range;
    for (int64_t at = first_address(address, places); at <= places.max; at += address->stride) {
        shared->effort--;
        Interval held = load->storage == STORAGE_TABLE
                            ? interval_point(g_array_index(shared->pool->table, int32_t, at))
                            : run->box->slots[slot_index(run, load->storage, at)].values;
        values = interval_join(values, held);
        if (load->storage == STORAGE_CELL && !interval_is_point(held))
            raise_doubt(shared,
                        (Doubt){.cell = (int32_t)at, .is_element = !expr_is_constant(address)});
    }
    return values;
}

static Interval run_store(Run *run, const Expr *store)
{
    Approximation *shared = run->shared;
    const Expr *address = store->operands[0];
    Doubt before = shared->doubt;
    Interval places = run_expr(run, address);
    Interval values = run_expr(run, store->operands[1]);
    if (run->box->is_empty)
        return values;
    bool is_watched = store->storage == STORAGE_TEMP;
    for (int64_t at = first_address(address, places); at <= places.max; at += address->stride) {
        shared->effort--;
        uint32_t index = slot_index(run, store->storage, at);
        Interval kept = interval_is_point(places) ? INTERVAL_EMPTY : run->box->slots[index].values;
        box_write(run->box, index, interval_join(kept, values));
        if (store->storage == STORAGE_CELL && shared->stored)
            shared->stored[at] = interval_join(shared->stored[at], values);
        is_watched = is_watched || (shared->watched && shared->watched[at]);
    }
    if (!is_watched && !((address->flags | store->operands[1]->flags) & IMPURE))
        shared->doubt = before;
    return values;
}

/* Narrows the box to where the pure expression `expr` gives one of `values`, if it is a variable or
 * a variable plus a constant. */
static void narrow_to(Run *run, const Expr *expr, Interval values)
{
    const Expr *const *operands = expr->operands;
    if (run->box->is_empty || interval_includes(values, expr->range))
        return;
    if (interval_is_empty(values)) {
        run->box->is_empty = true;
    } else if (expr->kind == EXPR_CHECK) {
        narrow_to(run, operands[0], values);
    } else if (expr->kind == EXPR_LOAD && expr->storage != STORAGE_TABLE) {
        Interval places = run_expr(run, operands[0]);
        if (interval_is_point(places))
            box_narrow(run->box, slot_index(run, expr->storage, places.min), values);
    } else if (expr->kind == EXPR_BINARY && (expr->op == OP_ADD || expr->op == OP_SUBTRACT) &&
               expr_is_constant(operands[1]) && !interval_includes(expr->range, INTERVAL_ALL)) {
        Operator inverse = expr->op == OP_ADD ? OP_SUBTRACT : OP_ADD;
        narrow_to(run, operands[0],
                  operator_range(inverse, interval_meet(values, expr->range), operands[1]->range));
    }
}

/* Those of `values` that stand in the relation `op` to one of `others`. */
static Interval satisfying(Operator op, Interval values, Interval others)
{
    switch (op) {
    case OP_EQUAL:
        return interval_meet(values, others);
    case OP_NOT_EQUAL:
        if (!interval_is_point(others) || interval_is_point(values))
            return values;
        return (Interval){values.min + (values.min == others.min),
                          values.max - (values.max == others.min)};
    case OP_LESS:
    case OP_LESS_EQUAL:
        return interval_meet(values, (Interval){INT32_MIN, others.max - (op == OP_LESS)});
    default:
        return interval_meet(values, (Interval){others.min + (op == OP_GREATER), INT32_MAX});
    }
}

static void assume_relation(Run *run, Operator op, const Expr *left, const Expr *right)
{
    Interval a = run_expr(run, left);
    Interval b = right ? run_expr(run, right) : interval_point(0);
    if (run->box->is_empty || !interval_may_hold(operator_range(op, a, b))) {
        run->box->is_empty = true;
        return;
    }
    if ((left->flags | (right ? right->flags : 0)) & IMPURE)
        return;
    narrow_to(run, left, satisfying(op, a, b));
    if (right)
        narrow_to(run, right, satisfying(operator_mirrored(op), b, a));
}

static void assume(Run *run, const Expr *condition, bool truth)
{
    const Expr *const *operands = condition->operands;
    bool is_junction = condition->kind == EXPR_AND || condition->kind == EXPR_OR;
    if (run->box->is_empty)
        return;
    if (is_junction && truth == (condition->kind == EXPR_AND)) {
        assume(run, operands[0], truth);
        assume(run, operands[1], truth);
    } else if (is_junction && run->shared->effort > 0) {
        BoxUnion ways = {.mark = box_mark(run->box)};
        assume(run, operands[0], truth);
        box_union_add(run->box, &ways);
        box_undo(run->box, ways.mark);
        assume(run, operands[0], !truth);
        assume(run, operands[1], truth);
        box_union_add(run->box, &ways);
        box_union_finish(run->box, &ways);
    } else if (condition->kind == EXPR_BINARY && operator_compares(condition->op)) {
        assume_relation(run, truth ? condition->op : operator_negated(condition->op), operands[0],
                        operands[1]);
    } else {
        assume_relation(run, truth ? OP_NOT_EQUAL : OP_EQUAL, condition, NULL);
    }
}

/* Enters one side of a condition that has run already. */
static void take_side(Run *run, const Expr *condition, bool truth)
{
    if (!(condition->flags & IMPURE) && run->shared->effort > 0)
        assume(run, condition, truth);
}

/* A NULL branch gives the truth of the condition, as the short circuit of AND and OR does. */
static Interval run_branches(Run *run, const Expr *condition, const Expr *then,
                             const Expr *otherwise)
{
    const Expr *branches[] = {otherwise, then};
    Interval test = run_expr(run, condition);
    if (run->box->is_empty)
        return INTERVAL_EMPTY;
    if (!interval_may_hold(test) || !interval_may_fail(test)) {
        bool truth = interval_may_hold(test);
        return branches[truth] ? run_expr(run, branches[truth]) : interval_point(truth);
    }
    bool acts = (then && then->flags & EXPR_ACTS) || (otherwise && otherwise->flags & EXPR_ACTS);
    Interval values = INTERVAL_EMPTY;
    BoxUnion ends = {.mark = box_mark(run->box)};
    for (int truth = 1; truth >= 0; truth--) {
        if (acts || (then && otherwise))
            take_side(run, condition, truth);
        Interval side = branches[truth] ? run_expr(run, branches[truth]) : interval_point(truth);
        if (!run->box->is_empty)
            values = interval_join(values, side);
        if (acts)
            box_union_add(run->box, &ends);
        box_undo(run->box, ends.mark);
    }
    if (acts)
        box_union_finish(run->box, &ends);
    return values;
}

static void forget_written(Access access, void *data)
{
    Run *run = data;
    for (uint32_t at = access.first; access.is_write && at <= access.last; at += access.stride) {
        run->shared->effort--;
        box_write(run->box, slot_index(run, access.storage, at), INTERVAL_ALL);
    }
}

static void run_loop(Run *run, const Expr *loop)
{
    BoxUnion ends = {.mark = box_mark(run->box)};
    bool is_summary = false;
    for (int round = 0; !run->box->is_empty && !is_summary; round++) {
        is_summary =
            round == MAX_ROUNDS || ends.branch_count == MAX_OPEN_ROUNDS || run->shared->effort < 0;
        if (is_summary) {
            expr_visit_accesses(loop, forget_written, run);
            run->shared->may_fault |= loop->check != NULL;
        }
        Interval test = run_expr(run, loop->operands[0]);
        if (interval_may_fail(test)) {
            BoxMark tested = box_mark(run->box);
            take_side(run, loop->operands[0], false);
            box_union_add(run->box, &ends);
            run->shared->effort -= tested - ends.mark;
            box_undo(run->box, tested);
        }
        if (!interval_may_hold(test))
            break;
        take_side(run, loop->operands[0], true);
        run_expr(run, loop->operands[1]);
    }
    box_union_finish(run->box, &ends);
}

static void run_block(Run *run, const Expr *expr)
{
    Block block = {expr->label, {.mark = box_mark(run->box)}, run->block};
    Run inner = {run->shared, run->box, &block};
    run_expr(&inner, expr->operands[0]);
    box_union_add(run->box, &block.ends);
    box_union_finish(run->box, &block.ends);
}

static void run_exit(Run *run, const Expr *exit)
{
    for (Block *block = run->block; block && !run->box->is_empty; block = block->outer) {
        if (block->label == exit->label) {
            box_union_add(run->box, &block->ends);
            run->box->is_empty = true;
        }
    }
}

static Interval run_check(Run *run, const Expr *expr)
{
    Interval values = run_expr(run, expr->operands[0]);
    if (run->box->is_empty || check_always_passes(expr->check, values))
        return values;
    run->shared->may_fault = true;
    values = check_survivors(expr->check, values);
    if (!(expr->flags & IMPURE) && run->shared->effort > 0)
        narrow_to(run, expr->operands[0], values);
    return values;
}

static Interval run_binary(Run *run, const Expr *expr)
{
    Doubt *doubt = &run->shared->doubt;
    bool had_doubt = doubt->cell != NO_DOUBT && !doubt->is_element;
    const Expr *left = expr->operands[0];
    Interval a = run_expr(run, left);
    Interval b = run_expr(run, expr->operands[1]);
    if (run->box->is_empty)
        return INTERVAL_EMPTY;
    if (!had_doubt && operator_compares(expr->op) && interval_is_point(b) &&
        left->kind == EXPR_LOAD && left->storage == STORAGE_CELL &&
        expr_is_constant(left->operands[0]) && left->operands[0]->range.min == doubt->cell)
        *doubt = (Doubt){doubt->cell, false, true, b.min};
    return operator_range(expr->op, a, b);
}

static Interval run_node(Run *run, const Expr *expr)
{
    const Expr *const *operands = expr->operands;
    switch (expr->kind) {
    case EXPR_LOAD:
        return run_load(run, expr);
    case EXPR_STORE:
        return run_store(run, expr);
    case EXPR_BINARY:
        return run_binary(run, expr);
    case EXPR_AND:
        return run_branches(run, operands[0], operands[1], NULL);
    case EXPR_OR:
        return run_branches(run, operands[0], NULL, operands[1]);
    case EXPR_IF:
        return run_branches(run, operands[0], operands[1], operands[2]);
    case EXPR_CHECK:
        return run_check(run, expr);
    case EXPR_SEQUENCE:
        run_expr(run, operands[0]);
        return run_expr(run, operands[1]);
    case EXPR_WHILE:
        run_loop(run, expr);
        break;
    case EXPR_BLOCK:
        run_block(run, expr);
        break;
    case EXPR_EXIT:
        run_exit(run, expr);
        break;
    default:
        for (unsigned i = 0; i < expr->operand_count; i++)
            run_expr(run, operands[i]);
    }
    return expr->range;
}

static Interval run_expr(Run *run, const Expr *expr)
{
    if (run->box->is_empty)
        return INTERVAL_EMPTY;
    run->shared->effort--;
    Doubt before = run->shared->doubt;
    Interval values = interval_meet(run_node(run, expr), expr->range);
    run->box->is_empty |= interval_is_empty(values);
    if (interval_is_point(values) && !(expr->flags & (IMPURE | EXPR_MAY_FAULT)))
        run->shared->doubt = before;
    return run->box->is_empty ? INTERVAL_EMPTY : values;
}

Interval approximate(Approximation *approximation, const Expr *expr)
{
    Run run = {approximation, approximation->box, NULL};
    return run_expr(&run, expr);
}

void approximation_assume(Approximation *approximation, const Expr *condition, bool truth)
{
    Run run = {approximation, approximation->box, NULL};
    assume(&run, condition, truth);
}
