/* Relations between the old and the new value of one cell, each stored once, so that equal ones
 * are the same pointer. Values count from the least of the cell's range. */
#pragma once

#include "models/interval.h"

enum {
    MAX_DOMAIN = 256, /* the most values of a variable that takes part */
};

typedef struct {
    uint32_t from, to;
} Transition;

typedef struct {
    uint32_t id; /* from 0, in order of creation */
    uint32_t count;
    bool changes;             /* some value */
    Transition transitions[]; /* sorted */
} Relation;

typedef struct Relations Relations;

Relations *relations_new(void);
void relations_free(Relations *relations);

/* The transitions are sorted. */
const Relation *relation_of(Relations *relations, const Transition *transitions, uint32_t count);

/* Each of `from` to each of `to`. */
const Relation *relation_between(Relations *relations, Interval from, Interval to);

/* Each of `values` to itself. */
const Relation *relation_keeping(Relations *relations, Interval values);

/* The first transition from `value` or a greater one, or the end. */
const Transition *relation_from(const Relation *relation, uint32_t value);

/* Removes the repeats from a list, and returns its new length. */
uint32_t relations_make_distinct(Relations *relations, const Relation **list, uint32_t count);

const Relation *relation_union(Relations *relations, const Relation *const *parts, uint32_t count);
