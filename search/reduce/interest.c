#include "search/reduce/interest.h"

typedef struct Mention {
    int64_t *change; /* of its atom's sum; 0 between calls */
    int32_t factor;
    struct Mention *next;
} Mention;

typedef const Predicate *AtomRewriter(const void *data, LinearSum sum, Arena *arena);

static const Predicate *rewrite(const Predicate *predicate, AtomRewriter *rewriter,
                                const void *data, Arena *arena)
{
    if (predicate->kind == PREDICATE_AT_MOST)
        return rewriter(data, predicate->sum, arena);
    if (predicate->kind != PREDICATE_ALL && predicate->kind != PREDICATE_ANY)
        return arena_copy(arena, predicate, sizeof *predicate);
    g_autofree const Predicate **operands = g_new(const Predicate *, predicate->count);
    for (uint32_t i = 0; i < predicate->count; i++)
        operands[i] = rewrite(predicate->operands[i], rewriter, data, arena);
    return predicate_join(arena, predicate->kind, operands, predicate->count);
}

/* Whether the sum surely is at most 0, or with a `sign` of -1 surely above. */
static bool is_sure(const Draft *draft, LinearSum sum, int sign)
{
    __int128 extreme = sum.constant;
    for (uint32_t i = 0; i < sum.count; i++) {
        Summand summand = sum.summands[i];
        Interval range = draft->places[summand.cell].range;
        if (summand.factor * sign > 0 && range.max == MAX_TOKENS)
            return false;
        extreme += (int64_t)summand.factor * (summand.factor * sign > 0 ? range.max : range.min);
    }
    return sign > 0 ? extreme <= 0 : extreme > 0;
}

static const Predicate *simplify_atom(const void *data, LinearSum sum, Arena *arena)
{
    const Draft *draft = data;
    g_autofree Summand *summands = g_new(Summand, sum.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < sum.count; i++) {
        const DraftPlace *place = &draft->places[sum.summands[i].cell];
        for (; place && place->node.is_gone; place = place->twin)
            sum.constant += (int64_t)sum.summands[i].factor * place->tokens;
        if (place)
            summands[count++] = (Summand){draft_place_number(draft, place), sum.summands[i].factor};
    }
    linear_sum_make(arena, summands, count, sum.constant, &sum);
    if (is_sure(draft, sum, 1) || is_sure(draft, sum, -1))
        return predicate_constant(is_sure(draft, sum, 1));
    return predicate_at_most(arena, sum);
}

static uint32_t count_atoms(const Predicate *predicate)
{
    uint32_t count = predicate->kind == PREDICATE_AT_MOST;
    for (uint32_t i = 0; i < predicate->count; i++)
        count += count_atoms(predicate->operands[i]);
    return count;
}

static void note_atoms(Draft *draft, const Predicate *predicate)
{
    enum {
        WORK_OF_SUMMAND = 10
    };
    for (uint32_t i = 0; i < predicate->count; i++)
        note_atoms(draft, predicate->operands[i]);
    if (predicate->kind != PREDICATE_AT_MOST)
        return;
    LinearSum sum = predicate->sum;
    draft->work += (uint64_t)WORK_OF_SUMMAND * sum.count;
    if (sum.count == 1) {
        draft->places[sum.summands->cell].wants |=
            sum.summands->factor < 0 ? WANTS_MORE : WANTS_FEWER;
        return;
    }
    int64_t *change = ARENA_NEW(draft->arena, int64_t, 1);
    Mention *mentions = ARENA_NEW(draft->arena, Mention, sum.count);
    for (uint32_t i = 0; i < sum.count; i++) {
        mentions[i] = (Mention){change, .factor = sum.summands[i].factor};
        LL_PREPEND(draft->places[sum.summands[i].cell].mentions, &mentions[i]);
    }
}

bool interest_refresh(Draft *draft)
{
    FOR_EACH_PLACE (draft, place) {
        place->wants = place->watched;
        place->mentions = NULL;
        place->has_twin = false;
    }
    if (!draft->goal)
        return false;
    uint32_t atom_count = count_atoms(draft->goal);
    draft->goal = rewrite(draft->goal, simplify_atom, draft, draft->arena);
    note_atoms(draft, draft->goal);
    return count_atoms(draft->goal) < atom_count;
}

unsigned interest_sway(Draft *draft, const DraftTransition *transition)
{
    unsigned sway = 0;
    bool is_mentioned = false;
    FOR_LINKS_OF_TRANSITION (draft, link, transition) {
        int64_t effect = weights_effect(link->weights);
        if (effect == 0)
            continue;
        if (link->place->wants & WANTS_MORE)
            sway |= effect > 0 ? SWAY_NEARS : SWAY_HARMS;
        if (link->place->wants & WANTS_FEWER)
            sway |= effect < 0 ? SWAY_NEARS : SWAY_HARMS;
        if (link->place->ceilings > 0)
            sway |= effect < 0 ? SWAY_LIFTS : SWAY_HARMS;
        for (Mention *mention = link->place->mentions; mention; mention = mention->next) {
            *mention->change += mention->factor * effect;
            is_mentioned = true;
            draft->work++;
        }
    }
    for (Link *link = transition->node.links; link && is_mentioned; link = link->next_of_transition)
        for (Mention *mention = link->place->mentions; mention && weights_effect(link->weights);
             mention = mention->next) {
            if (*mention->change != 0)
                sway |= *mention->change < 0 ? SWAY_NEARS : SWAY_HARMS;
            *mention->change = 0;
        }
    return sway && draft->keeps & (KEEPS_LIVENESS | KEEPS_LINEAR | KEEPS_BRANCHING)
               ? SWAY_HELPS | SWAY_HARMS
               : sway;
}

void interest_pass_on(DraftPlace *place, DraftPlace *twin)
{
    twin->wants |= place->wants;
    LL_CONCAT(place->mentions, twin->mentions);
    twin->mentions = place->mentions;
    twin->has_twin = true;
    place->twin = twin;
    place->tokens -= twin->tokens;
}

static const Predicate *renumber_atom(const void *data, LinearSum sum, Arena *arena)
{
    const uint32_t *numbers = data;
    Summand *summands = arena_copy(arena, sum.summands, sum.count * sizeof(Summand));
    for (uint32_t i = 0; i < sum.count; i++)
        summands[i].cell = numbers[summands[i].cell];
    sum.summands = summands;
    return predicate_at_most(arena, sum);
}

const Predicate *interest_renumber(const Predicate *goal, const uint32_t *numbers, Arena *arena)
{
    return rewrite(goal, renumber_atom, numbers, arena);
}
