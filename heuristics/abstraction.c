/* The error distances in merge-and-shrink abstractions. */
#include "heuristics/gap.h"
#include "heuristics/tabled.h"

enum {
    GROUNDWORK_BOUND = 30,
};

struct Groundwork {
    Translation *translation; /* for GROUNDWORK_BOUND */
};

Groundwork *groundwork_new(const HeuristicRequest *request, const bool *pattern)
{
    Groundwork groundwork = {translation_new(request->network, request->goal, pattern,
                                             GROUNDWORK_BOUND, request->budget)};
    return groundwork.translation ? g_memdup2(&groundwork, sizeof groundwork) : NULL;
}

void groundwork_free(Groundwork *groundwork)
{
    translation_free(groundwork->translation);
    g_free(groundwork);
}

Core *groundwork_core(const Groundwork *groundwork, Budget *budget)
{
    return core_new(groundwork->translation, budget);
}

static Heuristic *build(const Translation *translation, const HeuristicRequest *request,
                        const AbstractionOptions *options)
{
    GPtrArray *databases = collection_build(translation, options, request->budget);
    Heuristic *tabled = tabled_heuristic_new(request, databases, UINT32_MAX);
    return heuristic_with_clocks(heuristic_with_gaps(tabled, request), request, options);
}

Heuristic *abstraction_heuristic_on(const Groundwork *groundwork, const HeuristicRequest *request,
                                    const AbstractionOptions *options)
{
    /* Confines are tried by the dozen, and none is worth a translation of its own. */
    if (groundwork->translation->is_strained && !options->frozen &&
        options_bound(options) > 2 * GROUNDWORK_BOUND)
        return abstraction_heuristic_new(request, options);
    return build(groundwork->translation, request, options);
}

Heuristic *abstraction_heuristic_new(const HeuristicRequest *request,
                                     const AbstractionOptions *options)
{
    g_autoptr(Translation) translation = translation_new(
        request->network, request->goal, options->pattern, options_bound(options), request->budget);
    return translation ? build(translation, request, options) : NULL;
}
