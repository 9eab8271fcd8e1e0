/* The binary operators on 32-bit integers. Arithmetic wraps, and division truncates. */
#pragma once

#include "models/interval.h"

/* The one definition of each operator, as a C expression in `a` and `b`, for every way of running a
 * model. A divisor is never 0 and a shift is within 0..31: `expr_binary` checks both first. */
#define ARITHMETIC_OPERATORS(X)                                                                    \
    X(ADD, (int32_t)((uint32_t)a + (uint32_t)b))                                                   \
    X(SUBTRACT, (int32_t)((uint32_t)a - (uint32_t)b))                                              \
    X(MULTIPLY, (int32_t)((uint32_t)a * (uint32_t)b))                                              \
    X(DIVIDE, b == -1 ? (int32_t)(0U - (uint32_t)a) : a / b)                                       \
    X(REMAINDER, b == -1 ? 0 : a % b)                                                              \
    X(SHIFT_LEFT, (int32_t)((uint32_t)a << b))                                                     \
    X(SHIFT_RIGHT, a >> b)                                                                         \
    X(BIT_AND, (a & b))                                                                            \
    X(BIT_OR, a | b)                                                                               \
    X(BIT_XOR, a ^ b)                                                                              \
    X(MINIMUM, a < b ? a : b)                                                                      \
    X(MAXIMUM, a > b ? a : b)

#define COMPARISON_OPERATORS(X)                                                                    \
    X(EQUAL, a == b)                                                                               \
    X(NOT_EQUAL, a != b)                                                                           \
    X(LESS, a < b)                                                                                 \
    X(LESS_EQUAL, a <= b)                                                                          \
    X(GREATER, a > b)                                                                              \
    X(GREATER_EQUAL, a >= b)

#define OPERATORS(X) ARITHMETIC_OPERATORS(X) COMPARISON_OPERATORS(X)

typedef enum {
#define OPERATOR_NAME(name, definition) OP_##name,
    OPERATORS(OPERATOR_NAME)
#undef OPERATOR_NAME
} Operator;

static inline bool operator_compares(Operator op)
{
    return op >= OP_EQUAL;
}

int32_t operator_apply(Operator op, int32_t a, int32_t b);

/* An interval that holds every result for operands from two non-empty intervals. */
Interval operator_range(Operator op, Interval a, Interval b);

/* The comparison that holds exactly when `op` does not. */
Operator operator_negated(Operator op);

/* The comparison that means `op` with its operands exchanged. */
Operator operator_mirrored(Operator op);
