/* What the heuristics that are tables have in common. */
#pragma once

#include "heuristics/heuristic.h"

/* Looks states up in `database`, which it takes; NULL if that is. No root counts more than `cap`.
 */
Heuristic *tabled_heuristic_new(const HeuristicRequest *request, Database *database, uint32_t cap);

/* A database in which each of these cells is a factor of its own, never merged or shrunk. */
Database *unmerged_database_new(const HeuristicRequest *request, const bool *cells);
