#include "trace/outlook.h"

Window outlook_window(const Outlook *outlook, const GArray *bounds, uint32_t start, uint32_t end)
{
    const ConcreteState *state = outlook->state;
    Window window = outlook->window;
    for (uint32_t i = start; i < end; i++) {
        Difference bound = g_array_index(bounds, Difference, i);
        int64_t slack = difference_ticks(bound, 2 * state->ticks) -
                        2 * (state->clocks[bound.left] - state->clocks[bound.right]);
        int growth = outlook->is_stopped[bound.right] - outlook->is_stopped[bound.left];
        if (growth > 0)
            window.last = MIN(window.last, slack);
        else if (growth < 0)
            window.first = MAX(window.first, -slack);
        else if (slack < 0)
            window.last = -1;
    }
    return window;
}

Truth outlook_truth(const void *data, const GArray *bounds)
{
    const Outlook *outlook = data;
    Window part = outlook_window(outlook, bounds, 0, bounds->len);
    if (window_is_empty(part))
        return TRUTH_NEVER;
    bool is_whole = part.first == outlook->window.first && part.last == outlook->window.last;
    return is_whole ? TRUTH_ALWAYS : TRUTH_SOMETIMES;
}
