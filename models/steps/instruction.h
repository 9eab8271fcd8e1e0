/* The inside of a program: instructions for a register machine. Registers from 0 up are the temps,
 * and those below 0 hold the intermediate results of one routine. */
#pragma once

#include "models/steps/program.h"

/* In the comments r is the registers, and the other names are the members of `Instruction`. */
#define PLAIN_OPCODES(X)                                                                           \
    X(CONSTANT)        /* r[result] = right */                                                     \
    X(COPY)            /* r[result] = r[left] */                                                   \
    X(LOAD)            /* r[result] = field */                                                     \
    X(LOAD_CELL)       /* r[result] = cells[r[left] + right], which is within `addresses` */       \
    X(LOAD_TEMP)       /* likewise */                                                              \
    X(LOAD_TABLE)      /* likewise */                                                              \
    X(STORE)           /* field = r[result] */                                                     \
    X(STORE_CELL)      /* cells[r[left] + right] = r[result], within `addresses` */                \
    X(STORE_TEMP)      /* likewise */                                                              \
    X(STORE_CONSTANT)  /* field = right */                                                         \
    X(SET_CLOCK)       /* clock r[result] = clock r[left] + r[right] */                            \
    X(CHECK_RANGE)     /* faults unless r[left] is in `allowed` */                                 \
    X(CHECK_DIVISOR)   /* faults if r[left] is 0 */                                                \
    X(CHECK_ROUND)     /* counts a round of a loop, and faults past `allowed` */                   \
    X(JUMP)            /* goes `result` instructions on */                                         \
    X(RETURN)          /* r[left] */                                                               \
    X(RETURN_CONSTANT) /* right */

/* Where an operator finds its operands. */
typedef enum {
    FORM_REGISTERS, /* r[left] and r[right] */
    FORM_CONSTANT,  /* r[left] and right */
    FORM_FIELD,     /* field and right */
    FORM_COUNT,
} Form;

/* After the plain opcodes come those that put the value of an operator in r[result], and then those
 * that jump if a comparison holds; each operator has one for each form. */
typedef enum {
#define OPCODE_NAME(name) CODE_##name,
    PLAIN_OPCODES(OPCODE_NAME)
#undef OPCODE_NAME
    CODE_FIRST_OPERATION,
    CODE_FIRST_BRANCH = CODE_FIRST_OPERATION + (OP_GREATER_EQUAL + 1) * FORM_COUNT,
} Opcode;

typedef struct {
    uint32_t opcode;
    int32_t result, left, right;
    union {
        Field field;
        Interval addresses;
        struct {
            Interval allowed;
            const Check *check;
        };
    };
} Instruction;

struct Program {
    const Network *network;
    const Layout *layout;
    GArray *code;         /* of Instruction; a routine is the index of its first one */
    GArray *starts;       /* of Routine, in order */
    GHashTable *routines; /* by expression */
    uint32_t scratch_count;
};

/* The index after the last instruction of the routine at this position in `starts`. */
static inline uint32_t program_routine_end(const Program *program, uint32_t position)
{
    return position + 1 < program->starts->len
               ? g_array_index(program->starts, Routine, position + 1)
               : program->code->len;
}

/* What the instruction SET_CLOCK does. */
void machine_set_clock(Machine *machine, uint32_t clock, uint32_t source, int32_t offset);

static inline uint32_t opcode_of_operation(Operator op, Form form)
{
    return CODE_FIRST_OPERATION + op * FORM_COUNT + form;
}

static inline uint32_t opcode_of_branch(Operator op, Form form)
{
    return CODE_FIRST_BRANCH + (op - OP_EQUAL) * FORM_COUNT + form;
}
