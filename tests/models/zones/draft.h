/* A draft is a zone as the list of differences that define it, which a test can check point by
 * point without any matrix. */
#pragma once

#include "models/zones/dbm.h"

enum {
    DRAFT_CLOCKS = 3,
    DRAFT_SIZE = DRAFT_CLOCKS + 1,
    DRAFT_CONSTANT = 2, /* the greatest */
    DRAFT_LENGTH = 5,

    /* A grid of quarters has a point in every region of three clocks, and those up to GRID_END tell
     * any two drafts apart. */
    TICKS = 8,
    GRID_STEP = TICKS / 4,
    GRID_END = TICKS * (DRAFT_SIZE * DRAFT_CONSTANT + 1),
};

typedef struct {
    Difference differences[DRAFT_LENGTH];
    uint32_t count;
} Draft;

/* In ticks; the first is the zero clock. */
typedef struct {
    int64_t clocks[DRAFT_SIZE];
} Point;

Difference draw_difference(GRand *random, uint32_t size, int32_t constant);

/* A draft that is not empty, and its matrix. */
Draft draft_draw(GRand *random, Dbm *zone);

bool draft_holds(const Draft *draft, Point point);
bool zone_holds(const Dbm *zone, Point point);

/* Goes through the grid from the origin; false after the last point. */
bool point_advance(Point *point);
