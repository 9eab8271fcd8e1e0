/* Gives the values of the components for one marking after another. It follows only the places that
 * differ from the last marking. Each thread has its own. */
#pragma once

#include "abstraction/net/decomposition.h"

typedef struct MarkingProjector MarkingProjector;

/* `layout` is that of the markings. */
MarkingProjector *marking_projector_new(const Decomposition *decomposition, const Layout *layout);
void marking_projector_free(MarkingProjector *projector);

/* A state in the decomposition's layout, which lasts until the next call. */
const Word *marking_project(MarkingProjector *projector, const Word *marking);
