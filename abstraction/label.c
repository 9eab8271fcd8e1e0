#include "abstraction/label.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

Labels *labels_new(void)
{
    Labels *labels = g_new0(Labels, 1);
    labels->all = g_array_new(FALSE, FALSE, sizeof(Label));
    labels->goals = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    return labels;
}

Labels *labels_copy(const Labels *labels)
{
    Labels *copy = g_memdup2(labels, sizeof *labels);
    copy->all = g_array_copy(labels->all);
    copy->goals = g_array_copy(labels->goals);
    return copy;
}

void labels_free(Labels *labels)
{
    g_array_unref(labels->all);
    g_array_unref(labels->goals);
    g_free(labels);
}

uint32_t labels_add(Labels *labels, LabelKind kind)
{
    uint32_t number = labels->all->len;
    Label label = {.kind = kind, .slot = -1};
    g_array_append_val(labels->all, label);
    if (kind == LABEL_GOAL) {
        g_array_append_val(labels->goals, number);
        labels->goal_count++;
    }
    return number;
}

void labels_retire(Labels *labels, uint32_t label)
{
    Label *retired = labels_at(labels, label);
    labels->goal_count -= retired->kind == LABEL_GOAL && !retired->is_retired;
    retired->is_retired = true;
}

Signature signature_of(uint64_t number)
{
    XXH128_hash_t hash = XXH3_128bits(&number, sizeof number);
    return (Signature)hash.high64 << 64 | hash.low64;
}
