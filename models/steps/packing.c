#include "models/steps/packing.h"

#include "base/haste.h"
#include "models/net/invariants.h"

#include <string.h>

enum {
    CHUNK_BITS = 8,
    MOST_WORDS = 48,      /* of a marking, for rows are as long */
    MOST_ADDITIONS = 384, /* of words, to unpack one */
    SHORT_WORDS = 2,
    LEAST_GAIN =
        UNLESS_HASTY(3, 1), /* how many times fewer bits are needed, if more words are left */
};

#define NO_PLACE UINT32_MAX

/* Rows are padded to whole pairs of these, and added a pair at a time. */
typedef Word Lanes
    __attribute__((vector_size(PACKING_PADDING / 2 * sizeof(Word)), aligned(sizeof(Word))));

/* Some whole fields, whose bits choose a row. */
typedef struct {
    Field field;
    uint32_t first_row;
} Chunk;

/* Places of which at most one is marked form a chain, in order, from their leader. */
typedef struct {
    const Invariant *flow; /* that implies it, or NULL */
    bool is_grouped;
    uint32_t size; /* of the group that it leads, or 0 */
    uint32_t next;
} Role;

typedef struct {
    Packing *packing;
    const Net *net;
    Role *roles;
    size_t stride; /* of rows */
    Word *vectors; /* by a place's first bit: what a token there adds, implied places included */
} Planner;

static size_t stride_of(const Layout *layout)
{
    return (layout->word_count + PACKING_PADDING - 1) / PACKING_PADDING * PACKING_PADDING;
}

static Field field_of(const Planner *planner, uint32_t place)
{
    return planner->packing->layout->fields[place];
}

static bool is_stored(const Planner *planner, uint32_t place)
{
    return field_of(planner, place).mask && !planner->roles[place].flow;
}

/* An implied place must never overflow, for nothing would notice. */
static void find_implied(Planner *planner)
{
    const Invariants *invariants = planner->net->invariants;
    for (const Invariant *flow = invariants->flows, *end = flow + invariants->flow_count;
         flow != end; flow++) {
        int32_t bound = planner->net->places[flow->place].bound;
        if (arcs_weight(flow->weights, flow->place) == 1 && bound < MAX_TOKENS &&
            (uint32_t)bound <= field_of(planner, flow->place).mask)
            planner->roles[flow->place].flow = flow;
    }
}

static bool may_join(const Planner *planner, const Invariant *semiflow, const NetArc *arc)
{
    return 2 * (int64_t)arc->weight > semiflow->tokens && is_stored(planner, arc->node) &&
           !planner->roles[arc->node].is_grouped;
}

static uint32_t count_members(const Planner *planner, const Invariant *semiflow)
{
    uint32_t count = 0;
    FOR_EACH_NET_ARC (arc, semiflow->weights)
        count += may_join(planner, semiflow, arc);
    return count;
}

static void make_group(Planner *planner, const Invariant *semiflow, uint32_t size)
{
    uint32_t leader = NO_PLACE;
    for (uint32_t i = semiflow->weights.count; i-- > 0;) {
        const NetArc *arc = &semiflow->weights.arcs[i];
        if (!may_join(planner, semiflow, arc))
            continue;
        planner->roles[arc->node] = (Role){.is_grouped = true, .next = leader};
        leader = arc->node;
    }
    planner->roles[leader].size = size;
}

/* Semiflows overlap, and the large groups save most, so those go first. */
static void find_groups(Planner *planner)
{
    const Invariants *invariants = planner->net->invariants;
    for (uint32_t least = 3U << 7; least >= 3; least /= 2) {
        for (uint32_t i = 0; i < invariants->semiflow_count; i++) {
            const Invariant *semiflow = &invariants->semiflows[i];
            uint32_t size = semiflow->weights.count < least ? 0 : count_members(planner, semiflow);
            if (size >= least)
                make_group(planner, semiflow, size);
        }
    }
}

static Field take_field(Packing *packing, uint32_t bits)
{
    uint32_t used = packing->bit_count % BITS_IN_WORD;
    packing->bit_count += bits + (used + bits > BITS_IN_WORD ? BITS_IN_WORD - used : 0);
    uint32_t start = packing->bit_count - bits;
    packing->word_count = start / BITS_IN_WORD + 1;
    return (Field){start / BITS_IN_WORD, start % BITS_IN_WORD, (1U << bits) - 1, 0};
}

static void assign_codes(Planner *planner)
{
    Packing *packing = planner->packing;
    for (uint32_t p = 0; p < planner->net->place_count; p++) {
        const Role *role = &planner->roles[p];
        if (role->size > 0) {
            Field field = take_field(packing, g_bit_storage(role->size));
            Word number = 0;
            for (uint32_t member = p; member != NO_PLACE; member = planner->roles[member].next)
                packing->codes[member] = (TokenCode){field.word, ++number << field.shift, 0};
        } else if (is_stored(planner, p) && !role->is_grouped) {
            packing->codes[p] =
                token_code_of(take_field(packing, g_bit_storage(field_of(planner, p).mask)));
        }
    }
}

static Word *vector_of(const Planner *planner, uint32_t place)
{
    Field field = field_of(planner, place);
    return planner->vectors + (field.word * BITS_IN_WORD + field.shift) * planner->stride;
}

/* Arithmetic is modulo 2^64: partial sums borrow and carry, but the whole is exact. The first row
 * is the marking that packs to 0. */
static void find_vectors(Planner *planner)
{
    Word *origin = (Word *)(void *)g_array_set_size(planner->packing->rows, 1)->data;
    for (uint32_t p = 0; p < planner->net->place_count; p++) {
        TokenCode code = token_code_of(field_of(planner, p));
        const Invariant *flow = planner->roles[p].flow;
        if (is_stored(planner, p))
            vector_of(planner, p)[code.word] += code.unit;
        if (!flow)
            continue;
        origin[code.word] += (Word)flow->tokens * code.unit;
        FOR_EACH_NET_ARC (arc, flow->weights)
            if (is_stored(planner, arc->node))
                vector_of(planner, arc->node)[code.word] -= (Word)arc->weight * code.unit;
    }
}

/* The last chunk, or a new one if that cannot take in the `bits` at which `code` starts. */
static Chunk *chunk_for(Packing *packing, TokenCode code, uint32_t bits)
{
    GArray *chunks = packing->chunks;
    uint32_t shift = (uint32_t)__builtin_ctzll(code.unit);
    Chunk *last = chunks->len ? &g_array_index(chunks, Chunk, chunks->len - 1) : NULL;
    if (last && last->field.word == code.word && shift + bits <= last->field.shift + CHUNK_BITS)
        return last;
    Chunk chunk = {{code.word, shift, 0, 0}, packing->rows->len};
    g_array_set_size(packing->rows, packing->rows->len + 1);
    return &g_array_index(g_array_append_val(chunks, chunk), Chunk, chunks->len - 1);
}

/* Gives a chunk more bits, whose values from 1 on stand for `tokens` on each place of a chain. */
static void add_choice(Planner *planner, TokenCode code, uint32_t first, uint32_t size, Word tokens)
{
    Packing *packing = planner->packing;
    uint32_t bits = g_bit_storage(size);
    Chunk *chunk = chunk_for(packing, code, bits);
    size_t old_count = (size_t)chunk->field.mask + 1;
    chunk->field.mask = (uint32_t)(old_count << bits) - 1;
    g_array_set_size(packing->rows, chunk->first_row + chunk->field.mask + 1);
    const Word *old = (Word *)(void *)packing->rows->data + chunk->first_row * planner->stride;
    Word *row = (Word *)old + old_count * planner->stride;
    for (uint32_t place = first; size-- > 0; place = planner->roles[place].next) {
        const Word *vector = vector_of(planner, place);
        for (size_t i = 0; i < old_count; i++)
            for (size_t w = 0; w < planner->stride; w++)
                *row++ = old[i * planner->stride + w] + tokens * vector[w];
    }
}

static void make_rows(Planner *planner)
{
    g_autofree Word *vectors = g_new0(Word, planner->packing->layout->bit_count * planner->stride);
    planner->vectors = vectors;
    find_vectors(planner);
    for (uint32_t p = 0; p < planner->net->place_count; p++) {
        TokenCode code = planner->packing->codes[p];
        if (planner->roles[p].size > 0)
            add_choice(planner, code, p, planner->roles[p].size, 1);
        for (Word tokens = 1; code.top && tokens <= field_of(planner, p).mask; tokens *= 2)
            add_choice(planner, (TokenCode){code.word, code.unit * tokens, 0}, p, 1, tokens);
    }
    planner->vectors = NULL;
}

static bool pays(const Packing *packing)
{
    const Layout *layout = packing->layout;
    return packing->bit_count / CHUNK_BITS * layout->word_count <= MOST_ADDITIONS &&
           ((packing->word_count <= SHORT_WORDS && packing->word_count < layout->word_count) ||
            packing->bit_count * LEAST_GAIN <= layout->bit_count);
}

Packing *packing_new(const Network *network, const Layout *layout)
{
    const Net *net = network->net;
    if (!net || !net->invariants || layout->word_count < UNLESS_HASTY(2, 1) ||
        layout->word_count > MOST_WORDS)
        return NULL;
    g_autoptr(Packing) packing = g_new(Packing, 1);
    size_t stride = stride_of(layout);
    *packing = (Packing){layout, 1, .codes = g_new0(TokenCode, net->place_count),
                         .chunks = g_array_new(FALSE, FALSE, sizeof(Chunk)),
                         .rows = g_array_new(FALSE, TRUE, (guint)(stride * sizeof(Word)))};
    g_autofree Role *roles = g_new0(Role, net->place_count);
    Planner planner = {packing, net, roles, .stride = stride};
    find_implied(&planner);
    find_groups(&planner);
    assign_codes(&planner);
    if (!pays(packing))
        return NULL;
    make_rows(&planner);
    if (packing->chunks->len > MOST_ADDITIONS)
        return NULL;
    packing->effects = token_effects_new(net, packing->codes, packing->word_count);
    return g_steal_pointer(&packing);
}

void packing_free(Packing *packing)
{
    g_clear_pointer(&packing->effects, token_effects_free);
    g_free(packing->codes);
    g_array_unref(packing->chunks);
    g_array_unref(packing->rows);
    g_free(packing);
}

void packing_pack(const Packing *packing, const Word *marking, Word *packed)
{
    const Layout *layout = packing->layout;
    memset(packed, 0, packing->word_count * sizeof(Word));
    for (uint32_t c = 0; c < layout->cell_count; c++)
        if (layout->fields[c].mask)
            packed[packing->codes[c].word] +=
                field_bits(layout->fields[c], marking) * packing->codes[c].unit;
}

void packing_unpack(const Packing *packing, const Word *packed, Word *marking)
{
    const Chunk *chunks = (const Chunk *)(void *)packing->chunks->data;
    const Lanes *origin = (const Lanes *)(void *)packing->rows->data;
    size_t stride = stride_of(packing->layout) * sizeof(Word) / sizeof(Lanes);
    uint32_t count = packing->chunks->len;
    const Lanes *rows[MOST_ADDITIONS];
    for (uint32_t i = 0; i < count; i++)
        rows[i] = origin + (chunks[i].first_row + field_bits(chunks[i].field, packed)) * stride;
    for (size_t at = 0; at < stride; at += 2) {
        Lanes front = origin[at];
        Lanes back = origin[at + 1];
        for (uint32_t i = 0; i < count; i++) {
            front += rows[i][at];
            back += rows[i][at + 1];
        }
        ((Lanes *)marking)[at] = front;
        ((Lanes *)marking)[at + 1] = back;
    }
}
