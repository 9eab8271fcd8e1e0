/* A trend is the rise or the fall of one cell. Steps cause trends, and conditions fear some and are
 * cured by others. A location has no direction, so each change of one counts as its rise. */
#pragma once

#include "models/network.h"

typedef uint32_t Trend;

typedef enum {
    DIRECTION_UP = 1 << 0,
    DIRECTION_DOWN = 1 << 1,
    DIRECTION_ANY = DIRECTION_UP | DIRECTION_DOWN,
} Direction;

static inline uint32_t trend_count(const Network *network)
{
    return 2 * network->cell_count;
}

static inline Trend trend_of(const Network *network, uint32_t cell, bool falls)
{
    return 2 * cell + (falls && network->cells[cell].kind != CELL_LOCATION);
}

static inline uint32_t trend_cell(Trend trend)
{
    return trend / 2;
}

static inline bool trend_falls(Trend trend)
{
    return trend % 2;
}

static inline Trend trend_reversed(const Network *network, Trend trend)
{
    return trend_of(network, trend_cell(trend), !trend_falls(trend));
}

typedef struct {
    const Network *network;
    void (*visit)(Trend trend, void *data);
    void *data;
} TrendVisitor;

void cell_visit_trends(uint32_t cell, Direction direction, const TrendVisitor *visitor);

/* Visits each trend that may make `condition` true (up) or false (down). It may repeat some. */
void condition_visit_trends(const Expr *condition, Direction direction,
                            const TrendVisitor *visitor);

/* Whether `statement` adds a constant other than 0 to a fixed cell, and does nothing else but fault
 * if the sum is out of range. */
bool statement_is_shift(const Network *network, const Expr *statement, uint32_t *cell,
                        int64_t *amount);
