/* What a query's formula asks of the time stamps in the last state of a path. */
#pragma once

#include "trace/moment.h"

const Condition *ending_in_goal(Moment *moment, const Expr *formula);

/* Evaluation short-circuits, so whether it meets a fault can depend on the clocks too. */
const Condition *ending_in_fault(Moment *moment, const Expr *formula);
