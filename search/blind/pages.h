/* Zeroed memory straight from the kernel, for tables that are read at random. A block of
 * HUGE_PAGE_SIZE or more lies on huge pages where the system has them, which saves a walk of the
 * page tables on each access; and a freed block leaves the resident set at once. */
#pragma once

#include "base/budget.h"

enum {
    HUGE_PAGE_SIZE = 1 << 21,
};

/* NULL, with the budget spent, if the memory is not to be had. */
void *pages_new(size_t bytes, Budget *budget);

/* The same for a block that replaces one of `released` bytes, which is freed as this one fills. */
void *pages_new_replacing(size_t bytes, size_t released, Budget *budget);

/* Frees a block, or any part of it that starts at a multiple of HUGE_PAGE_SIZE. */
void pages_free(void *pages, size_t bytes);
