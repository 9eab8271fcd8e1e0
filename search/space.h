/* A space is the part of a model's state graph that one search has met. It stores the nodes, tests
 * the goal and remembers how each node was reached, so a search only chooses what to expand next.
 * A node is a discrete state, with a zone if the network has clocks.
 *
 * Expanding a node only writes letters. Their outcomes are stored when the parcel is received. */
#pragma once

#include "search/blind/store.h"
#include "search/post.h"
#include "search/search.h"

/* Its depth, which is below 2^31, above its number in the space. */
typedef uint64_t Node;

static inline Node node_make(uint32_t depth, uint32_t number)
{
    return (Node)depth << 32 | number;
}

static inline uint32_t node_depth(Node node)
{
    return (uint32_t)(node >> 32);
}

typedef struct Space Space;

/* The spaces of a search on several threads, which share out the discrete states. */
typedef struct {
    Space *const *spaces; /* only a path reads the others, once all threads have stopped */
    uint32_t count, own;
} Partition;

typedef struct {
    const Network *network;
    const Layout *layout;
    const Rules *rules;
    const Expr *goal; /* a formula */
    Budget *budget;   /* a space that cannot grow spends it, and stores no more */

    /* A node is dropped or covered only for one that is no deeper. So a state that is reached again
     * in fewer steps arrives again, and its older node is no longer entered. */
    bool keeps_shortest;

    const Symmetry *symmetry; /* with one, a node stands for all that are equivalent to it */
    Partition partition;      /* all zero for a space on its own */
    bool reports_known; /* without clocks: every letter arrives, for those who need the graph */
} SpaceRequest;

/* For a space on its own. */
static inline SpaceRequest space_request(const Search *search, bool keeps_shortest)
{
    return (SpaceRequest){search->network,
                          search->layout,
                          search->rules,
                          search->goal,
                          search->budget,
                          .keeps_shortest = keeps_shortest,
                          .symmetry = search->symmetry};
}

/* Nodes that are new to the space. They last until its next call. */
typedef struct {
    const Node *nodes;
    uint32_t count;
    const Letter *const *letters; /* that brought them; NULL for initial ones */
} Arrivals;

typedef struct {
    /* Stores the initial state with these words, if its invariants hold. */
    Arrivals (*start)(Space *space, const Word *state);

    /* Makes `node` the current one, lists its steps, and tests the goal on it. False if the node is
     * no longer worth expanding, because a later one covers it. Entering a node again gives the
     * same steps. */
    bool (*enter)(Space *space, Node node);

    /* The discrete state after one step of the current node, or NULL if the step is impossible or
     * faults. The clocks may still rule the step out. */
    const Word *(*fire)(Space *space, uint32_t step);

    /* Sends the outcomes of the last successful `fire`. False if the clocks allow none. */
    bool (*send)(Space *space, Note note);

    /* Enters the nodes and sends all their successors without estimates, faster than the calls
     * above would. It leaves no node current, and gives the number that it entered. */
    uint32_t (*expand)(Space *space, const Node *nodes, uint32_t count);

    /* Stores the outcomes in some letters, and says how many are new. Their letters move to the
     * front, and their nodes go into `nodes`. */
    uint32_t (*receive)(Space *space, const Letter **letters, uint32_t count, Node *nodes);

    /* The discrete state of a node; NULL if it is no longer worth expanding. */
    const Word *(*peek)(Space *space, Node node);

    /* All the work that it has done so far. */
    uint64_t (*work)(const Space *space);

    /* The path to the goal or fault that was found. Failing that, and only without clocks, the
     * path to the node that was last entered or peeked at. */
    Path *(*path)(Space *space);

    void (*free)(Space *space);
} SpaceClass;

struct Space {
    const SpaceClass *class;
    SpaceRequest request; /* its partition has at least one space */
    Parcel *outgoing;     /* by receiver */
    GArray *arrived_nodes, *arrived_letters;

    /* Of the current node. They last until the next is entered. */
    const Word *state;
    const Word *previous; /* the state before it on its path, or NULL if that is not at hand */
    const Step *steps;
    uint32_t step_count;
    uint32_t depth;

    /* Any call sets this on meeting a fault, and entering a node on meeting the goal; the search
     * then ends. Unless `keeps_shortest`, arrivals are tested too where that is cheap. */
    bool has_found;
    uint64_t stored;
    uint64_t counted_work;
};

Space *space_new(const SpaceRequest *request);
void space_free(Space *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Space, space_free)

/* Stores the outcomes in a parcel, and empties it. Its letters last until it is written again. */
Arrivals space_receive(Space *space, Parcel *parcel);

/* The work that it has done since the last call. */
static inline uint64_t space_take_work(Space *space)
{
    uint64_t counted = space->counted_work;
    space->counted_work = space->class->work(space);
    return space->counted_work - counted;
}

static inline Parcel *space_own_parcel(const Space *space)
{
    return &space->outgoing[space->request.partition.own];
}

static inline uint32_t space_owner(const Space *space, const Word *state)
{
    uint32_t count = space->request.partition.count;
    return count > 1 ? post_owner(store_hash(state, space->request.layout->word_count), count) : 0;
}

/* Across a partition, a space's own number goes by a name. */
static inline uint64_t space_name(const Space *space, uint64_t number)
{
    return number * space->request.partition.count + space->request.partition.own;
}

static inline Space *space_partner(Space *space, uint32_t index)
{
    return index == space->request.partition.own ? space : space->request.partition.spaces[index];
}

/* The `expand` of a class that has no quicker way. */
uint32_t space_expand_by_steps(Space *space, const Node *nodes, uint32_t count);

/* For `space_new`: the class's part of a space for networks without clocks, and with them. */
Space *plain_space_new(const SpaceRequest *request);
Space *zone_space_new(const SpaceRequest *request);
