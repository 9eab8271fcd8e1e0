#include "models/access.h"

void expr_visit_accesses(const Expr *expr, AccessVisitor *visit, void *data)
{
    if (!(expr->flags & (EXPR_READS_CELL | EXPR_READS_TEMP | EXPR_WRITES_CELL | EXPR_WRITES_TEMP)))
        return;
    for (unsigned i = 0; i < expr->operand_count; i++)
        expr_visit_accesses(expr->operands[i], visit, data);
    if ((expr->kind == EXPR_LOAD || expr->kind == EXPR_STORE) && expr->storage != STORAGE_TABLE) {
        const Expr *address = expr->operands[0];
        visit((Access){expr->storage, expr->kind == EXPR_STORE, (uint32_t)address->range.min,
                       (uint32_t)address->range.max, address->stride},
              data);
    }
}
