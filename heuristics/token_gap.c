/* How many tokens must come or go before the goal of a net holds. A conjunction adds the gaps of
 * its operands, and a disjunction takes the least. A deadlock must disable every transition. */
#include "heuristics/heuristic.h"
#include "models/net/net.h"
#include "models/net/predicate.h"
#include "models/steps/words.h"

enum {
    NO_NODE = -1,
    MAX_GAP = 1 << 30, /* of one atom */
    NODE_WORK = 30,
    UPDATE_WORK = 4,
};

/* Operands are neighbours, and come after the node that joins them. */
typedef struct {
    PredicateKind kind; /* a conjunction, a disjunction or an atom */
    int32_t parent;
    uint32_t first, count; /* of its operands */
    int64_t constant;      /* of an atom */
} GapNode;

/* A place's part in an atom. */
typedef struct {
    uint32_t place, atom;
    int32_t factor;
} Mention;

typedef struct {
    Heuristic base;
    const Net *net;
    const Layout *layout;
    GArray *nodes;
    GArray *mentions;        /* in order of place */
    uint32_t *first_mention; /* by place, and one more */
} TokenGap;

typedef struct {
    Estimator base;
    const TokenGap *gap;
    Word *last;     /* the marking that the rest describes */
    uint64_t *sums; /* by atom; they may wrap, for they only guide */
    int64_t *gaps;  /* by node */
} GapEstimator;

static GapNode *node_at(const TokenGap *gap, uint32_t number)
{
    return &g_array_index(gap->nodes, GapNode, number);
}

/* Gives the first of its operands, which start as true. */
static uint32_t make_join(TokenGap *gap, uint32_t node, PredicateKind kind, uint32_t count)
{
    uint32_t first = gap->nodes->len;
    *node_at(gap, node) = (GapNode){kind, node_at(gap, node)->parent, first, count, 0};
    for (uint32_t i = 0; i < count; i++)
        g_array_append_val(gap->nodes, ((GapNode){PREDICATE_ALL, .parent = (int32_t)node}));
    return first;
}

static void make_atom(TokenGap *gap, uint32_t node, LinearSum sum)
{
    node_at(gap, node)->kind = PREDICATE_AT_MOST;
    node_at(gap, node)->constant = sum.constant;
    for (uint32_t i = 0; i < sum.count; i++)
        g_array_append_val(gap->mentions,
                           ((Mention){sum.summands[i].cell, node, sum.summands[i].factor}));
}

static void make_deadlock(TokenGap *gap, uint32_t node)
{
    uint32_t first = make_join(gap, node, PREDICATE_ALL, gap->net->transition_count);
    for (uint32_t t = 0; t < gap->net->transition_count; t++) {
        const NetTransition *transition = &gap->net->transitions[t];
        uint32_t atom = make_join(gap, first + t, PREDICATE_ANY,
                                  transition->inputs.count + transition->inhibitors.count);
        FOR_EACH_NET_ARC (arc, transition->inputs)
            make_atom(gap, atom++, (LinearSum){&(Summand){arc->node, 1}, 1, 1 - arc->weight});
        FOR_EACH_NET_ARC (arc, transition->inhibitors)
            make_atom(gap, atom++, (LinearSum){&(Summand){arc->node, -1}, 1, arc->weight});
    }
}

/* `has_deadlock` keeps the size linear: only the first test for deadlock counts. */
static void make_node(TokenGap *gap, uint32_t node, const Predicate *predicate, bool *has_deadlock)
{
    if (predicate->kind == PREDICATE_AT_MOST) {
        make_atom(gap, node, predicate->sum);
    } else if (predicate->kind == PREDICATE_DEADLOCK && !*has_deadlock) {
        *has_deadlock = true;
        make_deadlock(gap, node);
    } else if (predicate->kind == PREDICATE_ALL || predicate->kind == PREDICATE_ANY) {
        uint32_t first = make_join(gap, node, predicate->kind, predicate->count);
        for (uint32_t i = 0; i < predicate->count; i++)
            make_node(gap, first + i, predicate->operands[i], has_deadlock);
    }
}

static void index_mentions(TokenGap *gap)
{
    uint32_t *first = gap->first_mention = g_new0(uint32_t, gap->net->place_count + 1);
    g_autoptr(GArray) unsorted = g_array_copy(gap->mentions);
    for (uint32_t i = 0; i < unsorted->len; i++)
        first[g_array_index(unsorted, Mention, i).place]++;
    for (uint32_t p = 0; p < gap->net->place_count; p++)
        first[p + 1] += first[p];
    for (uint32_t i = 0; i < unsorted->len; i++) {
        Mention mention = g_array_index(unsorted, Mention, i);
        g_array_index(gap->mentions, Mention, --first[mention.place]) = mention;
    }
}

static int64_t measure(GapEstimator *own, uint32_t number)
{
    const GapNode *node = node_at(own->gap, number);
    if (node->kind == PREDICATE_AT_MOST)
        return CLAMP((int64_t)own->sums[number], 0, MAX_GAP);
    int64_t gap = node->kind == PREDICATE_ALL ? 0 : MAX_GAP;
    for (uint32_t i = node->first; i < node->first + node->count; i++)
        gap = node->kind == PREDICATE_ALL ? gap + own->gaps[i] : MIN(gap, own->gaps[i]);
    own->base.work += node->count;
    return gap;
}

/* Follows a change in an atom's sum up the tree. */
static void update(GapEstimator *own, uint32_t node)
{
    for (int64_t after = measure(own, node); after != own->gaps[node];) {
        int64_t before = own->gaps[node];
        own->gaps[node] = after;
        if (node_at(own->gap, node)->parent == NO_NODE)
            return;
        node = (uint32_t)node_at(own->gap, node)->parent;
        int64_t known = own->gaps[node];
        if (node_at(own->gap, node)->kind == PREDICATE_ALL)
            after = known + after - before;
        else
            after = after > before && before == known ? measure(own, node) : MIN(known, after);
    }
}

static Estimate estimate(Estimator *estimator, const Word *state)
{
    GapEstimator *own = (GapEstimator *)estimator;
    const TokenGap *gap = own->gap;
    Differences differences = layout_differences(gap->layout, own->last, state);
    for (uint32_t place = 0; differences_next(&differences, &place);) {
        Field field = gap->layout->fields[place];
        uint64_t change = (uint64_t)field_bits(field, state) - field_bits(field, own->last);
        for (uint32_t i = gap->first_mention[place]; i < gap->first_mention[place + 1]; i++) {
            Mention mention = g_array_index(gap->mentions, Mention, i);
            own->sums[mention.atom] += change * (uint64_t)mention.factor;
            update(own, mention.atom);
            estimator->work += UPDATE_WORK;
        }
    }
    state_copy(own->last, state, gap->layout->word_count);
    estimator->work += gap->layout->word_count;
    uint32_t distance = (uint32_t)MIN(own->gaps[0], UNREACHABLE - 1);
    return (Estimate){distance, distance};
}

static void free_estimator(Estimator *estimator)
{
    GapEstimator *own = (GapEstimator *)estimator;
    g_free(own->last);
    g_free(own->sums);
    g_free(own->gaps);
    g_free(own);
}

static Estimator *start(const Heuristic *heuristic)
{
    const TokenGap *gap = (const TokenGap *)heuristic;
    uint32_t count = gap->nodes->len;
    GapEstimator *own = g_new(GapEstimator, 1);
    *own = (GapEstimator){{estimate, free_estimator, 0},
                          gap,
                          g_new0(Word, gap->layout->word_count),
                          g_new(uint64_t, count),
                          g_new(int64_t, count)};
    for (uint32_t node = count; node-- > 0;) {
        own->sums[node] = (uint64_t)node_at(gap, node)->constant;
        own->gaps[node] = measure(own, node);
    }
    return &own->base;
}

static void free_heuristic(Heuristic *heuristic)
{
    TokenGap *gap = (TokenGap *)heuristic;
    g_array_unref(gap->nodes);
    g_array_unref(gap->mentions);
    g_free(gap->first_mention);
    g_free(gap);
}

Heuristic *token_gap_heuristic_new(const HeuristicRequest *request)
{
    TokenGap *gap = g_new(TokenGap, 1);
    *gap = (TokenGap){{NULL, true, 0, start, free_heuristic},
                      request->network->net,
                      request->layout,
                      g_array_new(FALSE, FALSE, sizeof(GapNode)),
                      g_array_new(FALSE, FALSE, sizeof(Mention)),
                      NULL};
    g_array_append_val(gap->nodes, ((GapNode){PREDICATE_ALL, .parent = NO_NODE}));
    g_autoptr(Arena) arena = arena_new();
    bool has_deadlock = false;
    make_node(gap, 0, predicate_read(arena, request->network, request->goal), &has_deadlock);
    index_mentions(gap);
    budget_count(request->budget, (uint64_t)NODE_WORK * (request->goal->size + gap->nodes->len), 0);
    return &gap->base;
}
