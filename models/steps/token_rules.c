#include "models/steps/token_rules.h"

#include "models/net/net.h"
#include "models/steps/masks.h"
#include "models/steps/watches.h"

enum {
    STRIDE = 8, /* so many candidates are noted at once, whether or not there are as many */
    PRICE_OF_MARKING = 25,
    PRICE_OF_CANDIDATE = 2,
};

#define NO_ANCHOR UINT32_MAX

/* A transition among those of its anchor. Its filters read the view. */
typedef struct {
    Word mask, bits; /* one filter that is an equality, or none */
    uint32_t word, transition;
    Span more_filters;
} Candidate;

typedef struct {
    Word rests;   /* all bits of its fields but their tops */
    Word anchors; /* the tops of the places that anchor a transition */
} WordShape;

struct TokenRules {
    const Net *net;
    const Layout *layout;
    WordShape *shapes;
    Candidate *candidates; /* in order of anchor, after those that have none */
    uint32_t *starts;      /* by bit, and one more: where its candidates begin */
    GArray *filters;
    TokenEffects *effects;
};

static uint32_t top_position(Field field)
{
    return field.word * BITS_IN_WORD + (uint32_t)__builtin_ctzll(token_code_of(field).top);
}

/* What is marked at first tends to be a resource or an idle state, and so to stay marked. */
static uint64_t liveliness(const NetPlace *place)
{
    return (uint64_t)(place->initial > 0) << 32 | place->consumers.count;
}

static uint32_t choose_anchor(const TokenRules *rules, const NetTransition *transition)
{
    const NetPlace *places = rules->net->places;
    uint32_t anchor = NO_ANCHOR;
    FOR_EACH_NET_ARC (arc, transition->inputs)
        if (rules->layout->fields[arc->node].mask &&
            (anchor == NO_ANCHOR || liveliness(&places[arc->node]) < liveliness(&places[anchor])))
            anchor = arc->node;
    return anchor;
}

static void add_test(TokenRules *rules, uint32_t first, const NetArc *arc, bool inhibits)
{
    Field field = rules->layout->fields[arc->node];
    if (arc->weight == 1 && field.mask) {
        Word top = token_code_of(field).top;
        filters_add(rules->filters, first, (Filter){top, inhibits ? 0 : top, 0, field.word});
        return;
    }
    field.word += rules->layout->word_count;
    filters_add(rules->filters, first,
                filter_of_comparison(field, inhibits ? OP_LESS : OP_GREATER_EQUAL, arc->weight));
}

static Candidate compile_tests(TokenRules *rules, uint32_t index, uint32_t anchor)
{
    const NetTransition *transition = &rules->net->transitions[index];
    GArray *filters = rules->filters;
    uint32_t first = filters->len;
    FOR_EACH_NET_ARC (arc, transition->inputs)
        if (arc->node != anchor || arc->weight > 1)
            add_test(rules, first, arc, false);
    FOR_EACH_NET_ARC (arc, transition->inhibitors)
        add_test(rules, first, arc, true);
    Filter head = {0};
    for (uint32_t i = filters->len; i-- > first && !head.mask;) {
        Filter filter = g_array_index(filters, Filter, i);
        if (filter.span == 0 && filter.mask) {
            head = filter;
            g_array_remove_index_fast(filters, i);
        }
    }
    return (Candidate){head.mask, head.low, head.word, index, {first, filters->len - first}};
}

/* A counting sort by anchor, where `starts` is one entry ahead until the candidates are placed. */
static void compile_candidates(TokenRules *rules)
{
    const Net *net = rules->net;
    const Field *fields = rules->layout->fields;
    uint32_t bit_count = rules->layout->bit_count;
    g_autofree uint32_t *anchors = g_new(uint32_t, net->transition_count);
    uint32_t *starts = rules->starts = g_new0(uint32_t, (size_t)bit_count + 2);
    for (uint32_t t = 0; t < net->transition_count; t++) {
        uint32_t anchor = anchors[t] = choose_anchor(rules, &net->transitions[t]);
        starts[anchor == NO_ANCHOR ? 1 : top_position(fields[anchor]) + 2]++;
        if (anchor != NO_ANCHOR)
            rules->shapes[fields[anchor].word].anchors |= token_code_of(fields[anchor]).top;
    }
    for (uint32_t bit = 0; bit <= bit_count; bit++)
        starts[bit + 1] += starts[bit];
    rules->candidates = g_new(Candidate, net->transition_count);
    for (uint32_t t = 0; t < net->transition_count; t++) {
        uint32_t *start =
            &starts[anchors[t] == NO_ANCHOR ? 0 : top_position(fields[anchors[t]]) + 1];
        rules->candidates[(*start)++] = compile_tests(rules, t, anchors[t]);
    }
}

TokenRules *token_rules_new(const Net *net, const Layout *layout)
{
    TokenRules *rules = g_new(TokenRules, 1);
    *rules = (TokenRules){net, layout, g_new0(WordShape, layout->word_count),
                          .filters = g_array_new(FALSE, FALSE, sizeof(Filter))};
    g_autofree TokenCode *codes = g_new(TokenCode, net->place_count);
    for (uint32_t p = 0; p < net->place_count; p++) {
        Field field = layout->fields[p];
        codes[p] = token_code_of(field);
        rules->shapes[field.word].rests |= (Word)(field.mask / 2) << field.shift;
    }
    compile_candidates(rules);
    rules->effects = token_effects_new(net, codes, layout->word_count);
    return rules;
}

void token_rules_free(TokenRules *rules)
{
    g_free(rules->shapes);
    g_free(rules->candidates);
    g_free(rules->starts);
    g_array_unref(rules->filters);
    token_effects_free(rules->effects);
    g_free(rules);
}

TokenGame token_game_make(const TokenRules *rules)
{
    return (TokenGame){rules, rules->effects, g_new(Word, 2 * (size_t)rules->layout->word_count),
                       .enabled = g_new(uint32_t, (size_t)rules->net->transition_count + STRIDE)};
}

void token_game_clear(TokenGame *game)
{
    g_free(game->view);
    g_free(game->enabled);
}

static inline uint32_t *note_candidates(uint32_t *noted, uint32_t first, uint32_t end)
{
    uint32_t *at = noted;
    uint32_t next = first;
    do {
        for (uint32_t i = 0; i < STRIDE; i++)
            at[i] = next + i;
        at += STRIDE;
        next += STRIDE;
    } while (next < end);
    return noted + (end - first);
}

/* Fills the view, puts the candidates of the marked anchors in `enabled`, and counts them. */
static uint32_t gather(TokenGame *game, const Word *marking)
{
    const TokenRules *rules = game->rules;
    uint32_t word_count = rules->layout->word_count;
    const uint32_t *starts = rules->starts;
    uint32_t *noted = note_candidates(game->enabled, 0, starts[0]);
    for (uint32_t w = 0; w < word_count; w++, starts += BITS_IN_WORD) {
        WordShape shape = rules->shapes[w];
        Word marked = ((marking[w] & shape.rests) + shape.rests) | marking[w];
        game->view[w] = marked;
        game->view[word_count + w] = marking[w];
        for (marked &= shape.anchors; marked; marked &= marked - 1) {
            const uint32_t *start = starts + __builtin_ctzll(marked);
            noted = note_candidates(noted, start[0], start[1]);
        }
    }
    return (uint32_t)(noted - game->enabled);
}

static inline bool all_pass(const GArray *filters, Span span, const Word *view)
{
    for (uint32_t i = span.first; i < span.first + span.count; i++)
        if (!filter_passes(&g_array_index(filters, Filter, i), view))
            return false;
    return true;
}

/* Keeping a candidate or not takes no branch, for that cannot be predicted. */
void token_game_list(TokenGame *game, const Word *marking)
{
    const TokenRules *rules = game->rules;
    const Candidate *candidates = rules->candidates;
    const Word *view = game->view;
    uint32_t *enabled = game->enabled;
    uint32_t gathered = gather(game, marking);
    uint32_t hopeful = 0;
    for (uint32_t i = 0; i < gathered; i++) {
        const Candidate *candidate = &candidates[enabled[i]];
        enabled[hopeful] = enabled[i];
        hopeful += (view[candidate->word] & candidate->mask) == candidate->bits;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < hopeful; i++) {
        const Candidate *candidate = &candidates[enabled[i]];
        enabled[count] = candidate->transition;
        count += all_pass(rules->filters, candidate->more_filters, view);
    }
    game->count = count;
    game->work += PRICE_OF_MARKING + 2 * (uint64_t)rules->layout->word_count +
                  (uint64_t)PRICE_OF_CANDIDATE * (gathered + hopeful);
}
