/* What `dowser abstract` shows of the pattern databases for one goal. */
#pragma once

#include "abstraction/options.h"
#include "base/budget.h"

/* One factor of the merge tree. Children come before their parent. */
typedef struct {
    const char *name;    /* of a leaf's cell; NULL for a product */
    int32_t left, right; /* indices of a product's parts; -1 for a leaf */
    bool is_root;
    uint32_t product_states; /* before shrinking */
    uint32_t states;
    int64_t initial_distance; /* -1 if the error cannot be reached */
} FactorSummary;

typedef struct {
    const char
        *focus;    /* the name of the one cell whose part of the goal it sees, or NULL for all */
    bool is_share; /* it counts only the steps that were dealt to its focus */
    uint32_t first_factor, end_factor;
    int64_t initial_estimate; /* as below */
} DatabaseSummary;

/* The database that keeps clocks. */
typedef struct {
    GPtrArray *processes; /* their names; NULL if there is no such database */
    uint32_t zones, states;
    int64_t initial_estimate; /* as below */
} TimedSummary;

typedef struct {
    GArray *databases; /* of DatabaseSummary */
    GArray *factors;   /* of FactorSummary */
    TimedSummary timed;
    uint32_t bound;
    uint32_t label_count;
    int64_t initial_estimate; /* admissible; -1 if the goal cannot be reached */
    uint64_t table_bytes;
    GStringChunk *names;
} AbstractionReport;

/* Builds the databases for `goal` and describes them. NULL if the budget runs out. */
AbstractionReport *abstraction_report_new(const Network *network, const Expr *goal,
                                          const AbstractionOptions *options, Budget *budget);
void abstraction_report_free(AbstractionReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AbstractionReport, abstraction_report_free)
