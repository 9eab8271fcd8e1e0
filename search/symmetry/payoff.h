/* Whether a symmetry is worth its cost. The order of a group does not tell, for it may exchange
 * only parts that are always in the same state. */
#pragma once

#include "search/search.h"

/* As `symmetry_find`, but NULL also if a sweep would likely be quicker without. */
Symmetry *symmetry_find_worthwhile(const Search *search);
