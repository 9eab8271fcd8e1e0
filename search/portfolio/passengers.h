/* A passenger is a later query that an exhaustive search may settle on its way, so that one
 * exploration serves many. */
#pragma once

#include "search/reduce/reduction.h"
#include "search/search.h"

typedef struct {
    const Expr *goal; /* NULL if the query cannot ride along */
    Finding finding;
} Passenger;

typedef struct {
    Passenger *items;
    uint32_t count;
} Passengers;

/* A passenger for a run to `goal`, which may be NULL. */
Passenger passenger_for(const Expr *goal);

/* As `search_exhaustively`. It also decides the findings of some passengers. */
Finding search_with_passengers(const Search *search, Passengers passengers);

/* A formula that reads all that `goal` and the undecided passengers' goals do. */
const Expr *passengers_concern(Passengers passengers, const Expr *goal, ExprPool *pool);

/* Copies of the undecided passengers, to ride on a reduction that keeps their concern. */
Passengers passengers_transfer(Passengers passengers);

/* Frees the copies, and brings back what they have learned. */
void passengers_return(Passengers passengers, Passengers copies, const Reduction *reduction,
                       Budget *budget);
