#include "heuristics/tabled.h"

#include "abstraction/collection.h"
#include "abstraction/native_lookup.h"
#include "abstraction/net/projector.h"
#include "models/steps/native/errand.h"

#include <dlfcn.h>

enum {
    PATIENCE = 1 << 16, /* estimates, before the compiler starts and between looks at its work */
    PRICE_OF_NET_LOOKUP = 60,
};

typedef struct {
    Heuristic base;
    GPtrArray *databases;
    const Layout *layout;   /* of the states that are looked up */
    const Layout *markings; /* for a net, of the states that are asked about */
    uint32_t cap;
    Budget *budget;
    Errand *errand;
    NativeLookup *const *native; /* by database, once the errand is done */
} Tabled;

typedef struct {
    Estimator base;
    const Tabled *tabled;
    MarkingProjector *projector; /* or NULL */
    GPtrArray *lookups;
    NativeLookup *const *native; /* or NULL */
    uint32_t count;
} TabledEstimator;

static const Decomposition *decomposition_of(const GPtrArray *databases)
{
    return ((const Database *)databases->pdata[0])->forest->decomposition;
}

static Costs costs_of(const Tabled *tabled)
{
    return heuristic_is_admissible(&tabled->base) ? COSTS_PARTITIONED : COSTS_FULL;
}

static bool compile(Errand *errand, void *data)
{
    Tabled *tabled = data;
    g_autoptr(GString) source =
        native_lookups_write(tabled->databases, tabled->layout, costs_of(tabled), tabled->cap);
    void *library = source ? errand_build(errand, source) : NULL;
    tabled->native = library ? dlsym(library, "lookups") : NULL;
    return tabled->native != NULL;
}

static void seek_native_code(TabledEstimator *own)
{
    Errand *errand = own->tabled->errand;
    if (errand_is_done(errand))
        own->native = own->tabled->native;
    else if (errand_claim(errand))
        errand_start(errand, MAX_NATIVE_PARTS, own->tabled->budget);
}

static Estimate estimate(Estimator *estimator, const Word *state)
{
    TabledEstimator *own = (TabledEstimator *)estimator;
    if (++own->count % PATIENCE == 0)
        seek_native_code(own);
    if (own->projector) {
        state = marking_project(own->projector, state);
        estimator->work +=
            own->tabled->markings->word_count +
            own->lookups->len * (PRICE_OF_NET_LOOKUP + own->tabled->layout->word_count);
    }
    Tally tally = {0};
    uint64_t distance = 0;
    uint64_t detail = 0;
    for (uint32_t i = 0; i < own->lookups->len; i++) {
        Estimate part =
            own->native ? own->native[i](state) : lookup_estimate(own->lookups->pdata[i], state);
        if (part.distance == UNREACHABLE)
            return part;
        tally_add(&tally, own->tabled->databases->pdata[i], part.distance);
        distance += part.distance;
        detail += part.detail;
    }
    if (heuristic_is_admissible(&own->tabled->base))
        distance = tally_bound(tally);
    return (Estimate){(uint32_t)MIN(distance, UNREACHABLE - 1), (uint32_t)MIN(detail, UINT32_MAX)};
}

static void free_estimator(Estimator *estimator)
{
    g_ptr_array_unref(((TabledEstimator *)estimator)->lookups);
    g_clear_pointer(&((TabledEstimator *)estimator)->projector, marking_projector_free);
    g_free(estimator);
}

/* Shares come last. */
static bool counts(const Tabled *tabled, const Database *database)
{
    return !database->is_share || heuristic_is_admissible(&tabled->base);
}

static Estimator *start(const Heuristic *heuristic)
{
    const Tabled *tabled = (const Tabled *)heuristic;
    TabledEstimator *estimator = g_new(TabledEstimator, 1);
    *estimator = (TabledEstimator){
        {estimate, free_estimator, 0},
        tabled,
        tabled->markings
            ? marking_projector_new(decomposition_of(tabled->databases), tabled->markings)
            : NULL,
        g_ptr_array_new_with_free_func((GDestroyNotify)lookup_free),
        NULL,
        0};
    for (uint32_t i = 0; i < tabled->databases->len && counts(tabled, tabled->databases->pdata[i]);
         i++)
        g_ptr_array_add(estimator->lookups, lookup_new(tabled->databases->pdata[i], tabled->layout,
                                                       costs_of(tabled), tabled->cap));
    return &estimator->base;
}

static void free_heuristic(Heuristic *heuristic)
{
    Tabled *forms = (Tabled *)heuristic;
    errand_free(forms[COSTS_FULL].errand);
    errand_free(forms[COSTS_PARTITIONED].errand);
    g_ptr_array_unref(forms->databases);
    g_free(forms);
}

Heuristic *tabled_heuristic_new(const HeuristicRequest *request, GPtrArray *databases, uint32_t cap)
{
    if (!databases)
        return NULL;
    const Decomposition *decomposition = decomposition_of(databases);
    Tabled *forms = g_new(Tabled, 2);
    Heuristic base = {&forms[COSTS_PARTITIONED].base, collection_is_final(databases),
                      collection_lower_bound(databases), start, free_heuristic};
    for (Costs costs = COSTS_FULL; costs <= COSTS_PARTITIONED; costs++)
        forms[costs] = (Tabled){base,
                                databases,
                                decomposition ? decomposition->layout : request->layout,
                                decomposition ? request->layout : NULL,
                                cap,
                                request->budget,
                                errand_new(compile, &forms[costs]),
                                NULL};
    return &forms[COSTS_FULL].base;
}
