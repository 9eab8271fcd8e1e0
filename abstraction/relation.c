#include "abstraction/relation.h"

#include <string.h>
#include <xxhash.h>

struct Relations {
    GHashTable *known;
};

static guint relation_hash(gconstpointer key)
{
    const Relation *relation = key;
    return (guint)XXH3_64bits(relation->transitions, relation->count * sizeof(Transition));
}

static gboolean relation_equal(gconstpointer left, gconstpointer right)
{
    const Relation *a = left;
    const Relation *b = right;
    return a->count == b->count &&
           memcmp(a->transitions, b->transitions, a->count * sizeof(Transition)) == 0;
}

Relations *relations_new(void)
{
    Relations *relations = g_new(Relations, 1);
    relations->known = g_hash_table_new_full(relation_hash, relation_equal, g_free, NULL);
    return relations;
}

void relations_free(Relations *relations)
{
    g_hash_table_unref(relations->known);
    g_free(relations);
}

static Relation *draft_new(size_t capacity)
{
    Relation *draft = g_malloc(sizeof(Relation) + capacity * sizeof(Transition));
    draft->count = 0;
    return draft;
}

static const Relation *intern(Relations *relations, Relation *draft)
{
    const Relation *known = g_hash_table_lookup(relations->known, draft);
    if (known) {
        g_free(draft);
        return known;
    }
    draft->id = g_hash_table_size(relations->known);
    g_hash_table_add(relations->known, draft);
    return draft;
}

const Relation *relation_between(Relations *relations, Interval from, Interval to)
{
    Relation *draft = draft_new(interval_size(from) * interval_size(to));
    for (int32_t before = from.min; before <= from.max; before++)
        for (int32_t after = to.min; after <= to.max; after++)
            draft->transitions[draft->count++] = (Transition){(uint32_t)before, (uint32_t)after};
    return intern(relations, draft);
}

const Relation *relation_keeping(Relations *relations, Interval values)
{
    Relation *draft = draft_new(interval_size(values));
    for (int32_t value = values.min; value <= values.max; value++)
        draft->transitions[draft->count++] = (Transition){(uint32_t)value, (uint32_t)value};
    return intern(relations, draft);
}

static int compare_transitions(const void *left, const void *right)
{
    const Transition *a = left;
    const Transition *b = right;
    return a->from != b->from ? (int)a->from - (int)b->from : (int)a->to - (int)b->to;
}

const Relation *relation_union(Relations *relations, const Relation *const *parts, uint32_t count)
{
    if (count == 1)
        return parts[0];
    /* Halving keeps every draft within twice the size of the result. */
    const Relation *left = relation_union(relations, parts, count / 2);
    const Relation *right = relation_union(relations, parts + count / 2, count - count / 2);
    if (left == right)
        return left;
    Relation *draft = draft_new((size_t)left->count + right->count);
    for (uint32_t l = 0, r = 0; l < left->count || r < right->count;) {
        int order = l == left->count ? 1
                    : r == right->count
                        ? -1
                        : compare_transitions(&left->transitions[l], &right->transitions[r]);
        draft->transitions[draft->count++] =
            order <= 0 ? left->transitions[l] : right->transitions[r];
        l += order <= 0;
        r += order >= 0;
    }
    return intern(relations, draft);
}
