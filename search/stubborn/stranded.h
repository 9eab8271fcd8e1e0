/* Whether the goal stays reachable from every reachable state (AG EF goal), without clocks. A state
 * from which it is not is stranded. */
#pragma once

#include "search/search.h"

/* The path leads to a stranded state or to a fault, and the finding is complete if there is
 * neither. `fires` is NULL, or as in a TerminalVisitor. The goal must not fault. */
Finding search_stranded(const Search *search, bool *fires);
