#include "search/reduce/net_reduction.h"

#include "search/reduce/interest.h"
#include "search/reduce/rules.h"

enum {
    WORK_OF_WRITING = 10, /* a node or link */
};

/* Factors are small enough to be added up when places merge. */
static bool is_linear(const Predicate *predicate)
{
    int64_t factors = 0;
    for (uint32_t i = 0; predicate->kind == PREDICATE_AT_MOST && i < predicate->sum.count; i++)
        factors += ABS(predicate->sum.summands[i].factor);
    for (uint32_t i = 0; i < predicate->count; i++)
        if (!is_linear(predicate->operands[i]))
            return false;
    return predicate->kind != PREDICATE_OTHER && factors <= INT32_MAX;
}

static void write_transition(NetReduction *reduction, Draft *draft,
                             const DraftTransition *transition)
{
    Net *net = reduction->net;
    const NetTransition *first = &draft->original->transitions[transition->recipe->transition];
    const char *name = transition->recipe->length == 1
                           ? first->name
                           : arena_printf(net->arena, "%s+%u", first->name, net->transition_count);
    uint32_t number = net_add_transition(net, name, first->position);
    reduction->recipes[number] = transition->recipe;
    FOR_LINKS_OF_TRANSITION (draft, link, transition) {
        uint32_t place = reduction->places[draft_place_number(draft, link->place)];
        if (link->weights.take > 0)
            net_add_arc(net, ARC_INPUT, place, number, link->weights.take);
        if (link->weights.give > 0)
            net_add_arc(net, ARC_OUTPUT, place, number, link->weights.give);
        if (link->weights.ceiling != NO_CEILING)
            net_add_arc(net, ARC_INHIBITOR, place, number, link->weights.ceiling);
    }
}

static void write_net(NetReduction *reduction, Draft *draft)
{
    const Net *original = draft->original;
    Net *net = reduction->net = net_new();
    uint32_t *places = ARENA_NEW(reduction->arena, uint32_t, original->place_count);
    for (uint32_t p = 0; p < original->place_count; p++) {
        const DraftPlace *place = &draft->places[p];
        places[p] = NO_PLACE;
        if (!place->node.is_gone) {
            places[p] = net_add_place(net, original->places[p].name, place->tokens);
            net->places[places[p]].bound = place->range.max;
        }
    }
    reduction->places = places;
    reduction->opening = draft->opening;
    reduction->recipes = ARENA_NEW(reduction->arena, const Recipe *, draft->transitions->len);
    FOR_EACH_TRANSITION (draft, transition)
        write_transition(reduction, draft, transition);
    draft_count(draft, WORK_OF_WRITING * draft->size);
    net_finish(net);
}

NetReduction *net_reduce(const Net *net, NetQuestion question, Budget *budget)
{
    if (question.goal && !is_linear(question.goal))
        return NULL;
    g_autoptr(NetReduction) reduction = g_new(NetReduction, 1);
    *reduction = (NetReduction){net, .keeps = KEEPS_ALL, .arena = arena_new()};
    g_autoptr(Draft) draft = draft_new(net, reduction->arena, budget);
    draft->goal = question.goal;
    for (uint32_t p = 0; question.watched && p < net->place_count; p++)
        draft->places[p].watched = question.watched[p];
    uint32_t *counts = ARENA_NEW(reduction->arena, uint32_t, net_rule_count);
    if (!rules_apply(draft, question.keeps, counts))
        return NULL;
    reduction->counts = counts;
    for (uint32_t r = 0; r < net_rule_count; r++)
        reduction->keeps &= counts[r] > 0 ? net_rules[r].keeps : KEEPS_ALL;
    write_net(reduction, draft);
    if (draft->goal) {
        reduction->goal = interest_renumber(draft->goal, reduction->places, reduction->arena);
        reduction->ends_dead = draft->goal->kind == PREDICATE_DEADLOCK;
    }
    return g_steal_pointer(&reduction);
}

void net_reduction_free(NetReduction *reduction)
{
    g_clear_pointer(&reduction->net, net_free);
    arena_free(reduction->arena);
    g_free(reduction);
}
