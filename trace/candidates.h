/* A candidate is a step that the data guards, the rules of synchronisation and committed locations
 * allow. Whether it is possible also depends on clocks, new invariants and priorities. */
#pragma once

#include "trace/scene.h"

#define ANY_PRIORITY INT64_MIN

typedef struct {
    const GArray *moves;   /* of Move, in the order in which they run */
    const GArray *refused; /* of Move: those that stay out, so their clock bounds must fail */
    int64_t priority;
    Fault fault; /* of a guard or channel index */
} Candidate;

/* Returns true to end the visit, and so does the function that called it. It may start another. */
typedef bool CandidateVisitor(void *data, const Candidate *candidate);

/* Visits the candidates whose priority exceeds `floor`. */
bool candidates_visit(const Scene *scene, int64_t floor, CandidateVisitor *visit, void *data);

/* Visits the candidates that consist of exactly these moves. Only vectors can give more than one.
 * If there is none, `refusal` says why. */
bool candidates_match(const Scene *scene, const Move *moves, uint32_t count,
                      CandidateVisitor *visit, void *data, GString *refusal);
