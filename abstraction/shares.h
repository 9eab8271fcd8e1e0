/* Cost partitioning ahead of building. Each step label is dealt to one of the goal's cells. The
 * share of a cell is a database for what the goal asks of it, in which all other steps are free. So
 * the estimates of the shares may be added. */
#pragma once

#include "abstraction/database.h"

/* A Database for each of `cells`, in an array that does not own them. It has fewer if the budget
 * runs out. */
GPtrArray *shares_build(const Translation *translation, const GArray *cells,
                        const AbstractionOptions *options, Budget *budget);
