/* The one algorithm that the user has named, under the reductions that were asked for. */
#pragma once

#include "search/method.h"

void search_named(const Search *search, const Method *method, Solution *solution);
