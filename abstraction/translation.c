#include "abstraction/translation.h"

#include "abstraction/net/net_translation.h"
#include "abstraction/splitter.h"
#include "abstraction/strands.h"

/* The casts share the totals evenly, within the bounds on each one's share. */
enum {
    EFFORT_A_STATE = 15000, /* of the bound */
    MAX_TOTAL_EFFORT = 40000000,
    EASY_SHARES = 4, /* easy casts take at most one in so many of the total */
    OVERBOOKING = 3, /* few of the others use their whole share */
    MIN_EFFORT = 1000,
    MAX_EFFORT = 1000000,
    TOTAL_LABELS = 60000,
    MAX_LABELS = 1024,
    MAX_GOAL_LABELS = 256,
    PART_WORK = 300,
};

typedef struct {
    Translation *translation;
    const Network *network;
    ActionWriter *writer;
    Strander *strander;
    Splitter *splitter;
    const CaseAlgebra *algebra;
    int64_t total_effort;
    Effort effort; /* for one strand */
} Translator;

Translation *translation_begin(const Network *network)
{
    Translation translation = {
        network, NULL, labels_new(), g_new0(GArray *, network->cell_count), relations_new(), false};
    return g_memdup2(&translation, sizeof translation);
}

void translation_touch(Translation *translation, uint32_t cell, Touch touch)
{
    if (!translation->touches[cell])
        translation->touches[cell] = g_array_new(FALSE, FALSE, sizeof(Touch));
    g_array_append_val(translation->touches[cell], touch);
}

static void add_label(Translator *translator, LabelKind kind, const GPtrArray *strands,
                      uint32_t combination)
{
    Translation *translation = translator->translation;
    Touch touch = {.label = labels_add(translation->labels, kind)};
    for (uint32_t s = 0; s < strands->len; s++) {
        const GArray *cases = strands->pdata[s];
        Case chosen = g_array_index(cases, Case, combination % cases->len);
        combination /= cases->len;
        for (uint32_t i = 0; i < chosen.count; i++) {
            touch.relation = chosen.changes[i].relation;
            translation_touch(translation, chosen.changes[i].cell, touch);
        }
    }
}

static int compare_lengths(const void *left, const void *right)
{
    return (int)(*(const GArray *const *)left)->len - (int)(*(const GArray *const *)right)->len;
}

/* A label for each combination of the strands' cases. The largest strands give way first. False,
 * with no label added, if the effort does not suffice and may not blur. */
static bool add_labels(Translator *translator, const Action *action, LabelKind kind,
                       uint32_t max_labels)
{
    SplitMode mode = kind == LABEL_BLOCKER ? SPLIT_CERTAIN : SPLIT_POSSIBLE;
    const GArray *parts = strander_divide(translator->strander, action);
    meter_count(translator->algebra->meter,
                (uint64_t)PART_WORK * (action->guards->len + action->effects->len), 0);
    g_autoptr(GPtrArray) strands = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    splitter_set_choices(translator->splitter, action->choices);
    for (uint32_t s = 0; s < parts->len; s++) {
        const Action *strand = &g_array_index(parts, Action, s);
        if (strand->is_out_of_sight && mode == SPLIT_POSSIBLE)
            continue;
        GArray *cases = splitter_split(translator->splitter, strand, mode, translator->effort);
        if (!cases)
            return false;
        g_ptr_array_add(strands, cases);
        if (cases->len == 0)
            return true;
    }
    g_ptr_array_sort(strands, compare_lengths);
    uint32_t combinations = 1;
    for (uint32_t s = 0; s < strands->len; s++) {
        GArray *cases = strands->pdata[s];
        if (combinations * cases->len > max_labels && mode == SPLIT_CERTAIN)
            g_array_set_size(cases, max_labels / combinations);
        else if (combinations * cases->len > max_labels)
            cases_blur(translator->algebra, cases);
        combinations *= cases->len;
    }
    for (uint32_t combination = 0; combination < combinations; combination++)
        add_label(translator, kind, strands, combination);
    return true;
}

bool goal_requires_deadlock(const Expr *goal)
{
    if (goal->kind == EXPR_AND)
        return goal_requires_deadlock(goal->operands[0]) ||
               goal_requires_deadlock(goal->operands[1]);
    if (goal->kind == EXPR_OR)
        return goal_requires_deadlock(goal->operands[0]) &&
               goal_requires_deadlock(goal->operands[1]);
    return goal->kind == EXPR_DEADLOCK && goal->op == OP_EQUAL;
}

static int64_t share_of(int64_t total, uint32_t count)
{
    return CLAMP(total / MAX(count, 1), MIN_EFFORT, MAX_EFFORT);
}

static void translate_goal(Translator *translator, const Expr *goal)
{
    g_autoptr(GPtrArray) disjuncts = g_ptr_array_new();
    expr_collect(disjuncts, goal, EXPR_OR);
    translator->effort =
        (Effort){share_of(MIN(translator->total_effort, MAX_EFFORT), disjuncts->len), true};
    for (uint32_t i = 0; i < disjuncts->len; i++)
        add_labels(translator, action_of_condition(translator->writer, disjuncts->pdata[i]),
                   LABEL_GOAL, MAX(MAX_GOAL_LABELS / disjuncts->len, 1));
}

/* One kind of label for one cast. */
typedef struct {
    const Cast *cast;
    LabelKind kind;
} Task;

static void translate_cast(Translator *translator, const Cast *cast, bool with_blockers,
                           uint32_t max_labels, GArray *postponed)
{
    const Action *action = action_of_cast(translator->writer, cast);
    if (!add_labels(translator, action, LABEL_STEP, max_labels))
        g_array_append_val(postponed, ((Task){cast, LABEL_STEP}));
    if (with_blockers && action->is_sufficient &&
        !add_labels(translator, action, LABEL_BLOCKER, max_labels))
        g_array_append_val(postponed, ((Task){cast, LABEL_BLOCKER}));
}

/* Most casts are easy. They go first, and the others share the effort that is left. */
static void translate_steps(Translator *translator, bool with_blockers, Budget *budget)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GArray) casts = casts_list(translator->network, arena);
    g_autoptr(GArray) postponed = g_array_new(FALSE, FALSE, sizeof(Task));
    int64_t total = translator->total_effort;
    int64_t end = splitter_spent(translator->splitter) + total;
    uint32_t max_labels = CLAMP(TOTAL_LABELS / MAX(casts->len, 1), 4, MAX_LABELS);
    translator->effort = (Effort){share_of(total / EASY_SHARES, casts->len), false};
    for (uint32_t i = 0; i < casts->len && !budget_spent(budget); i++)
        translate_cast(translator, &g_array_index(casts, Cast, i), with_blockers, max_labels,
                       postponed);
    for (uint32_t i = 0; i < postponed->len && !budget_spent(budget); i++) {
        Task task = g_array_index(postponed, Task, i);
        int64_t left = end - splitter_spent(translator->splitter);
        translator->effort =
            (Effort){share_of(OVERBOOKING * left, postponed->len - i + OVERBOOKING - 1), true};
        add_labels(translator, action_of_cast(translator->writer, task.cast), task.kind,
                   max_labels);
    }
}

/* A blocker is no longer sure once one of its cells is left out. */
static void leave_out(Translation *translation, uint32_t cell)
{
    g_autoptr(GArray) touches = g_steal_pointer(&translation->touches[cell]);
    for (uint32_t i = 0; touches && i < touches->len; i++) {
        uint32_t label = g_array_index(touches, Touch, i).label;
        if (labels_at(translation->labels, label)->kind == LABEL_BLOCKER)
            labels_retire(translation->labels, label);
    }
}

static bool *cells_to_keep(const Network *network, const bool *allowed)
{
    uint32_t count = action_cell_count(network);
    bool *kept = g_new(bool, count);
    for (uint32_t c = 0; c < network->cell_count; c++)
        kept[c] = (!allowed || allowed[c]) && cell_is_narrow(&network->cells[c]);
    for (uint32_t choice = network->cell_count; choice < count; choice++)
        kept[choice] = choice != count - 1;
    return kept;
}

Translation *translation_new(const Network *network, const Expr *goal, const bool *allowed,
                             uint32_t bound, Budget *budget)
{
    if (network->net)
        return net_translation_new(network, goal, allowed, bound, budget);
    g_autoptr(Translation) translation = translation_begin(network);
    g_autofree bool *kept = cells_to_keep(network, allowed);
    g_autoptr(Arena) arena = arena_new();
    Meter meter = {.budget = budget};
    CaseAlgebra algebra = {network, translation->relations, arena, &meter, kept};
    g_autoptr(ActionWriter) writer = action_writer_new(network);
    g_autoptr(Strander) strander = strander_new(network, kept);
    g_autoptr(Splitter) splitter = splitter_new(&algebra);
    Translator translator = {translation,
                             network,
                             writer,
                             strander,
                             splitter,
                             &algebra,
                             .total_effort =
                                 MIN((int64_t)EFFORT_A_STATE * bound, MAX_TOTAL_EFFORT)};
    translate_goal(&translator, goal);
    translate_steps(&translator, goal_requires_deadlock(goal), budget);
    for (uint32_t c = 0; c < network->cell_count; c++)
        if (!kept[c])
            leave_out(translation, c);
    translation->is_strained =
        splitter_has_blurred(splitter) && translator.total_effort < MAX_TOTAL_EFFORT;
    return budget_count(budget, meter.work, 0) ? g_steal_pointer(&translation) : NULL;
}

void translation_free(Translation *translation)
{
    for (uint32_t c = 0; c < translation->network->cell_count; c++)
        g_clear_pointer(&translation->touches[c], g_array_unref);
    g_free(translation->touches);
    labels_free(translation->labels);
    relations_free(translation->relations);
    g_clear_pointer(&translation->decomposition, decomposition_free);
    g_free(translation);
}

bool value_is_initial(const Network *network, uint32_t cell, uint32_t value)
{
    const Cell *source = &network->cells[cell];
    return source->kind == CELL_LOCATION
               ? network->processes[source->owner].locations[value].is_initial
               : (int64_t)value + source->range.min == source->initial;
}
