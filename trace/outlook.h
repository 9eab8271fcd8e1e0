/* The delays from a concrete state after which clock bounds hold. They are counted in half ticks:
 * every bound changes its truth at a whole tick, so an odd number stands for an open interval. */
#pragma once

#include "trace/concrete_state.h"
#include "trace/difference.h"

typedef struct {
    int64_t first, last; /* empty if first > last */
} Window;

#define WINDOW_NOW ((Window){0, 0})
#define WINDOW_EVER ((Window){0, INT64_MAX})

typedef struct {
    const ConcreteState *state;
    const bool *is_stopped; /* by clock; ZERO_CLOCK is */
    Window window;          /* the delays of interest */
} Outlook;

static inline bool window_is_empty(Window window)
{
    return window.first > window.last;
}

/* The part of the outlook's window in which `bounds[start..end)` all hold. */
Window outlook_window(const Outlook *outlook, const GArray *bounds, uint32_t start, uint32_t end);

/* A TruthOracle over the window of an Outlook. */
TruthOracle outlook_truth;
