/* Builds the heuristic that a method names, and searches with it. Under `--bound auto` the search
 * starts with small databases, and gets greater ones whenever it has cost about as much as they
 * will. So neither building nor searching can dominate for long, wherever the best bound lies.
 * Greedy search on a net starts with none, and goes by the token gap. */
#pragma once

#include "search/best_first.h"
#include "search/method.h"

typedef struct Guide Guide;

/* `method` outlives it. */
Guide *guide_new(const Method *method);

/* Free it before the budget of its search. */
void guide_free(Guide *guide);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guide, guide_free)

/* Does ahead of the search what all databases share. It is NULL if the budget ran out. */
void guide_lay_groundwork(Guide *guide, const Search *search);
const Groundwork *guide_groundwork(const Guide *guide);

/* Sets the solution's finding, method and initial estimate. A guide serves one search. */
void guide_search(Guide *guide, const Search *search, Order order, Solution *solution);

/* The same for random walks, whose bound does not grow. */
void guide_walk(Guide *guide, const Search *search, Solution *solution);

/* After A* has found a path of a relaxation, goes on with its databases to the original network,
 * which has the same layout and budget. */
void guide_search_original(Guide *guide, const Search *original, Solution *solution);

/* The strongest heuristic so far, or NULL. Any thread may ask, and it lasts as the guide does. */
const Heuristic *guide_heuristic(const Guide *guide);
