/* The labels of a net need no splitting: a transition acts on each component independently. */
#pragma once

#include "abstraction/translation.h"

/* `translation_new` for a network that has a net. */
Translation *net_translation_new(const Network *network, const Expr *goal, const bool *allowed,
                                 uint32_t bound, Budget *budget);
