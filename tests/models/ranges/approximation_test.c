#include "models/ranges/approximation.h"

#include <criterion/criterion.h>

enum {
    TRIALS = 3000,
    WIDTH = 4, /* the most values of an operand */
};

/* A few neighbouring values, often where arithmetic wraps or changes sign. */
static Interval draw_interval(GRand *random)
{
    static const int32_t centres[] = {0, 0, 0, 31, -256, 65536, INT32_MIN + 8, INT32_MAX - 12};
    int32_t min = centres[g_rand_int_range(random, 0, G_N_ELEMENTS(centres))] +
                  g_rand_int_range(random, -8, 9);
    return (Interval){min, min + g_rand_int_range(random, 0, WIDTH)};
}

static const Expr *load(ExprPool *pool, int32_t cell, Interval range)
{
    return expr_load(pool, STORAGE_CELL, expr_constant(pool, cell), range);
}

static bool is_defined(Operator op, int32_t right)
{
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return right >= 0 && right < 32;
    return right != 0 || (op != OP_DIVIDE && op != OP_REMAINDER);
}

static void check_operator(Operator op, Interval a, Interval b, bool truth)
{
    g_autoptr(ExprPool) pool = expr_pool_new();
    const Expr *expr = expr_binary(pool, op, load(pool, 0, INTERVAL_ALL),
                                   load(pool, 1, INTERVAL_ALL), (Position){0});
    g_autoptr(Approximation) approximation = approximation_new(pool, 2, 0);
    Box *box = approximation->box;
    approximation->effort = INT32_MAX;
    box->slots[0].values = a;
    box->slots[1].values = b;
    Interval results = approximate(approximation, expr);
    box_undo(box, 0);
    approximation_assume(approximation, expr, truth);
    for (int64_t x = a.min; x <= a.max; x++) {
        for (int64_t y = b.min; y <= b.max; y++) {
            bool is_sound = approximation->may_fault;
            if (is_defined(op, (int32_t)y)) {
                int32_t result = operator_apply(op, (int32_t)x, (int32_t)y);
                bool is_kept = !box->is_empty && interval_contains(box->slots[0].values, x) &&
                               interval_contains(box->slots[1].values, y);
                is_sound = interval_contains(results, result) && (is_kept || !result == truth);
            }
            if (!is_sound)
                cr_assert_fail("operator %d loses %d and %d", op, (int32_t)x, (int32_t)y);
        }
    }
}

Test(approximation, every_operator_covers_its_results_faults_and_operands)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (Operator op = OP_ADD; op <= OP_GREATER_EQUAL; op++) {
        for (int trial = 0; trial < TRIALS; trial++) {
            Interval a = draw_interval(random);
            check_operator(op, a, draw_interval(random), trial % 2);
        }
    }
}

Test(approximation, a_union_keeps_the_old_value_unless_every_branch_replaces_it)
{
    Box *box = box_new(2);
    box->slots[0].values = box->slots[1].values = interval_point(0);
    BoxUnion branches = {.mark = box_mark(box)};
    box_write(box, 0, interval_point(3));
    box_write(box, 1, interval_point(3));
    box_union_add(box, &branches);
    box_undo(box, branches.mark);
    box_write(box, 0, interval_point(5));
    box_union_add(box, &branches);
    box_union_finish(box, &branches);
    cr_expect(box->slots[0].values.min == 3 && box->slots[0].values.max == 5);
    cr_expect(box->slots[1].values.min == 0 && box->slots[1].values.max == 3);
    box_free(box);
}
