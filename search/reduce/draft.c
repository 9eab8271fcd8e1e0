#include "search/reduce/draft.h"

#include "base/hash.h"

enum {
    LONGEST_RECIPE = 1 << 18,
    LINKS_PER_CHANGE = 8, /* a look at a node of a higher degree waits for more changes */
    WORK_OF_CHANGE = 3,
};

void draft_schedule(Draft *draft, DraftNode *node)
{
    if (node->is_due || node->is_gone)
        return;
    node->is_due = true;
    node->next_due = NULL;
    *(draft->first_due ? &draft->last_due->next_due : &draft->first_due) = node;
    draft->last_due = node;
}

void draft_touch(Draft *draft, DraftNode *node)
{
    if (++node->changes > node->degree / LINKS_PER_CHANGE)
        draft_schedule(draft, node);
}

DraftNode *draft_next_due(Draft *draft)
{
    while (draft->first_due) {
        DraftNode *node = draft->first_due;
        draft->first_due = node->next_due;
        node->is_due = false;
        if (!node->is_gone)
            return node;
    }
    return NULL;
}

/* `sign` is 1 for a link that comes, and -1 for one that goes. */
static void count_link(Draft *draft, const Link *link, int sign)
{
    Weights weights = link->weights;
    DraftPlace *place = link->place;
    DraftTransition *transition = link->transition;
    place->takers += sign * (weights.take > 0);
    place->raisers += sign * (weights.give > weights.take);
    place->lowerers += sign * (weights.give < weights.take);
    place->ceilings += sign * (weights.ceiling != NO_CEILING);
    transition->guards += sign * weights_guard(weights);
    transition->outputs += sign * (weights.give > 0);
    transition->effect_hash += hash_word(draft_place_number(draft, place) + 1) *
                               (uint64_t)(sign * weights_effect(weights));
}

static void attach_link(Draft *draft, Link *link, DraftPlace *place, DraftTransition *transition)
{
    *link = (Link){place, transition, .weights = NO_WEIGHTS};
    DL_APPEND2(place->node.links, link, previous_of_place, next_of_place);
    DL_APPEND2(transition->node.links, link, previous_of_transition, next_of_transition);
    place->node.degree++;
    transition->node.degree++;
    draft->size++;
}

static Link *add_link(Draft *draft, DraftPlace *place, DraftTransition *transition)
{
    Link *link = draft->spare_links;
    if (link)
        draft->spare_links = link->next_of_place;
    else
        link = ARENA_NEW(draft->arena, Link, 1);
    attach_link(draft, link, place, transition);
    return link;
}

static void remove_link(Draft *draft, Link *link)
{
    DL_DELETE2(link->place->node.links, link, previous_of_place, next_of_place);
    DL_DELETE2(link->transition->node.links, link, previous_of_transition, next_of_transition);
    link->place->node.degree--;
    link->transition->node.degree--;
    LL_PREPEND2(draft->spare_links, link, next_of_place);
    draft->size--;
}

void draft_reweigh(Draft *draft, Link *link, Weights weights)
{
    draft->work += WORK_OF_CHANGE;
    count_link(draft, link, -1);
    link->weights = weights;
    count_link(draft, link, 1);
    draft_touch(draft, &link->place->node);
    draft_touch(draft, &link->transition->node);
    if (!weights_guard(weights) && weights.give == 0)
        remove_link(draft, link);
}

static Link *find_link(Draft *draft, const DraftPlace *place, const DraftTransition *transition)
{
    if (place->node.degree < transition->node.degree) {
        FOR_LINKS_OF_PLACE (draft, link, place)
            if (link->transition == transition)
                return link;
    } else {
        FOR_LINKS_OF_TRANSITION (draft, link, transition)
            if (link->place == place)
                return link;
    }
    return NULL;
}

Weights draft_weights(Draft *draft, DraftPlace *place, DraftTransition *transition)
{
    const Link *link = find_link(draft, place, transition);
    return link ? link->weights : NO_WEIGHTS;
}

static void unfile(DraftTransition *transition)
{
    if (transition->shelf)
        DL_DELETE2(*transition->shelf, transition, previous_on_shelf, next_on_shelf);
}

void draft_file(Draft *draft, DraftTransition *transition)
{
    unfile(transition);
    uint32_t first_place = NO_PLACE;
    transition->guard_hash = 0;
    FOR_LINKS_OF_TRANSITION (draft, link, transition) {
        uint32_t place = draft_place_number(draft, link->place);
        first_place = MIN(first_place, place);
        transition->guard_hash |= (uint64_t)weights_guard(link->weights)
                                  << hash_scale(hash_word(place), 64);
    }
    /* Those with no effect are too many for one shelf. */
    uint64_t hash = hash_word(transition->effect_hash ? transition->effect_hash : first_place);
    transition->shelf = &draft->shelves[hash_scale(hash, draft->shelf_count)];
    DL_PREPEND2(*transition->shelf, transition, previous_on_shelf, next_on_shelf);
}

void draft_remove_place(Draft *draft, DraftPlace *place)
{
    place->node.is_gone = true;
    draft->size--;
    FOR_LINKS_OF_PLACE (draft, link, place)
        draft_reweigh(draft, link, NO_WEIGHTS);
}

void draft_remove_transition(Draft *draft, DraftTransition *transition)
{
    unfile(transition);
    transition->node.is_gone = true;
    draft->size--;
    FOR_LINKS_OF_TRANSITION (draft, link, transition)
        draft_reweigh(draft, link, NO_WEIGHTS);
}

static DraftTransition *add_transition(Draft *draft, const Recipe *recipe)
{
    DraftTransition *transition = ARENA_NEW(draft->arena, DraftTransition, 1);
    *transition = (DraftTransition){{.changes = 1}, .recipe = recipe};
    g_ptr_array_add(draft->transitions, transition);
    draft->size++;
    return transition;
}

DraftTransition *draft_copy_transition(Draft *draft, const DraftTransition *transition)
{
    DraftTransition *copy = add_transition(draft, transition->recipe);
    FOR_LINKS_OF_TRANSITION (draft, link, transition)
        draft_reweigh(draft, add_link(draft, link->place, copy), link->weights);
    return copy;
}

static Weights in_sequence(Weights first, Weights second)
{
    int32_t effect = weights_effect(first);
    int32_t take = MAX(first.take, second.take - effect);
    int32_t ceiling = second.ceiling == NO_CEILING ? NO_CEILING : second.ceiling - effect;
    if (ceiling < 1) { /* no net can say that, but this is just as dead */
        take = MAX(take, 1);
        ceiling = 1;
    }
    return (Weights){take, take + effect + weights_effect(second), MIN(first.ceiling, ceiling)};
}

static void compose(Draft *draft, DraftTransition *transition, const DraftTransition *other,
                    int32_t times, bool is_first)
{
    FOR_LINKS_OF_TRANSITION (draft, source, other) {
        Weights added = source->weights;
        added.take *= times;
        added.give *= times;
        Link *link = find_link(draft, source->place, transition);
        if (!link)
            link = add_link(draft, source->place, transition);
        draft_reweigh(draft, link,
                      is_first ? in_sequence(added, link->weights)
                               : in_sequence(link->weights, added));
    }
    const Recipe *added = recipe_repeat(draft->recipes, other->recipe, (uint32_t)times);
    transition->recipe = is_first ? recipe_join(draft->recipes, added, transition->recipe)
                                  : recipe_join(draft->recipes, transition->recipe, added);
}

void draft_prepend(Draft *draft, DraftTransition *transition, const DraftTransition *other,
                   int32_t times)
{
    compose(draft, transition, other, times, true);
}

void draft_append(Draft *draft, DraftTransition *transition, const DraftTransition *other,
                  int32_t times)
{
    compose(draft, transition, other, times, false);
}

bool draft_open_with(Draft *draft, const DraftTransition *transition, int32_t times)
{
    if (recipe_length(draft->opening) + recipe_length(transition->recipe) * (uint64_t)times >
        draft->longest_recipe)
        return false;
    draft->opening =
        recipe_join(draft->recipes, draft->opening,
                    recipe_repeat(draft->recipes, transition->recipe, (uint32_t)times));
    FOR_LINKS_OF_TRANSITION (draft, link, transition) {
        link->place->tokens += times * weights_effect(link->weights);
        draft_touch(draft, &link->place->node);
    }
    return true;
}

/* The links of a place lie together, for those lists are the long ones. */
static Link *link_at_load(Draft *draft, uint32_t number, DraftTransition *transition)
{
    const NetPlace *original = &draft->original->places[number];
    DraftPlace *place = &draft->places[number];
    Link *last = place->node.links ? place->node.links->previous_of_place : NULL;
    if (last && last->transition == transition)
        return last;
    size_t most =
        (size_t)original->consumers.count + original->producers.count + original->inhibited.count;
    Link *link = last ? last + 1 : ARENA_NEW(draft->arena, Link, most);
    attach_link(draft, link, place, transition);
    return link;
}

/* Returns the greatest weight. */
static int32_t load_transition(Draft *draft, uint32_t number)
{
    const NetTransition *original = &draft->original->transitions[number];
    DraftTransition *transition = add_transition(draft, recipe_single(draft->recipes, number));
    const NetArcs kinds[] = {original->inputs, original->outputs, original->inhibitors};
    int32_t heaviest = 0;
    for (ArcKind kind = ARC_INPUT; kind <= ARC_INHIBITOR; kind++)
        FOR_EACH_NET_ARC (arc, kinds[kind]) {
            Link *link = link_at_load(draft, arc->node, transition);
            int32_t *weights[] = {&link->weights.take, &link->weights.give, &link->weights.ceiling};
            *weights[kind] = arc->weight;
            heaviest = MAX(heaviest, arc->weight);
        }
    FOR_LINKS_OF_TRANSITION (draft, link, transition)
        count_link(draft, link, 1);
    draft_count(draft, WORK_OF_CHANGE * (1 + (uint64_t)transition->node.degree));
    return heaviest;
}

Draft *draft_new(const Net *net, Arena *recipes, Budget *budget)
{
    Draft *draft = g_new(Draft, 1);
    *draft = (Draft){net,
                     .transitions = g_ptr_array_sized_new(net->transition_count + 1),
                     .size = net->place_count,
                     .arena = arena_new(),
                     .recipes = recipes,
                     .meter = {.budget = budget},
                     .shelf_count = net->transition_count + 1};
    draft->shelves = ARENA_NEW(draft->arena, DraftTransition *, draft->shelf_count);
    draft->places = ARENA_NEW(draft->arena, DraftPlace, net->place_count);
    int32_t fullest = 0;
    int32_t heaviest = 1;
    for (uint32_t p = 0; p < net->place_count; p++) {
        draft->places[p] = (DraftPlace){{.changes = 1, .is_place = true},
                                        net->places[p].initial,
                                        .range = {0, net->places[p].bound}};
        fullest = MAX(fullest, net->places[p].initial);
    }
    for (uint32_t t = 0; t < net->transition_count; t++) {
        int32_t weight = load_transition(draft, t);
        heaviest = MAX(heaviest, weight);
    }
    draft->longest_recipe = (uint64_t)MIN(LONGEST_RECIPE, (MAX_TOKENS - fullest) / heaviest);
    return draft;
}

void draft_free(Draft *draft)
{
    g_ptr_array_unref(draft->transitions);
    arena_free(draft->arena);
    g_free(draft);
}
