#include "abstraction/reduction.h"

typedef struct {
    Signature outside; /* how the other factors treat the label */
    LabelKind kind;
    int32_t groups[2]; /* in the left and the right part */
    uint32_t label;
} Member;

/* Labels that become one: a run of members, whose pairs of groups have this signature. */
typedef struct {
    Signature pairs;
    uint32_t start, end;
} Class;

static Member *member_for(GArray *members, Labels *labels, uint32_t number)
{
    Label *label = labels_at(labels, number);
    if (label->slot < 0) {
        Member member = {label->signature, label->kind, {NO_GROUP, NO_GROUP}, number};
        label->slot = (int32_t)members->len;
        g_array_append_val(members, member);
    }
    return &g_array_index(members, Member, label->slot);
}

static GArray *gather_members(const Factor *const *parts, Labels *labels)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(Member));
    bool has_sure_blocker = false;
    for (int side = 0; side < 2; side++) {
        for (uint32_t g = 0; g < parts[side]->group_count; g++) {
            const Group *group = &parts[side]->groups[g];
            for (uint32_t i = 0; i < group->label_count; i++) {
                uint32_t number = group_labels(parts[side], group)[i];
                if (labels_at(labels, number)->is_retired)
                    continue;
                Member *member = member_for(members, labels, number);
                member->groups[side] = (int32_t)g;
                has_sure_blocker |= member->kind == LABEL_BLOCKER && member->outside == 0;
            }
        }
    }
    /* A sure blocker takes states from every goal label, so the product must mention them all. */
    for (uint32_t i = 0; has_sure_blocker && i < labels->goals->len; i++)
        if (!labels_at(labels, g_array_index(labels->goals, uint32_t, i))->is_retired)
            member_for(members, labels, g_array_index(labels->goals, uint32_t, i));
    for (uint32_t i = 0; i < members->len; i++)
        labels_at(labels, g_array_index(members, Member, i).label)->slot = -1;
    return members;
}

static uint64_t pair_of(const Member *member)
{
    return (uint64_t)(member->groups[0] + 1) << 32 | (uint32_t)(member->groups[1] + 1);
}

static bool are_alike_outside(const Member *a, const Member *b)
{
    return a->outside == b->outside && a->kind == b->kind;
}

static int compare_members(const void *left, const void *right)
{
    const Member *a = left;
    const Member *b = right;
    if (a->outside != b->outside)
        return ORDER(a->outside, b->outside);
    return a->kind != b->kind ? ORDER(a->kind, b->kind) : ORDER(pair_of(a), pair_of(b));
}

static int compare_classes(const void *left, const void *right)
{
    return ORDER(((const Class *)left)->pairs, ((const Class *)right)->pairs);
}

static int compare_pairings(const void *left, const void *right)
{
    return ORDER(((const Pairing *)left)->left, ((const Pairing *)right)->left);
}

static GArray *form_classes(const Member *members, uint32_t count, GArray *replaced)
{
    GArray *classes = g_array_new(FALSE, FALSE, sizeof(Class));
    for (uint32_t start = 0, end = 0; start < count; start = end) {
        const Member *first = &members[start];
        /* The kind counts too, and a label that no other factor mentions has a group of its own. */
        Signature pairs = signature_of(pair_of(first)) + 2 * first->kind + (first->outside == 0);
        for (end++; end < count && are_alike_outside(first, &members[end]); end++) {
            if (pair_of(&members[end]) != pair_of(&members[end - 1]))
                pairs += signature_of(pair_of(&members[end]));
            g_array_append_val(replaced, members[end].label);
        }
        g_array_append_val(classes, ((Class){pairs, start, end}));
    }
    g_array_sort(classes, compare_classes);
    return classes;
}

static void add_group(Reduction *reduction, const Member *members, const Class *class)
{
    uint32_t number = reduction->groups->len;
    const Member *first = &members[class->start];
    Group group = {first->kind, reduction->labels->len, 0, 0};
    g_array_append_val(reduction->groups, group);
    if (first->kind == LABEL_BLOCKER && first->outside == 0)
        reduction->sure_blocker = (int32_t)number;
    if (label_kind_moves(first->kind) && first->outside == 0)
        reduction->private_step = (int32_t)number;
    for (uint32_t i = class->start; i < class->end; i++) {
        Pairing pairing = {members[i].groups[0], members[i].groups[1], number};
        if (i == class->start || pair_of(&members[i]) != pair_of(&members[i - 1]))
            g_array_append_val(reduction->pairings, pairing);
    }
}

Reduction reduce_labels(const Factor *left, const Factor *right, Labels *labels)
{
    g_autoptr(GArray) gathered = gather_members((const Factor *[]){left, right}, labels);
    g_array_sort(gathered, compare_members);
    const Member *members = (const void *)gathered->data;
    Reduction reduction = {g_array_sized_new(FALSE, FALSE, sizeof(Pairing), gathered->len + 1),
                           g_array_new(FALSE, FALSE, sizeof(Group)),
                           g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                           g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                           NO_GROUP,
                           NO_GROUP,
                           false};
    g_autoptr(GArray) classes = form_classes(members, gathered->len, reduction.replaced);
    uint32_t goal_count = 0;
    for (uint32_t c = 0; c < classes->len; c++) {
        const Class *class = &g_array_index(classes, Class, c);
        if (c == 0 || class->pairs != class[-1].pairs)
            add_group(&reduction, members, class);
        g_array_append_val(reduction.labels, members[class->start].label);
        g_array_index(reduction.groups, Group, reduction.groups->len - 1).label_count++;
        goal_count += members[class->start].kind == LABEL_GOAL ? class->end - class->start : 0;
    }
    g_array_sort(reduction.pairings, compare_pairings);
    reduction.sees_whole_goal = goal_count == labels->goal_count;
    return reduction;
}

void reduction_clear(Reduction *reduction)
{
    g_clear_pointer(&reduction->pairings, g_array_unref);
    g_clear_pointer(&reduction->groups, g_array_unref);
    g_clear_pointer(&reduction->labels, g_array_unref);
    g_clear_pointer(&reduction->replaced, g_array_unref);
}
