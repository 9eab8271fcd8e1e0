#include "search/widening.h"

#include "base/haste.h"
#include "models/net/net.h"
#include "models/wrapping.h"
#include "search/symmetry/symmetry.h"
#include "search/walk/tokens/token_walks.h"

enum {
    CAREFUL_ROUNDS = 2,             /* widen only the places that have shown the need */
    NEAR_BITS = UNLESS_HASTY(2, 0), /* so many more are worth the end of all doubt */

    /* The work of the walks that guess how much room is needed. */
    LEAST_SCOUTING = UNLESS_HASTY(50000, 0),
    SCOUTING_FOR_TRANSITION = UNLESS_HASTY(200, 0),
};

/* The tokens at the end of a path, and the most that each place has held on it. */
typedef struct {
    int32_t *last, *peaks;
    bool exceeds_limit;
} Tokens;

static Tokens tokens_on(const Net *net, const Path *path)
{
    size_t size = net->place_count * sizeof(int32_t);
    Tokens tokens = {g_memdup2(path->initial, size), g_memdup2(path->initial, size), false};
    for (uint32_t i = 0; i < path->moves->len && !tokens.exceeds_limit; i++) {
        const NetTransition *transition =
            &net->transitions[g_array_index(path->moves, Move, i).edge];
        FOR_EACH_NET_ARC (arc, transition->effects) {
            int32_t count = tokens.last[arc->node] += arc->weight;
            tokens.peaks[arc->node] = MAX(tokens.peaks[arc->node], count);
            tokens.exceeds_limit |= count > MAX_TOKENS;
        }
    }
    return tokens;
}

static void tokens_clear(Tokens *tokens)
{
    g_free(tokens->last);
    g_free(tokens->peaks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tokens, tokens_clear)

static uint32_t bits_for(uint32_t tokens)
{
    return tokens ? g_bit_storage(tokens) : 0;
}

/* A marking of one word is its own key, so the rest of that word is free for the taking. */
static void use_spare_bits(const Net *net, uint8_t *widths)
{
    uint64_t used = 0;
    for (uint32_t p = 0; p < net->place_count; p++)
        used += widths[p];
    for (uint64_t before = UINT64_MAX; used < BITS_IN_WORD && used != before;) {
        before = used;
        for (uint32_t p = 0; p < net->place_count && used < BITS_IN_WORD; p++)
            if (widths[p] < bits_for((uint32_t)net->places[p].bound)) {
                widths[p]++;
                used++;
            }
    }
}

/* A place that has held several tokens gets a bit to spare, and one that has overflowed `old` twice
 * the bits. After a few rounds all places double each time, so there are never many. */
static Layout *choose_layout(const Network *network, const int32_t *peaks, const Layout *old,
                             uint32_t round)
{
    const Net *net = network->net;
    g_autofree uint8_t *widths = g_new0(uint8_t, network->cell_count);
    uint32_t least = 1U << (MAX(round, CAREFUL_ROUNDS) - CAREFUL_ROUNDS);
    for (uint32_t p = 0; p < net->place_count; p++) {
        int32_t peak = peaks[p];
        FOR_EACH_NET_ARC (arc, net->places[p].effects)
            peak = MAX(peak, arc->weight);
        uint32_t width = MAX(bits_for((uint32_t)peak) + (peak > 1), least);
        if (old) {
            uint32_t room = old->fields[p].mask;
            width = MAX(width, bits_for(room) << ((uint32_t)peak > room));
        }
        uint32_t proved = bits_for((uint32_t)net->places[p].bound);
        widths[p] = (uint8_t)(proved <= width + NEAR_BITS ? proved : width);
    }
    use_spare_bits(net, widths);
    return layout_of_widths(network, widths);
}

static void scout(const Network *network, const Path *path, uint32_t round, int32_t *peaks)
{
    uint64_t work = LEAST_SCOUTING + (uint64_t)SCOUTING_FOR_TRANSITION * network->edge_count;
    token_walks_find_peaks(network, path, work << MIN(2 * round, 4), peaks);
}

/* A net that starts with single tokens and moves single tokens is most often safe. */
static bool may_crowd(const Net *net)
{
    bool is_safe = true;
    bool has_crowds = net->has_weights;
    for (uint32_t p = 0; p < net->place_count; p++) {
        is_safe &= net->places[p].bound <= 1;
        has_crowds |= net->places[p].initial > 1;
    }
    return has_crowds && !is_safe;
}

Layout *widening_first_layout(const Network *network)
{
    if (!network->net)
        return layout_new(network);
    g_autofree int32_t *peaks = g_new(int32_t, network->cell_count);
    network_first_initial(network, peaks);
    if (may_crowd(network->net))
        scout(network, NULL, 0, peaks);
    return choose_layout(network, peaks, NULL, 0);
}

static void widen(Widening *widening, const Tokens *tokens)
{
    Search *search = &widening->search;
    if (symmetry_applies(search->symmetry, search->network, search->goal))
        symmetry_spread_maxima(search->symmetry, tokens->peaks);
    Layout *layout =
        choose_layout(search->network, tokens->peaks, search->layout, widening->rounds + 1);
    widening_clear(widening);
    widening->rounds++;
    search->layout = layout;
    search->rules = rules_new(search->network, layout);
}

void widening_clear(Widening *widening)
{
    if (widening->rounds > 0)
        search_close(&widening->search);
}

bool widening_retry(Widening *widening, Finding *finding)
{
    const Search *search = &widening->search;
    bool has_widened = false;
    if (search->network->net && finding->path) {
        g_auto(Tokens) tokens = tokens_on(search->network->net, finding->path);
        bool overflows = path_overflows(search->network, finding->path);
        bool is_hopeless =
            tokens.exceeds_limit ||
            (!overflows && search->goal && expr_may_wrap(search->goal, tokens.last, tokens.last));
        finding->has_overflowed |= is_hopeless;
        has_widened = overflows && !is_hopeless && !budget_spent(search->budget);
        if (has_widened) {
            scout(search->network, finding->path, widening->rounds + 1, tokens.peaks);
            widen(widening, &tokens);
        }
        if (overflows || is_hopeless)
            g_clear_pointer(&finding->path, path_free);
    }
    finding_absorb(finding, widening->earlier);
    widening->earlier = has_widened ? *finding : (Finding){0};
    if (has_widened)
        *finding = (Finding){0};
    return has_widened;
}

Finding search_widening(const Search *search, Finding (*method)(const Search *search))
{
    g_auto(Widening) widening = widening_make(search);
    Finding finding;
    do
        finding = method(&widening.search);
    while (widening_retry(&widening, &finding));
    return finding;
}

void widening_fit(Widening *widening, const Path *path)
{
    const Net *net = widening->search.network->net;
    if (!net)
        return;
    g_auto(Tokens) tokens = tokens_on(net, path);
    bool fits = true;
    for (uint32_t p = 0; p < net->place_count; p++)
        fits &= (uint32_t)tokens.peaks[p] <= widening->search.layout->fields[p].mask;
    if (!fits)
        widen(widening, &tokens);
}
