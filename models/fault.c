#include "models/fault.h"

bool check_always_passes(const Check *check, Interval values)
{
    return check->kind == CHECK_DIVISOR ? !interval_contains(values, 0)
                                        : interval_includes(check->allowed, values);
}

Interval check_survivors(const Check *check, Interval values)
{
    if (check->kind != CHECK_DIVISOR)
        return interval_meet(check->allowed, values);
    return interval_meet(values, (Interval){values.min + !values.min, values.max - !values.max});
}

char *fault_describe(Fault fault)
{
    const Check *check = fault.check;
    switch (check->kind) {
    case CHECK_RANGE:
        return g_strdup_printf("%d is outside the range %d..%d of '%s'", fault.value,
                               check->allowed.min, check->allowed.max, check->subject);
    case CHECK_INDEX:
        return g_strdup_printf("index %d is outside the bounds %d..%d of '%s'", fault.value,
                               check->allowed.min, check->allowed.max, check->subject);
    case CHECK_DIVISOR:
        return g_strdup("division by zero");
    case CHECK_SHIFT:
        return g_strdup_printf("a shift by %d bits is outside 0..31", fault.value);
    case CHECK_CLOCK:
        return g_strdup_printf("a clock cannot be set to %d", fault.value);
    case CHECK_LOOP:
        return g_strdup_printf("a loop did not end within %d rounds", MAX_LOOP_ROUNDS);
    case CHECK_ASSERTION:
        return g_strdup(check->subject);
    }
    g_assert_not_reached();
}
