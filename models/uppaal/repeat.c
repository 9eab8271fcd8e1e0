#include "models/uppaal/repeat.h"

#include "models/uppaal/value.h"

enum {
    MAX_UNROLLED_ROUNDS = 64,
    MAX_UNROLLED_COPIES = 1 << 13,
    MAX_FORCED_COPIES = MAX_EXPR_SIZE / 4,
};

bool is_worth_unrolling(const Lowering *lowering, uint64_t count)
{
    return !lowering->is_checking && count <= MAX_UNROLLED_ROUNDS &&
           count * lowering->copies <= MAX_UNROLLED_COPIES;
}

const Expr *fold_items(Lowering *lowering, Fold fold, const GPtrArray *items)
{
    static ExprJoin *const joins[] = {[FOLD_SEQUENCE] = expr_sequence,
                                      [FOLD_ALL] = expr_and,
                                      [FOLD_ANY] = expr_or,
                                      [FOLD_SUM] = expr_add};
    return expr_join(lowering->pool, joins[fold], (const Expr *const *)items->pdata, items->len,
                     fold == FOLD_ALL);
}

static const Expr *unroll(Lowering *lowering, const Repetition *repetition)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    uint64_t copies = lowering->copies;
    bool was_bound = lowering->is_bound;
    lowering->copies *= interval_size(repetition->range);
    lowering->is_bound = true;
    if (lowering->copies > MAX_FORCED_COPIES)
        lowering_refuse(lowering, repetition->node,
                        "these quantifiers expand to more than the limit of %d cases",
                        MAX_FORCED_COPIES);
    for (int64_t i = repetition->range.min; i <= repetition->range.max && !lowering->error; i++) {
        const Expr *index = lowering_constant(lowering, (int32_t)i);
        g_ptr_array_add(items, (void *)repetition->body(lowering, index, repetition->data));
    }
    lowering->copies = copies;
    lowering->is_bound = was_bound;
    return fold_items(lowering, repetition->fold, items);
}

/* The values that `count` addends from `range` may sum to, on the way or at the end. */
static Interval sum_range(Interval range, uint64_t count)
{
    return operator_range(OP_MULTIPLY, range, (Interval){0, (int32_t)count});
}

uint64_t rounds_begin(Lowering *lowering, uint64_t count)
{
    uint64_t outer = lowering->rounds;
    lowering->rounds = MIN(outer * count, MAX_LOOP_ROUNDS + 1);
    return outer;
}

Position rounds_end(Lowering *lowering, const Node *loop, uint64_t outer)
{
    bool are_few = lowering->rounds <= MAX_LOOP_ROUNDS;
    lowering->rounds = outer;
    return are_few ? (Position){0} : loop->position;
}

static const Expr *loop(Lowering *lowering, const Repetition *repetition)
{
    ExprPool *pool = lowering->pool;
    Interval range = repetition->range;
    uint32_t counter = lowering_take_temps(lowering, repetition->node, 1);
    const Expr *index = temp_load(lowering, counter, range);
    uint64_t outer = rounds_begin(lowering, interval_size(range));
    const Expr *body = repetition->body(lowering, index, repetition->data);
    Position position = rounds_end(lowering, repetition->node, outer);
    const Expr *start = temp_store(lowering, counter, lowering_constant(lowering, range.min));
    const Expr *step =
        temp_store(lowering, counter, expr_add(pool, index, lowering_constant(lowering, 1)));
    const Expr *more = expr_binary(
        pool, OP_LESS_EQUAL, temp_load(lowering, counter, (Interval){range.min, range.max + 1}),
        lowering_constant(lowering, range.max), (Position){0});

    const Expr *test = more;
    const Expr *result = lowering_constant(lowering, 0);
    if (repetition->fold == FOLD_SEQUENCE) {
        step = expr_sequence(pool, body, step);
    } else if (repetition->fold == FOLD_SUM) {
        uint32_t total = lowering_take_temps(lowering, repetition->node, 1);
        uint64_t count = interval_size(range);
        const Expr *so_far = temp_load(lowering, total, sum_range(body->range, count - 1));
        start = expr_sequence(pool, temp_store(lowering, total, result), start);
        step = expr_sequence(pool, temp_store(lowering, total, expr_add(pool, so_far, body)), step);
        result = temp_load(lowering, total, sum_range(body->range, count));
    } else {
        bool is_all = repetition->fold == FOLD_ALL;
        test = expr_and(pool, more, is_all ? body : expr_not(pool, body));
        result = is_all ? expr_not(pool, more) : more;
    }
    const Expr *rounds = expr_while(pool, test, step, position);
    return expr_sequence(pool, expr_sequence(pool, start, rounds), result);
}

const Expr *lower_repetition(Lowering *lowering, Repetition repetition)
{
    uint64_t count = interval_size(repetition.range);
    if (count > MAX_LOOP_ROUNDS || repetition.range.max == INT32_MAX)
        lowering_fail(lowering, repetition.node,
                      "this range has more than the limit of %d values, or ends at %d",
                      MAX_LOOP_ROUNDS, INT32_MAX);
    if (lowering->error)
        return lowering_constant(lowering, 0);
    bool unrolls = repetition.must_unroll || is_worth_unrolling(lowering, count);
    return lowering_limit(lowering, repetition.node,
                          unrolls ? unroll(lowering, &repetition) : loop(lowering, &repetition));
}
