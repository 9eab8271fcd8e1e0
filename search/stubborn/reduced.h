/* A complete search under stubborn sets, for running beside one without them. */
#pragma once

#include "search/search.h"

/* It gives up, with a finding that is not decisive, where no sets apply, and as soon as they turn
 * out to prune too little. On a net the caller sees to widening. */
Finding search_reduced(const Search *search);
