#include "abstraction/relation.h"

#include "abstraction/scratch_set.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

struct Relations {
    GHashTable *known;
    ScratchSet seen;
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
    Relations *relations = g_new0(Relations, 1);
    relations->known = g_hash_table_new_full(relation_hash, relation_equal, g_free, NULL);
    return relations;
}

void relations_free(Relations *relations)
{
    g_hash_table_unref(relations->known);
    scratch_set_clear(&relations->seen);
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
    draft->changes = false;
    for (uint32_t t = 0; t < draft->count; t++)
        draft->changes |= draft->transitions[t].from != draft->transitions[t].to;
    draft->id = g_hash_table_size(relations->known);
    g_hash_table_add(relations->known, draft);
    return draft;
}

const Relation *relation_of(Relations *relations, const Transition *transitions, uint32_t count)
{
    Relation *draft = draft_new(count);
    for (; draft->count < count; draft->count++)
        draft->transitions[draft->count] = transitions[draft->count];
    return intern(relations, draft);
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

const Transition *relation_from(const Relation *relation, uint32_t value)
{
    uint32_t low = 0;
    for (uint32_t high = relation->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (relation->transitions[middle].from < value)
            low = middle + 1;
        else
            high = middle;
    }
    return relation->transitions + low;
}

static int compare_transitions(const void *left, const void *right)
{
    const Transition *a = left;
    const Transition *b = right;
    return a->from != b->from ? (int)a->from - (int)b->from : (int)a->to - (int)b->to;
}

uint32_t relations_make_distinct(Relations *relations, const Relation **list, uint32_t count)
{
    uint32_t kept = 0;
    scratch_set_restart(&relations->seen, count);
    for (uint32_t i = 0; i < count; i++)
        if (scratch_set_entry(&relations->seen, list[i]->id)->value++ == 0)
            list[kept++] = list[i];
    return kept;
}

const Relation *relation_union(Relations *relations, const Relation *const *parts, uint32_t count)
{
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += parts[i]->count;
    Relation *draft = draft_new(total);
    scratch_set_restart(&relations->seen, total);
    bool is_sorted = true;
    for (uint32_t i = 0; i < count; i++) {
        const Relation *part = parts[i];
        for (const Transition *at = part->transitions; at < part->transitions + part->count; at++) {
            if (scratch_set_entry(&relations->seen, (uint64_t)at->from << 32 | at->to)->value++ > 0)
                continue;
            is_sorted =
                is_sorted && (draft->count == 0 ||
                              compare_transitions(&draft->transitions[draft->count - 1], at) < 0);
            draft->transitions[draft->count++] = *at;
        }
    }
    if (!is_sorted)
        qsort(draft->transitions, draft->count, sizeof(Transition), compare_transitions);
    return intern(relations,
                  g_realloc(draft, sizeof(Relation) + draft->count * sizeof(Transition)));
}
