#include "abstraction/report.h"

#include "abstraction/database.h"

static int64_t finite_or_negative(uint32_t distance)
{
    return distance == UNREACHABLE ? -1 : (int64_t)distance;
}

AbstractionReport *abstraction_report_new(const Network *network, const Expr *goal,
                                          const AbstractionOptions *options, Budget *budget)
{
    g_autoptr(Database) database = database_build(network, goal, options, budget);
    if (!database)
        return NULL;
    const Forest *forest = database->forest;
    AbstractionReport *report = g_new(AbstractionReport, 1);
    *report = (AbstractionReport){g_array_new(FALSE, FALSE, sizeof(FactorSummary)),
                                  forest->options.bound, forest->labels->all->len,
                                  finite_or_negative(database_lower_bound(database)), 0};
    for (uint32_t t = 0; t < forest->trees->len; t++) {
        const Tree *tree = forest_tree(forest, t);
        FactorSummary summary = {tree->left == NO_TREE ? network->cells[tree->cell].name : NULL,
                                 tree->left,
                                 tree->right,
                                 tree->parent == NO_TREE,
                                 tree->product_count,
                                 tree->state_count,
                                 finite_or_negative(tree->initial_distance)};
        g_array_append_val(report->factors, summary);
        report->table_bytes += (tree->table_size + tree->state_count) * sizeof(uint32_t);
    }
    return report;
}

void abstraction_report_free(AbstractionReport *report)
{
    g_array_unref(report->factors);
    g_free(report);
}
