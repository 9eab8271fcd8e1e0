/* The second tier: the rules as machine code, made in the background once a run has proved long.
 * It gives exactly what the bytecode gives, so a stepper may change over between any two calls. */
#pragma once

#include "models/steps/stepper.h"

/* What generated code sees of a machine. The generator spells out the same members. */
#define NATIVE_CONTEXT_MEMBERS                                                                     \
    int32_t *temps;                                                                                \
    const Field *fields;                                                                           \
    const int32_t *table;                                                                          \
    Machine *machine;                                                                              \
    void (*set_clock)(Machine *, uint32_t, uint32_t, int32_t);

typedef struct {
    NATIVE_CONTEXT_MEMBERS
} NativeContext;

/* The low half of the result is the value. The high half is 0, or one more than the index of the
 * check that this value failed. */
typedef uint64_t NativeRoutine(Word *state, const NativeContext *context);

/* Writes the successors from `next` on and counts them. -1 leaves the state to the stepper,
 * as it does at every fault. */
typedef int32_t NativeExpansion(const Word *state, Word *next, const NativeContext *context);

typedef struct {
    NativeRoutine **routines;   /* by routine, and NULL where bytecode is as quick; or NULL */
    NativeExpansion *expansion; /* or NULL */
    const int32_t *table;       /* for the context */
    size_t most_successors;     /* that the expansion may write */
} NativeCode;

/* Whether the run lists and fires steps, or expands whole states. */
typedef enum {
    NATIVE_FOR_STEPS,
    NATIVE_FOR_EXPANSION,
} NativeUse;

typedef struct Native Native;

Native *native_new(const Rules *rules);

/* Stops a compiler that is still running. */
void native_free(Native *native);

/* The code, or NULL as long as there is none. Any thread may ask, and never waits. No compiler
 * starts unless it fits in `budget`, which may be NULL. */
const NativeCode *native_poll(Native *native, NativeUse use, const Budget *budget);

/* Whether a compiler is running, or would be started by a later poll. */
bool native_is_pending(const Native *native);

/* Compiles at once, unless polling has begun to; and says whether there is code. */
bool native_compile(Native *native, NativeUse use);
