#include "abstraction/net/projector.h"

#include "models/steps/words.h"

struct MarkingProjector {
    const Decomposition *decomposition;
    const Layout *layout;
    Word *last;     /* the marking that the rest describes */
    uint32_t *sums; /* by component */
    Word *values;
};

/* It starts at the empty marking. */
MarkingProjector *marking_projector_new(const Decomposition *decomposition, const Layout *layout)
{
    MarkingProjector projector = {decomposition, layout, g_new0(Word, layout->word_count),
                                  g_new0(uint32_t, decomposition->network->cell_count),
                                  g_new0(Word, decomposition->layout->word_count)};
    return g_memdup2(&projector, sizeof projector);
}

void marking_projector_free(MarkingProjector *projector)
{
    g_free(projector->last);
    g_free(projector->sums);
    g_free(projector->values);
    g_free(projector);
}

const Word *marking_project(MarkingProjector *projector, const Word *marking)
{
    const Decomposition *decomposition = projector->decomposition;
    Differences differences = layout_differences(projector->layout, projector->last, marking);
    for (uint32_t place = 0; differences_next(&differences, &place);) {
        Membership membership = decomposition->memberships[place];
        if (membership.component == NO_COMPONENT)
            continue;
        Field field = projector->layout->fields[place];
        uint32_t component = (uint32_t)membership.component;
        uint32_t sum = projector->sums[component] +=
            membership.stride * (field_bits(field, marking) - field_bits(field, projector->last));
        field_set(decomposition->layout->fields[component], projector->values,
                  (int32_t)MIN(sum, component_value_count(decomposition, component) - 1));
    }
    state_copy(projector->last, marking, projector->layout->word_count);
    return projector->values;
}
