/* A pattern database that keeps clocks. Its pattern starts with the processes of the goal, and
 * grows by a process that the shortest run of its projection leans on, until there is no run, no
 * process is left that synchronises with the pattern, or the effort is spent. */
#pragma once

#include "abstraction/options.h"
#include "abstraction/timed/zone_graph.h"

typedef struct {
    ZoneGraph *graph; /* of the last pattern that fitted; NULL if none did, or none may be made */
    bool *processes;  /* of that pattern */
    bool is_cramped;  /* a greater bound might give a greater pattern */
} TimedDatabase;

/* The effort is in proportion to the bound. */
TimedDatabase timed_database_build(const Network *network, const Layout *layout, const Expr *goal,
                                   const AbstractionOptions *options, Budget *budget);
void timed_database_clear(TimedDatabase *database);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TimedDatabase, timed_database_clear)
