#include "models/uppaal/repeat.h"

#include "models/uppaal/value.h"

enum {
    MAX_UNROLLED_ROUNDS = 64,
    MAX_UNROLLED_COPIES = 1 << 13,
    MAX_WANTED_COPIES = MAX_PROCESSES,
    MAX_FORCED_COPIES = 1 << 19,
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

/* Takes the first disjunct off `*condition` if it is the same in every round, or else gives false.
 * So `forall (j) P(i).a && P(j).a imply i == j` loops only for an `i` that is in `a`. */
static const Expr *hoist(Lowering *lowering, const Expr **condition, uint32_t counter)
{
    const Expr *first = *condition;
    if (first->kind == EXPR_OR) {
        const Expr *rest = first->operands[0];
        const Expr *hoisted = hoist(lowering, &rest, counter);
        *condition = expr_or(lowering->pool, rest, first->operands[1]);
        return hoisted;
    }
    const Expr *never = lowering_constant(lowering, 0);
    if (temps_are_read(first, interval_point((int32_t)counter)))
        return never;
    *condition = never;
    return first;
}

/* The parts of a loop over a range. */
typedef struct {
    uint32_t counter;
    const Expr *start, *more, *body, *step;
    Position position;
} Sweep;

static Sweep sweep_new(Lowering *lowering, const Repetition *repetition)
{
    ExprPool *pool = lowering->pool;
    Interval range = repetition->range;
    uint32_t counter = lowering_take_temps(lowering, repetition->node, 1);
    const Expr *index = temp_load(lowering, counter, range);
    const Expr *index_or_end = temp_load(lowering, counter, (Interval){range.min, range.max + 1});
    uint64_t outer = rounds_begin(lowering, interval_size(range));
    const Expr *body = repetition->body(lowering, index, repetition->data);
    return (Sweep){
        .counter = counter,
        .start = temp_store(lowering, counter, lowering_constant(lowering, range.min)),
        .more = expr_binary(pool, OP_LESS_EQUAL, index_or_end,
                            lowering_constant(lowering, range.max), (Position){0}),
        .body = lowering_limit(lowering, repetition->node, body),
        .step =
            temp_store(lowering, counter, expr_add(pool, index, lowering_constant(lowering, 1))),
        .position = rounds_end(lowering, repetition->node, outer),
    };
}

static const Expr *sweep_run(ExprPool *pool, const Sweep *sweep, const Expr *test,
                             const Expr *round)
{
    round = expr_sequence(pool, round, sweep->step);
    return expr_sequence(pool, sweep->start, expr_while(pool, test, round, sweep->position));
}

static const Expr *sweep_sum(Lowering *lowering, const Repetition *repetition, const Sweep *sweep)
{
    ExprPool *pool = lowering->pool;
    uint32_t total = lowering_take_temps(lowering, repetition->node, 1);
    uint64_t count = interval_size(repetition->range);
    const Expr *so_far = temp_load(lowering, total, sum_range(sweep->body->range, count - 1));
    const Expr *round = temp_store(lowering, total, expr_add(pool, so_far, sweep->body));
    const Expr *steps[] = {
        temp_store(lowering, total, lowering_constant(lowering, 0)),
        sweep_run(pool, sweep, sweep->more, round),
        temp_load(lowering, total, sum_range(sweep->body->range, count)),
    };
    return expr_join(pool, expr_sequence, steps, G_N_ELEMENTS(steps), 0);
}

static const Expr *sweep_all(Lowering *lowering, const Sweep *sweep, const Expr *condition)
{
    ExprPool *pool = lowering->pool;
    const Expr *nothing = lowering_constant(lowering, 0);
    /* Outside a query, a round might change what the hoisted part reads. */
    bool hoists = lowering->is_query && !lowering->frame;
    const Expr *always = hoists ? hoist(lowering, &condition, sweep->counter) : nothing;
    const Expr *rounds = sweep_run(pool, sweep, expr_and(pool, sweep->more, condition), nothing);
    return expr_or(pool, always, expr_sequence(pool, rounds, expr_not(pool, sweep->more)));
}

static const Expr *loop(Lowering *lowering, const Repetition *repetition)
{
    ExprPool *pool = lowering->pool;
    Sweep sweep = sweep_new(lowering, repetition);
    switch (repetition->fold) {
    case FOLD_SUM:
        return sweep_sum(lowering, repetition, &sweep);
    case FOLD_ALL:
        return sweep_all(lowering, &sweep, sweep.body);
    case FOLD_ANY:
        return expr_not(pool, sweep_all(lowering, &sweep, expr_not(pool, sweep.body)));
    default:
        return sweep_run(pool, &sweep, sweep.more, sweep.body);
    }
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
    bool unrolls = repetition.unrolling == UNROLL_ALWAYS || is_worth_unrolling(lowering, count) ||
                   (repetition.unrolling == UNROLL_UNLESS_HUGE &&
                    count * lowering->copies <= MAX_WANTED_COPIES);
    return lowering_limit(lowering, repetition.node,
                          unrolls ? unroll(lowering, &repetition) : loop(lowering, &repetition));
}
