/* A sheet is a packed state spread out by point. One state after another is read onto it, at a cost
 * that follows their differences. */
#pragma once

#include "models/layout.h"
#include "search/symmetry/action.h"

/* What a point holds. */
typedef struct {
    int32_t value;
    uint32_t clock; /* whose age the value is, if it is one */
} Content;

typedef struct {
    const Action *action;
    const Layout *layout;
    Content *contents; /* by point; every age is 0 */
    Word *state;
    uint32_t *first_points; /* by cell; past all points for one that has none */
} Sheet;

Sheet sheet_make(const Action *action, const Layout *layout);
void sheet_release(Sheet *sheet);

/* Each gives the work that it did. */
uint64_t sheet_read(Sheet *sheet, const Word *state);

/* Changes `state`, which was read last, to have `contents`. If the layout has no room for those, it
 * stays as it is and `*fits` becomes false. */
uint64_t sheet_write(const Sheet *sheet, const Content *contents, Word *state, bool *fits);
