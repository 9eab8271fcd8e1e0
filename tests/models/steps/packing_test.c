#include "models/net/lowering.h"
#include "models/steps/packing.h"
#include "search/blind/blind.h"
#include "tests/support/sample.h"

#include <criterion/criterion.h>

enum {
    RINGS = 3,
    POOL_TOKENS = 2,
};

/* Tokens go round rings of random lengths. Each holds two tokens of one pool between its second
 * place and its last, where they lie on a place of their own. */
static Network *rings_new(GRand *random, uint32_t *lengths)
{
    Net *net = net_new();
    uint32_t pool = net_add_place(net, "pool", 2 * POOL_TOKENS);
    uint32_t lent = net_add_place(net, "lent", 0);
    for (uint32_t ring = 0; ring < RINGS; ring++) {
        uint32_t length = lengths[ring] = (uint32_t)g_rand_int_range(random, 22, 40);
        uint32_t first = net->place_count;
        for (uint32_t i = 0; i < length; i++)
            net_add_place(net, "p", i == 0);
        for (uint32_t i = 0; i < length; i++) {
            uint32_t t = net_add_transition(net, "t", (Position){0});
            net_add_arc(net, ARC_INPUT, first + i, t, 1);
            net_add_arc(net, ARC_OUTPUT, first + (i + 1) % length, t, 1);
            if (i == 0 || i == length - 1) {
                net_add_arc(net, i == 0 ? ARC_INPUT : ARC_OUTPUT, pool, t, 2);
                net_add_arc(net, i == 0 ? ARC_OUTPUT : ARC_INPUT, lent, t, 2);
            }
        }
    }
    net_finish(net);
    return net_network(net);
}

static void check_along_walk(const Search *search, const Packing *packing, GRand *random)
{
    size_t size = search->layout->word_count * sizeof(Word);
    g_autofree int32_t *cells = g_new(int32_t, search->network->cell_count);
    g_autofree Word *marking = g_malloc(size);
    g_autofree Word *unpacked = g_malloc(size + PACKING_PADDING * sizeof(Word));
    g_autofree Word *packed = g_malloc(size);
    network_first_initial(search->network, cells);
    layout_pack(search->layout, cells, marking);
    packing_pack(packing, marking, packed);
    Stepper *stepper = stepper_new(search->rules);
    Successors plain = {0};
    Successors dense = {0};
    for (uint32_t step = 0; step < 300; step++, plain.count = dense.count = 0) {
        packing_unpack(packing, packed, unpacked);
        if (memcmp(marking, unpacked, size) != 0)
            cr_assert_fail("the forms differ after %u steps", step);
        stepper_expand(stepper, marking, &plain);
        stepper_expand_packed(stepper, packing, marking, packed, &dense);
        size_t chosen = (size_t)g_rand_int_range(random, 0, (int32_t)plain.count);
        memcpy(marking, plain.words + chosen * search->layout->word_count, size);
        memcpy(packed, dense.words + chosen * packing->word_count,
               packing->word_count * sizeof(Word));
    }
    g_free(plain.words);
    g_free(dense.words);
    stepper_free(stepper);
}

Test(packing, keeps_every_marking_in_few_bits)
{
    g_autoptr(Budget) budget = budget_new(0, 0);
    for (uint32_t seed = 0; seed < sample_count(6); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        uint32_t lengths[RINGS];
        g_autoptr(Network) network = rings_new(random, lengths);
        g_auto(Search) search = search_open(network, NULL, budget);
        g_autoptr(Packing) packing = packing_new(network, search.layout);
        cr_assert(packing && packing->word_count == 1 && search.layout->word_count > 1);
        check_along_walk(&search, packing, random);

        uint64_t all = 1;
        uint64_t all_busy = 1;
        for (uint32_t ring = 0; ring < RINGS; ring++) {
            all *= lengths[ring];
            all_busy *= lengths[ring] - 1;
        }
        cr_assert_eq(search_census(&search).states, all - all_busy);
    }
}
