/* Leaves out firings of a path on a net. It works on plain markings and never lists a state's
 * steps, so it is many times quicker than elimination, and goes first. */
#pragma once

#include "search/search.h"
#include "search/shorten/effort.h"

/* Shortens a path to the goal in place, with work that is about linear in its length. */
void thin_firings(const Search *search, Path *path, Effort *effort);
