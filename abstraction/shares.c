#include "abstraction/shares.h"

#include "abstraction/composition.h"
#include "abstraction/outskirts.h"

enum {
    MAX_ROUNDS = 16,
    TOUCH_WORK = 4,
};

/* The round of dealing times ROUND, plus the share that claims. The least one wins. */
typedef uint32_t Claim;

#define NO_CLAIM UINT32_MAX
#define ROUND (UINT32_C(1) << 16)

typedef struct {
    const Translation *translation;
    Claim *on_cells, *on_labels;
    Meter meter;
} Dealing;

static void claim_changes(Dealing *dealing, uint32_t cell)
{
    const GArray *touches = dealing->translation->touches[cell];
    for (uint32_t i = 0; i < touches->len; i++) {
        Touch touch = g_array_index(touches, Touch, i);
        if (touch.relation->changes)
            dealing->on_labels[touch.label] =
                MIN(dealing->on_labels[touch.label], dealing->on_cells[cell]);
    }
}

/* Whether a label that touches the cell has brought it a claim. */
static bool claim_cell(Dealing *dealing, uint32_t cell)
{
    const GArray *touches = dealing->translation->touches[cell];
    Claim least = NO_CLAIM;
    for (uint32_t i = 0; touches && i < touches->len; i++)
        least = MIN(least, dealing->on_labels[g_array_index(touches, Touch, i).label]);
    meter_count(&dealing->meter, touches ? (uint64_t)TOUCH_WORK * touches->len : 1, 0);
    dealing->on_cells[cell] = least == NO_CLAIM ? NO_CLAIM : least + ROUND;
    return least != NO_CLAIM;
}

static Claim *no_claims(uint32_t count)
{
    return memset(g_new(Claim, count), UINT8_MAX, count * sizeof(Claim));
}

/* By label. A cell claims the labels that change it, and through them the cells that they touch. */
static Claim *deal(const Translation *translation, const GArray *cells, Budget *budget)
{
    uint32_t cell_count = translation->network->cell_count;
    g_autofree Claim *on_cells = no_claims(cell_count);
    Dealing dealing = {
        translation, on_cells, no_claims(translation->labels->all->len), {.budget = budget}};
    for (uint32_t i = 0; i < cells->len; i++)
        on_cells[g_array_index(cells, int32_t, i)] = i;
    bool has_grown = true;
    for (uint32_t round = 0; has_grown && round < MAX_ROUNDS; round++) {
        for (uint32_t c = 0; c < cell_count; c++)
            if (on_cells[c] / ROUND == round)
                claim_changes(&dealing, c);
        has_grown = false;
        for (uint32_t c = 0; c < cell_count; c++)
            has_grown |= on_cells[c] == NO_CLAIM && claim_cell(&dealing, c);
    }
    return dealing.on_labels;
}

static Forest *leaves_of_share(const Translation *translation, const Claim *claims, uint32_t share,
                               const AbstractionOptions *options, Budget *budget)
{
    Translation priced = *translation;
    priced.labels = labels_copy(translation->labels);
    for (uint32_t l = 0; l < priced.labels->all->len; l++)
        if (labels_at(priced.labels, l)->kind == LABEL_STEP && claims[l] % ROUND != share)
            labels_at(priced.labels, l)->kind = LABEL_FREE;
    Forest *leaves = forest_new(&priced, options, budget);
    labels_free(priced.labels);
    return leaves;
}

GPtrArray *shares_build(const Translation *translation, const GArray *cells,
                        const AbstractionOptions *options, Budget *budget)
{
    GPtrArray *shares = g_ptr_array_new();
    g_autofree Claim *claims = deal(translation, cells, budget);
    for (uint32_t i = 0; i < cells->len; i++) {
        g_autoptr(Forest) leaves = leaves_of_share(translation, claims, i, options, budget);
        if (!leaves || !forest_summarise_outskirts(leaves))
            break;
        g_autoptr(Forest) forest = forest_copy(leaves, g_array_index(cells, int32_t, i));
        if (!forest_compose(forest))
            break;
        Database *share = database_new(g_steal_pointer(&forest));
        share->is_share = true;
        g_ptr_array_add(shares, share);
    }
    return shares;
}
