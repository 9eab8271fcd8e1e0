/* Reading, writing and taking parts of values. `node` locates errors and faults. */
#pragma once

#include "models/uppaal/lowering.h"

Value value_of_number(const Expr *expr);
Value value_of_place(Lowering *lowering, const Type *type, Storage storage, uint32_t address,
                     const char *name);

/* A place in fresh temps. */
Value value_new_local(Lowering *lowering, const Node *node, const Type *type, const char *name);

/* What stands for a value after an error. */
Value value_none(Lowering *lowering);

/* Fails unless `value` is a number. */
const Expr *value_read(Lowering *lowering, const Node *node, Value value);

/* `expr` as it is stored in a number of `type` called `name`: range-checked, or made 0 or 1. */
const Expr *value_convert(Lowering *lowering, const Node *node, const Type *type, const char *name,
                          const Expr *expr);

/* Stores a number, or copies an array or struct. For a number it gives the value stored. */
const Expr *value_store(Lowering *lowering, const Node *node, Value target, Value source);

/* Sets every number in `target` to its default. */
const Expr *value_reset(Lowering *lowering, const Node *node, Value target);

/* Whether two arrays or structs are equal. */
const Expr *value_compare(Lowering *lowering, const Node *node, Value left, Value right);

/* `index` checked against `indices`, and counted from 0. */
const Expr *value_index_offset(Lowering *lowering, const Node *node, Interval indices,
                               const char *name, const Expr *index);

Value value_element(Lowering *lowering, const Node *node, Value array, const Expr *index);
Value value_field(Lowering *lowering, Value record, const Field *field);

/* Returns code that evaluates `*expr` once, and replaces it by a way to get that result again. */
const Expr *temp_pin(Lowering *lowering, const Node *node, const Expr **expr);

/* The same for the address of a place. */
const Expr *value_pin_address(Lowering *lowering, const Node *node, Value *place);

const Expr *temp_load(Lowering *lowering, uint32_t temp, Interval range);
const Expr *temp_store(Lowering *lowering, uint32_t temp, const Expr *value);

/* `expr` is within the limits. */
bool temps_are_read(const Expr *expr, Interval temps);
