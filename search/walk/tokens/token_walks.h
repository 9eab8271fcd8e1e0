/* Random walks on a net. They play on plain markings, so a path may not fit the search's layout. */
#pragma once

#include "search/search.h"

/* As `search_walks`, with no guide and no delays. */
Finding search_token_walks(const Search *search);

/* Raises `peaks`, by place, to what some walks see within so much work. They set out from the end
 * of `path`, or from the initial marking if that is NULL. */
void token_walks_find_peaks(const Network *network, const Path *path, uint64_t work,
                            int32_t *peaks);
