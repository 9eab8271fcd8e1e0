#include "abstraction/net/boxes.h"

enum {
    MAX_BOXES = 256,
    MAX_CROSSED = 32, /* boxes that multiplying out a conjunction may give */
    SIDE_WORK = 60,
    VALUE_WORK = 5,
};

__extension__ typedef __int128 Amount;

static GPtrArray *boxes_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
}

static GArray *box_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Side));
}

static GPtrArray *boxes_of(GArray *box)
{
    GPtrArray *boxes = boxes_new();
    g_ptr_array_add(boxes, box);
    return boxes;
}

static void append_sides(GArray *sides, const GArray *more)
{
    g_array_append_vals(sides, more->data, more->len);
}

static int compare_sides(const void *left, const void *right)
{
    return (int)((const Side *)left)->component - (int)((const Side *)right)->component;
}

/* Makes one side of all those on a component: their intersection, or else their union. The union of
 * fewer than `quorum` is dropped. False if a side is empty. */
static bool join_sides(GArray *sides, bool intersects, uint32_t quorum, Meter *meter)
{
    meter_count(meter, (uint64_t)SIDE_WORK * sides->len, 0);
    g_array_sort(sides, compare_sides);
    Side *all = (void *)sides->data;
    uint32_t count = 0;
    for (uint32_t start = 0, end = 0; start < sides->len; start = end) {
        Side side = all[start];
        Word any = 0;
        for (; end < sides->len && all[end].component == side.component; end++)
            for (size_t w = 0; w < G_N_ELEMENTS(side.values); w++)
                side.values[w] = intersects ? side.values[w] & all[end].values[w]
                                            : side.values[w] | all[end].values[w];
        for (size_t w = 0; w < G_N_ELEMENTS(side.values); w++)
            any |= side.values[w];
        if (!any)
            return false;
        if (end - start >= quorum)
            all[count++] = side;
    }
    g_array_set_size(sides, count);
    return true;
}

/* The least box around all of them. */
static GArray *hull_of(const GPtrArray *boxes, Meter *meter)
{
    GArray *hull = box_new();
    for (uint32_t i = 0; i < boxes->len; i++)
        append_sides(hull, boxes->pdata[i]);
    join_sides(hull, false, boxes->len, meter);
    return hull;
}

static GPtrArray *cross(const GPtrArray *left, const GPtrArray *right, Meter *meter)
{
    GPtrArray *boxes = boxes_new();
    for (uint32_t i = 0; i < left->len * right->len; i++) {
        g_autoptr(GArray) box = g_array_copy(left->pdata[i % left->len]);
        append_sides(box, right->pdata[i / left->len]);
        if (join_sides(box, true, 1, meter))
            g_ptr_array_add(boxes, g_steal_pointer(&box));
    }
    return boxes;
}

/* What one component adds to a sum, beyond the least that it can. */
typedef struct {
    uint32_t component, value_count;
    Amount *excess;  /* by value */
    Amount greatest; /* of this one and all later ones together */
} Contribution;

typedef struct {
    GArray *contributions;
    GArray *box; /* in the making */
    GPtrArray *boxes;
} Atom;

static void add_side(GArray *box, const Contribution *contribution, Amount most)
{
    Side side = {.component = contribution->component};
    uint32_t count = 0;
    for (uint32_t v = 0; v < contribution->value_count; v++) {
        side.values[v / BITS_IN_WORD] |= (Word)(contribution->excess[v] <= most)
                                         << v % BITS_IN_WORD;
        count += contribution->excess[v] <= most;
    }
    g_array_append_vals(box, &side, count < contribution->value_count);
}

/* The greatest excess that is at most `limit`, or -1. */
static Amount excess_within(const Contribution *contribution, Amount limit)
{
    Amount found = -1;
    for (uint32_t v = 0; v < contribution->value_count; v++)
        if (contribution->excess[v] <= limit)
            found = MAX(found, contribution->excess[v]);
    return found;
}

/* A box for each way to share `slack` among the contributions from `first` on. */
static void share_slack(Atom *atom, uint32_t first, Amount slack)
{
    uint32_t count = atom->contributions->len;
    const Contribution *own =
        first < count ? &g_array_index(atom->contributions, Contribution, first) : NULL;
    if (!own || own->greatest <= slack) {
        g_ptr_array_add(atom->boxes, g_array_copy(atom->box));
        return;
    }
    uint32_t side_count = atom->box->len;
    for (Amount taken = excess_within(own, slack); taken >= 0 && atom->boxes->len <= MAX_BOXES;
         taken = excess_within(own, taken - 1)) {
        add_side(atom->box, own, taken);
        share_slack(atom, first + 1, slack - taken);
        g_array_set_size(atom->box, side_count);
        if (first + 1 == count || own[1].greatest <= slack - taken)
            return;
    }
}

static int compare_summands(const void *left, const void *right, void *data)
{
    const Membership *memberships = data;
    return memberships[((const Summand *)left)->cell].component -
           memberships[((const Summand *)right)->cell].component;
}

/* MAX_TOKENS is no bound, so it stands for more than any constant can make up for. */
static Amount least_product(int32_t factor, Interval tokens)
{
    Amount most = tokens.max == MAX_TOKENS ? (Amount)UINT64_MAX : tokens.max;
    return factor * (factor > 0 ? tokens.min : most);
}

/* Gives the slack: how far the sum is below 0 at its least. */
static Amount list_contributions(const Decomposition *decomposition, LinearSum sum,
                                 GArray *contributions, Meter *meter)
{
    g_autofree Summand *summands = g_memdup2(sum.summands, sum.count * sizeof(Summand));
    g_qsort_with_data(summands, (int)sum.count, sizeof(Summand), compare_summands,
                      decomposition->memberships);
    Amount slack = -(Amount)sum.constant;
    Contribution *last = NULL;
    for (const Summand *summand = summands; summand < summands + sum.count; summand++) {
        int32_t component = decomposition->memberships[summand->cell].component;
        if (component == NO_COMPONENT) {
            slack -= least_product(summand->factor,
                                   (Interval){0, decomposition->net->places[summand->cell].bound});
            continue;
        }
        if (!last || last->component != (uint32_t)component) {
            uint32_t count = component_value_count(decomposition, (uint32_t)component);
            g_array_append_val(contributions, ((Contribution){(uint32_t)component, count,
                                                              g_new0(Amount, count), 0}));
            last = &g_array_index(contributions, Contribution, contributions->len - 1);
        }
        for (uint32_t v = 0; v < last->value_count; v++)
            last->excess[v] +=
                least_product(summand->factor, place_tokens(decomposition, summand->cell, v));
        meter_count(meter, SIDE_WORK + (uint64_t)VALUE_WORK * last->value_count, 0);
    }
    Amount greatest = 0;
    for (uint32_t i = contributions->len; i-- > 0;) {
        Contribution *contribution = &g_array_index(contributions, Contribution, i);
        Amount least = contribution->excess[0];
        Amount most = least;
        for (uint32_t v = 0; v < contribution->value_count; v++) {
            least = MIN(least, contribution->excess[v]);
            most = MAX(most, contribution->excess[v]);
        }
        for (uint32_t v = 0; v < contribution->value_count; v++)
            contribution->excess[v] -= least;
        slack -= least;
        contribution->greatest = greatest += most - least;
    }
    return slack;
}

static void contribution_clear(void *contribution)
{
    g_free(((Contribution *)contribution)->excess);
}

/* If there are too many ways to share the slack, each component may take all of it. */
static GPtrArray *cover_atom(const Decomposition *decomposition, LinearSum sum, Meter *meter)
{
    g_autoptr(GArray) contributions = g_array_new(FALSE, FALSE, sizeof(Contribution));
    g_array_set_clear_func(contributions, contribution_clear);
    Amount slack = list_contributions(decomposition, sum, contributions, meter);
    g_autoptr(GArray) box = box_new();
    Atom atom = {contributions, box, boxes_new()};
    if (slack < 0)
        return atom.boxes;
    if (contributions->len <= MAX_BOXES)
        share_slack(&atom, 0, slack);
    meter_count(meter, (uint64_t)SIDE_WORK * atom.boxes->len * contributions->len, 0);
    if (atom.boxes->len > 0 && atom.boxes->len <= MAX_BOXES)
        return atom.boxes;
    g_ptr_array_unref(atom.boxes);
    for (uint32_t i = 0; i < contributions->len; i++)
        add_side(box, &g_array_index(contributions, Contribution, i), slack);
    return boxes_of(g_steal_pointer(&box));
}

static GPtrArray *cover_any(const Decomposition *decomposition, const Predicate *predicate,
                            Meter *meter)
{
    g_autoptr(GPtrArray) boxes = boxes_new();
    for (uint32_t i = 0; i < predicate->count; i++) {
        g_ptr_array_extend_and_steal(boxes,
                                     boxes_cover(decomposition, predicate->operands[i], meter));
        bool is_anything = boxes->len > 0 && ((GArray *)boxes->pdata[boxes->len - 1])->len == 0;
        if (is_anything || boxes->len > MAX_BOXES) {
            GArray *hull = hull_of(boxes, meter);
            g_ptr_array_set_size(boxes, 0);
            g_ptr_array_add(boxes, hull);
            if (hull->len == 0)
                break;
        }
    }
    return g_steal_pointer(&boxes);
}

/* The operands that are not multiplied out count by their hulls. */
static GPtrArray *cover_all(const Decomposition *decomposition, const Predicate *predicate,
                            Meter *meter)
{
    g_autoptr(GPtrArray) crossed = boxes_of(box_new());
    GArray *rest = box_new();
    g_autoptr(GPtrArray) hulls = boxes_of(rest);
    for (uint32_t i = 0; i < predicate->count && crossed->len > 0; i++) {
        g_autoptr(GPtrArray) boxes = boxes_cover(decomposition, predicate->operands[i], meter);
        bool is_first = crossed->len == 1 && ((GArray *)crossed->pdata[0])->len == 0;
        if (boxes->len != 1 && (is_first || crossed->len * boxes->len <= MAX_CROSSED)) {
            g_autoptr(GPtrArray) earlier = crossed;
            crossed = cross(earlier, boxes, meter);
        } else {
            g_autoptr(GArray) hull = hull_of(boxes, meter);
            append_sides(rest, hull);
        }
    }
    return join_sides(rest, true, 1, meter) ? cross(crossed, hulls, meter) : boxes_new();
}

GPtrArray *boxes_cover(const Decomposition *decomposition, const Predicate *predicate, Meter *meter)
{
    switch (budget_spent(meter->budget) ? PREDICATE_OTHER : predicate->kind) {
    case PREDICATE_ALL:
        return cover_all(decomposition, predicate, meter);
    case PREDICATE_ANY:
        return cover_any(decomposition, predicate, meter);
    case PREDICATE_AT_MOST:
        return cover_atom(decomposition, predicate->sum, meter);
    default:
        return boxes_of(box_new());
    }
}
