/* The merge tree of a pattern database, in three forms. Factors are numbered from 0. */
#pragma once

#include "abstraction/report.h"
#include "trace/json.h"

/* A table with a line for each factor, which stays narrow however deep the tree is. */
void merge_tree_print(const AbstractionReport *report);

json_t *timed_database_to_json(const AbstractionReport *report);
json_t *merge_tree_to_json(const AbstractionReport *report);
json_t *databases_to_json(const AbstractionReport *report);

/* For Graphviz. The caller frees it. */
char *merge_tree_to_dot(const AbstractionReport *report, const char *title);
