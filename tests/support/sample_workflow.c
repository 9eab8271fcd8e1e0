#include "tests/support/sample_workflow.h"

#include "tests/support/draw.h"

#include <string.h>

enum {
    SOURCE,
    SINK,
    FIRST_INNER,
    MAX_REFINEMENTS = 12,
    MAX_MUTATIONS = 4,
    MAX_NODES = FIRST_INNER + 2 * (MAX_REFINEMENTS + MAX_MUTATIONS), /* of each kind */
};

typedef int32_t Weights[MAX_NODES]; /* by place */

typedef struct {
    Weights inputs, outputs, inhibitors;
} Task;

typedef struct {
    Draw draw;
    NetTraits traits;
    Task tasks[MAX_NODES];
    uint32_t place_count, task_count;
} Design;

static Task *any_task(Design *design)
{
    return &design->tasks[draw_below(&design->draw, design->task_count)];
}

static Task *new_task(Design *design)
{
    return &design->tasks[design->task_count++];
}

static uint32_t inner_place(Design *design)
{
    return FIRST_INNER + draw_below(&design->draw, design->place_count - FIRST_INNER);
}

/* These refinements keep a net sound and free-choice. */

static void lengthen_task(Design *design)
{
    Task *first = any_task(design);
    Task *second = new_task(design);
    memcpy(second->outputs, first->outputs, sizeof(Weights));
    memset(first->outputs, 0, sizeof(Weights));
    first->outputs[design->place_count] = second->inputs[design->place_count] = 1;
    design->place_count++;
}

static void lengthen_place(Design *design)
{
    uint32_t first = inner_place(design);
    uint32_t second = design->place_count++;
    for (uint32_t t = 0; t < design->task_count; t++) {
        design->tasks[t].inputs[second] = design->tasks[t].inputs[first];
        design->tasks[t].inputs[first] = 0;
    }
    Task *between = new_task(design);
    between->inputs[first] = between->outputs[second] = 1;
}

static void add_alternative(Design *design)
{
    Task model = *any_task(design);
    *new_task(design) = model;
    lengthen_task(design);
}

static void add_branch(Design *design)
{
    uint32_t model = inner_place(design);
    uint32_t twin = design->place_count++;
    for (uint32_t t = 0; t < design->task_count; t++) {
        design->tasks[t].inputs[twin] = design->tasks[t].inputs[model];
        design->tasks[t].outputs[twin] = design->tasks[t].outputs[model];
    }
    lengthen_place(design);
}

static void add_loop(Design *design)
{
    const Task *way_out = any_task(design);
    if (way_out->inputs[SOURCE])
        return;
    Task *loop = new_task(design);
    memcpy(loop->inputs, way_out->inputs, sizeof(Weights));
    memcpy(loop->outputs, way_out->inputs, sizeof(Weights));
}

/* These mutations keep it free-choice. */

static void flip_output(Design *design)
{
    uint32_t place = draw_chance(&design->draw, 15) ? SINK : inner_place(design);
    any_task(design)->outputs[place] ^= 1;
}

static void add_jump(Design *design)
{
    Task jump = *any_task(design);
    const Task *other = any_task(design);
    memcpy(jump.outputs, other->inputs[SOURCE] ? other->outputs : other->inputs, sizeof(Weights));
    *new_task(design) = jump;
}

static void add_message(Design *design)
{
    uint32_t message = design->place_count++;
    Task receiver = *any_task(design);
    any_task(design)->outputs[message] = 1;
    for (uint32_t t = 0; t < design->task_count; t++)
        if (memcmp(design->tasks[t].inputs, receiver.inputs, sizeof(Weights)) == 0)
            design->tasks[t].inputs[message] = 1;
}

/* The rest need not. */

static void flip_input(Design *design)
{
    uint32_t place = inner_place(design);
    any_task(design)->inputs[place] ^= 1;
}

static void add_test(Design *design)
{
    uint32_t place = inner_place(design);
    Task *task = any_task(design);
    if (design->traits & NET_INHIBITORS && draw_chance(&design->draw, 60)) {
        task->inhibitors[place] = draw_between(&design->draw, 1, 2);
    } else {
        task->inputs[place]++;
        task->outputs[place]++;
    }
}

/* It lasts as long as the case, and some tasks hold it while they give their successors a token. */
static void add_resource(Design *design)
{
    uint32_t resource = design->place_count++;
    int32_t stock = design->traits & NET_WEIGHTS ? draw_between(&design->draw, 1, 4) : 1;
    Weights held = {0};
    for (int users = 2; users > 0; users--)
        held[inner_place(design)] = 1;
    for (Task *task = design->tasks; task < design->tasks + design->task_count; task++) {
        task->outputs[resource] = stock * task->inputs[SOURCE];
        task->inputs[resource] = stock * task->outputs[SINK];
        for (uint32_t p = FIRST_INNER; p < resource; p++) {
            task->inputs[resource] += held[p] * task->outputs[p];
            task->outputs[resource] += held[p] * task->inputs[p];
        }
        if (task->inputs[SOURCE] || task->outputs[SINK]) {
            int32_t both = MIN(task->inputs[resource], task->outputs[resource]);
            task->inputs[resource] -= both;
            task->outputs[resource] -= both;
        }
    }
}

static void multiply(Design *design)
{
    uint32_t place = inner_place(design);
    int32_t factor = design->traits & NET_WEIGHTS ? draw_between(&design->draw, 2, 5) : 1;
    bool is_balanced = draw_chance(&design->draw, 60);
    for (uint32_t t = 0; t < design->task_count; t++) {
        design->tasks[t].outputs[place] *= factor;
        design->tasks[t].inputs[place] *= is_balanced ? factor : 1;
    }
}

static Net *design_to_net(const Design *design)
{
    Net *net = net_new();
    for (uint32_t p = 0; p < design->place_count; p++)
        net_add_place(net, arena_printf(net->arena, "p%u", p), p == SOURCE);
    for (uint32_t t = 0; t < design->task_count; t++) {
        const Task *task = &design->tasks[t];
        net_add_transition(net, arena_printf(net->arena, "t%u", t), (Position){0});
        for (uint32_t p = 0; p < design->place_count; p++) {
            net_add_arc(net, ARC_INPUT, p, t, task->inputs[p]);
            net_add_arc(net, ARC_OUTPUT, p, t, task->outputs[p]);
            if (task->inhibitors[p])
                net_add_arc(net, ARC_INHIBITOR, p, t, task->inhibitors[p]);
        }
    }
    net_finish(net);
    return net;
}

Sample *sample_workflow_new(uint32_t seed, NetTraits allowed)
{
    typedef void Change(Design * design);
    static Change *const refinements[] = {lengthen_task, lengthen_place, add_alternative,
                                          add_branch,    add_branch,     add_loop};
    static Change *const mutations[] = {flip_output,  add_jump, add_jump, add_message,
                                        flip_input,   add_test, add_test, add_resource,
                                        add_resource, multiply};
    enum {
        FREE_CHOICE_MUTATIONS = 4
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree Design *design = g_new0(Design, 1);
    Draw *draw = &design->draw;
    draw->random = random;
    design->traits = allowed & (g_rand_int(random) | NET_READ_ARCS);
    design->place_count = FIRST_INNER;
    *new_task(design) = (Task){.inputs[SOURCE] = 1, .outputs[SINK] = 1};
    lengthen_task(design);
    for (uint32_t left = draw_below(draw, MAX_REFINEMENTS); left > 0; left--)
        refinements[draw_below(draw, G_N_ELEMENTS(refinements))](design);
    uint32_t kinds = allowed & NET_READ_ARCS ? G_N_ELEMENTS(mutations) : FREE_CHOICE_MUTATIONS;
    for (int done = 0; done < MAX_MUTATIONS && draw_chance(draw, done ? 45 : 90); done++)
        mutations[draw_below(draw, kinds)](design);
    return sample_of_net(seed, allowed, design_to_net(design));
}
