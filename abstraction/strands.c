#include "abstraction/strands.h"

#include "base/disjoint.h"
#include "models/access.h"

typedef struct {
    uint32_t action; /* the other fields hold only if this is the current one */
    int32_t part;    /* that has tied itself to the slot, or -1 */
} Tie;

struct Strander {
    uint32_t cell_count;
    const bool *kept;
    Tie *ties; /* by cell, then temp */
    uint32_t action;
    uint32_t part;
    uint32_t *leaders; /* by part: disjoint sets */
    GArray *strands;
};

static void strand_clear(void *data)
{
    Action *strand = data;
    g_ptr_array_unref(strand->guards);
    g_ptr_array_unref(strand->effects);
    g_ptr_array_unref(strand->outcomes);
}

Strander *strander_new(const Network *network, const bool *kept)
{
    Strander *strander = g_new0(Strander, 1);
    uint32_t count = strander->cell_count = action_cell_count(network);
    strander->kept = kept;
    strander->ties = g_new0(Tie, count + network->pool->temp_count);
    strander->strands = g_array_new(FALSE, FALSE, sizeof(Action));
    g_array_set_clear_func(strander->strands, strand_clear);
    return strander;
}

void strander_free(Strander *strander)
{
    g_free(strander->ties);
    g_array_unref(strander->strands);
    g_free(strander);
}

static Tie *ties_of(const Strander *strander, Storage storage)
{
    return strander->ties + (storage == STORAGE_TEMP ? strander->cell_count : 0);
}

static void mark_ties(Access access, void *data)
{
    Strander *strander = data;
    Tie *ties = ties_of(strander, access.storage);
    for (uint32_t at = access.first; at <= access.last; at += access.stride)
        if (access.is_write || (access.storage == STORAGE_CELL && strander->kept[at]))
            ties[at] = (Tie){strander->action, -1};
}

static void tie_part(Access access, void *data)
{
    Strander *strander = data;
    Tie *ties = ties_of(strander, access.storage);
    for (uint32_t at = access.first; at <= access.last; at += access.stride) {
        if (ties[at].action != strander->action)
            continue;
        if (ties[at].part >= 0)
            disjoint_unite(strander->leaders, (uint32_t)ties[at].part, strander->part);
        ties[at].part = (int32_t)strander->part;
    }
}

const GArray *strander_divide(Strander *strander, const Action *action)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_copy(action->guards, NULL, NULL);
    g_ptr_array_extend(parts, action->effects, NULL, NULL);
    g_ptr_array_extend(parts, action->outcomes, NULL, NULL);
    g_autofree uint32_t *leaders = strander->leaders = disjoint_new(parts->len);
    strander->action++;
    for (uint32_t i = 0; i < parts->len; i++)
        expr_visit_accesses(parts->pdata[i], mark_ties, strander);
    for (strander->part = 0; strander->part < parts->len; strander->part++)
        expr_visit_accesses(parts->pdata[strander->part], tie_part, strander);

    GArray *strands = g_array_set_size(strander->strands, 0);
    g_autofree uint32_t *numbers = g_new0(uint32_t, parts->len); /* by leader, from 1 */
    for (uint32_t i = 0; i < parts->len; i++) {
        const Expr *part = parts->pdata[i];
        bool is_guard = i < action->guards->len;
        bool is_effect = !is_guard && i < action->guards->len + action->effects->len;
        if (expr_is_constant(part) && (is_effect || part->range.min != 0))
            continue;
        uint32_t *number = &numbers[disjoint_find(leaders, i)];
        if (*number == 0) {
            Action fresh = {g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(), NULL, false};
            *number = g_array_append_val(strands, fresh)->len;
        }
        Action *strand = &g_array_index(strands, Action, *number - 1);
        g_ptr_array_add(is_guard    ? strand->guards
                        : is_effect ? strand->effects
                                    : strand->outcomes,
                        (void *)part);
    }
    return strands;
}
