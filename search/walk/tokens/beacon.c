#include "search/walk/tokens/beacon.h"

#include "models/evaluate.h"

#include <string.h>
#include <xxhash.h>

enum {
    PRICE_OF_NODE = 4,
    PRICE_OF_BUILDING = 150, /* a node */
    UNIT_OF_ENABLING = 12,   /* see `add_liveliness` */
};

#define NO_NODE UINT32_MAX

/* The root is first, and the operands of a node are neighbours. */
typedef struct {
    PredicateKind kind : 8;
    bool is_asleep;
    uint32_t parent;
    uint32_t first, count; /* of its operands; a leaf's `first` is its atom, if it has one */
    uint32_t witness;      /* of a conjunction: the operand that was last found false */
    uint32_t next_sleeper;
    const Expr *expr; /* under PREDICATE_OTHER */
} Node;

struct Formula {
    Node *nodes;
    uint32_t *restless; /* the leaves that no atom decides */
    uint32_t restless_count;
    bool is_refuted; /* the watches are in place */
    Valuation valuation;
    const Expr *faulty; /* the goal, if it may fault: it is then evaluated whole */
};

typedef struct {
    const Net *net;
    Arena *arena;
    GArray *nodes, *atoms, *restless;
    GHashTable *numbers; /* from a LinearSum to one more than its atom */
    uint32_t liveliness; /* that atom, or NO_NODE */
} Builder;

static guint hash_sum(const void *key)
{
    const LinearSum *sum = key;
    return (guint)XXH3_64bits_withSeed(sum->summands, sum->count * sizeof(Summand),
                                       (uint64_t)sum->constant);
}

static gboolean sums_are_equal(const void *left, const void *right)
{
    const LinearSum *a = left;
    const LinearSum *b = right;
    return a->count == b->count && a->constant == b->constant &&
           memcmp(a->summands, b->summands, a->count * sizeof(Summand)) == 0;
}

static uint32_t add_atom(Builder *builder, LinearSum sum)
{
    Atom atom = {sum.constant, NO_LEAF, .sum = sum};
    for (uint32_t i = 0; i < sum.count; i++)
        atom.value +=
            (int64_t)sum.summands[i].factor * builder->net->places[sum.summands[i].cell].initial;
    return g_array_append_val(builder->atoms, atom)->len - 1;
}

static uint32_t intern_atom(Builder *builder, const LinearSum *sum)
{
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(builder->numbers, sum));
    if (number == 0) {
        number = add_atom(builder, *sum) + 1;
        g_hash_table_insert(builder->numbers, (void *)sum, GUINT_TO_POINTER(number));
    }
    return number - 1;
}

/* The aim of a deadlock is a sum in which each token weighs its share of what it helps to enable.
 */
static uint32_t add_liveliness(Builder *builder)
{
    const Net *net = builder->net;
    Summand *summands = ARENA_NEW(builder->arena, Summand, net->place_count);
    for (uint32_t p = 0; p < net->place_count; p++) {
        summands[p].cell = p;
        FOR_EACH_NET_ARC (arc, net->places[p].consumers)
            summands[p].factor +=
                MAX(UNIT_OF_ENABLING / (int32_t)net->transitions[arc->node].inputs.count, 1);
    }
    return add_atom(builder, (LinearSum){summands, net->place_count, 0});
}

static void build(Builder *builder, const Predicate *predicate, uint32_t index, uint32_t parent)
{
    Node node = {predicate->kind, .parent = parent};
    if (predicate->kind == PREDICATE_ALL || predicate->kind == PREDICATE_ANY) {
        node.first = node.witness = builder->nodes->len;
        node.count = predicate->count;
        g_array_set_size(builder->nodes, node.first + node.count);
        for (uint32_t i = 0; i < node.count; i++)
            build(builder, predicate->operands[i], node.first + i, index);
    } else if (predicate->kind == PREDICATE_AT_MOST) {
        node.first = intern_atom(builder, &predicate->sum);
    } else {
        if (predicate->kind == PREDICATE_DEADLOCK && builder->liveliness == NO_NODE)
            builder->liveliness = add_liveliness(builder);
        node.first = builder->liveliness;
        node.expr = predicate->kind == PREDICATE_OTHER ? predicate->expr : NULL;
        g_array_append_val(builder->restless, index);
    }
    g_array_index(builder->nodes, Node, index) = node;
}

/* A counting sort by place, where `first_shares` is one entry ahead until the shares are placed. */
static void index_shares(Beacon *beacon, uint32_t atom_count, uint32_t cell_count, Arena *arena)
{
    uint32_t *firsts = beacon->first_shares = ARENA_NEW(arena, uint32_t, (size_t)cell_count + 2);
    for (uint32_t a = 0; a < atom_count; a++)
        for (uint32_t i = 0; i < beacon->atoms[a].sum.count; i++)
            firsts[beacon->atoms[a].sum.summands[i].cell + 2]++;
    for (uint32_t cell = 0; cell <= cell_count; cell++)
        firsts[cell + 1] += firsts[cell];
    beacon->shares = ARENA_NEW(arena, Share, (size_t)firsts[cell_count + 1] + 1);
    for (uint32_t a = 0; a < atom_count; a++) {
        for (uint32_t i = 0; i < beacon->atoms[a].sum.count; i++) {
            Summand summand = beacon->atoms[a].sum.summands[i];
            beacon->shares[firsts[summand.cell + 1]++] = (Share){a, summand.factor};
        }
    }
}

static void *copy_items(Arena *arena, GArray *array)
{
    return array->len ? arena_copy(arena, array->data,
                                   (size_t)array->len * g_array_get_element_size(array))
                      : NULL;
}

Beacon beacon_make(const Network *network, const Expr *goal, int32_t *marking, Arena *arena)
{
    g_autoptr(GArray) nodes = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Node)), 1);
    g_autoptr(GArray) atoms = g_array_new(FALSE, FALSE, sizeof(Atom));
    g_autoptr(GArray) restless = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GHashTable) numbers = g_hash_table_new(hash_sum, sums_are_equal);
    Builder builder = {network->net, arena, nodes, atoms, restless, numbers, NO_NODE};
    build(&builder, goal ? predicate_read(arena, network, goal) : predicate_constant(false), 0,
          NO_NODE);
    Beacon beacon = {copy_items(arena, atoms),
                     .alarms = ARENA_NEW(arena, uint32_t, atoms->len),
                     .aim = ARENA_NEW(arena, uint32_t, atoms->len),
                     .work = (uint64_t)PRICE_OF_BUILDING * nodes->len,
                     .is_restless = true,
                     .formula = ARENA_NEW(arena, struct Formula, 1)};
    *beacon.formula = (struct Formula){
        copy_items(arena, nodes), copy_items(arena, restless), restless->len,
        .faulty = goal && goal->flags & EXPR_MAY_FAULT ? goal : NULL,
        .valuation = {network->pool, marking,
                      .temps = ARENA_NEW(arena, int32_t, network->pool->temp_count)}};
    index_shares(&beacon, atoms->len, network->net->place_count, arena);
    return beacon;
}

static bool restless_leaf_holds(Beacon *beacon, const Node *leaf)
{
    struct Formula *formula = beacon->formula;
    if (!leaf->expr)
        return formula->valuation.is_deadlock == (leaf->kind == PREDICATE_DEADLOCK);
    beacon->work += (uint64_t)PRICE_OF_NODE * leaf->expr->size;
    return evaluate(leaf->expr, &formula->valuation);
}

/* If the node is false, puts the leaves to sleep that show it. */
static bool refute(Beacon *beacon, uint32_t index)
{
    Node *node = &beacon->formula->nodes[index];
    beacon->work += PRICE_OF_NODE;
    if (node->kind == PREDICATE_ANY) {
        for (uint32_t i = 0; i < node->count; i++)
            if (!refute(beacon, node->first + i))
                return false;
        return true;
    }
    if (node->kind == PREDICATE_ALL) {
        for (uint32_t i = 0; i < node->count; i++) {
            if (++node->witness == node->first + node->count)
                node->witness = node->first;
            if (refute(beacon, node->witness))
                return true;
        }
        return false;
    }
    if (node->kind != PREDICATE_AT_MOST)
        return node->is_asleep = !restless_leaf_holds(beacon, node);
    Atom *atom = &beacon->atoms[node->first];
    if (atom->value > 0 && !node->is_asleep) {
        node->is_asleep = true;
        node->next_sleeper = atom->first_sleeper;
        atom->first_sleeper = index;
    }
    return atom->value > 0;
}

/* A leaf has come true. Says whether no conjunction above it can do without. */
static bool decides(Beacon *beacon, uint32_t index)
{
    Node *nodes = beacon->formula->nodes;
    nodes[index].is_asleep = false;
    for (; index > 0; index = nodes[index].parent) {
        uint32_t parent = nodes[index].parent;
        if (nodes[parent].kind == PREDICATE_ALL &&
            (nodes[parent].witness != index || refute(beacon, parent)))
            return false;
    }
    return true;
}

static bool holds(Beacon *beacon)
{
    struct Formula *formula = beacon->formula;
    if (!formula->is_refuted) {
        beacon->is_restless = formula->restless_count > 0;
        formula->is_refuted = true;
        return !refute(beacon, 0);
    }
    while (beacon->alarm_count > 0) {
        Atom *atom = &beacon->atoms[beacon->alarms[--beacon->alarm_count]];
        atom->is_alarmed = false;
        while (atom->value <= 0 && atom->first_sleeper != NO_LEAF) {
            uint32_t leaf = atom->first_sleeper;
            atom->first_sleeper = formula->nodes[leaf].next_sleeper;
            if (decides(beacon, leaf))
                return true;
        }
    }
    for (uint32_t i = 0; i < formula->restless_count; i++) {
        const Node *leaf = &formula->nodes[formula->restless[i]];
        if (leaf->is_asleep && restless_leaf_holds(beacon, leaf) &&
            decides(beacon, formula->restless[i]))
            return true;
    }
    return false;
}

Signal beacon_review(Beacon *beacon, bool is_deadlock)
{
    struct Formula *formula = beacon->formula;
    formula->valuation.is_deadlock = is_deadlock;
    if (!formula->faulty)
        return holds(beacon) ? SIGNAL_GOAL : SIGNAL_NONE;
    /* Which fault is met depends on the order of the operands. */
    beacon->work += (uint64_t)PRICE_OF_NODE * formula->faulty->size;
    if (evaluate(formula->faulty, &formula->valuation))
        return SIGNAL_GOAL;
    return formula->valuation.fault.check ? SIGNAL_FAULT : SIGNAL_NONE;
}

/* The tokens by which a node fails. Each disjunction notes its nearest operand as its witness. */
static int64_t measure(Beacon *beacon, Node *node, Dice *dice)
{
    Node *nodes = beacon->formula->nodes;
    beacon->work += PRICE_OF_NODE;
    if (node->kind == PREDICATE_AT_MOST)
        return MAX(beacon->atoms[node->first].value, 0);
    int64_t total = node->kind == PREDICATE_ALL ? 0 : node->kind == PREDICATE_ANY ? INT32_MAX : 1;
    for (uint32_t i = node->first, ties = 0; i < node->first + node->count; i++) {
        int64_t distance = measure(beacon, &nodes[i], dice);
        if (node->kind == PREDICATE_ALL) {
            total += distance;
        } else if (distance <= total) {
            ties = distance < total ? 1 : ties + 1;
            total = distance;
            node->witness = dice_below(dice, ties) == 0 ? i : node->witness;
        }
    }
    return total;
}

static void add_to_aim(Beacon *beacon, const Node *node, Dice *dice, uint32_t focus)
{
    const Node *nodes = beacon->formula->nodes;
    if (node->kind == PREDICATE_ALL) {
        for (uint32_t i = 0; i < node->count; i++)
            add_to_aim(beacon, &nodes[node->first + i], dice, focus);
    } else if (node->kind == PREDICATE_ANY && node->count > 0) {
        uint32_t chosen =
            dice_chance(dice, focus) ? node->witness : node->first + dice_below(dice, node->count);
        add_to_aim(beacon, &nodes[chosen], dice, focus);
    } else if (node->kind == PREDICATE_AT_MOST || node->kind == PREDICATE_DEADLOCK) {
        Atom *atom = &beacon->atoms[node->first];
        if (atom->is_aimed_at)
            return;
        atom->is_aimed_at = true;
        beacon->aim[beacon->aim_count++] = node->first;
        beacon->gap += MAX(atom->value, 0);
    }
}

void beacon_aim(Beacon *beacon, Dice *dice, uint32_t focus)
{
    while (beacon->aim_count > 0)
        beacon->atoms[beacon->aim[--beacon->aim_count]].is_aimed_at = false;
    beacon->gap = 0;
    if (focus > 0)
        measure(beacon, beacon->formula->nodes, dice);
    add_to_aim(beacon, beacon->formula->nodes, dice, focus);
    beacon->work += (uint64_t)PRICE_OF_NODE * beacon->aim_count;
}

static void pretend(Beacon *beacon, const NetTransition *transition, int64_t times)
{
    FOR_EACH_NET_ARC (arc, transition->effects) {
        beacon->work += 2;
        FOR_EACH_SHARE (share, beacon, arc->node) {
            beacon_change_atom(beacon, &beacon->atoms[share->atom],
                               times * arc->weight * share->factor);
            beacon->work += 2;
        }
    }
}

int64_t beacon_rise(Beacon *beacon, const NetTransition *transition, int32_t times)
{
    pretend(beacon, transition, times);
    int64_t after = beacon->gap;
    pretend(beacon, transition, -times);
    return after - beacon->gap;
}
