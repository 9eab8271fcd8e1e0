#include "models/steps/native/translation.h"

#include "models/steps/instruction.h"
#include "models/steps/native/native.h"

#include <inttypes.h>

#define WRITE(source, ...) g_string_append_printf(source, __VA_ARGS__)
#define QUOTED(...) #__VA_ARGS__
#define EXPANDED_AND_QUOTED(...) QUOTED(__VA_ARGS__)

/* Reading no header saves the compiler more time than a small model takes it. */
static const char prelude[] =
    "typedef int int32_t;\n"
    "typedef unsigned uint32_t;\n"
    "typedef unsigned long long uint64_t, Word;\n"
    "typedef struct Machine Machine;\n"
    "typedef struct { uint32_t word, shift, mask; int32_t base; } Field;\n"
    "typedef struct { " EXPANDED_AND_QUOTED(
        NATIVE_CONTEXT_MEMBERS) " } Context;\n"
                                "#define GET(word, shift, mask, base) "
                                "(int32_t)(((uint32_t)(s[word] >> (shift)) & (mask)) + (base))\n"
                                "#define SET(word, shift, mask, base) s[word] = (s[word] & "
                                "~((Word)(mask) << (shift))) | (Word)((uint32_t)a - (base)) << "
                                "(shift)\n"
                                "#define FAIL(check, value) return (uint64_t)(check + 1) << 32 | "
                                "(uint32_t)(value)\n";

static const char *const definitions[] = {
#define DEFINITION(name, definition) #definition,
    OPERATORS(DEFINITION)
#undef DEFINITION
};

typedef struct {
    char text[32];
} Name;

static Name name_register(int32_t number)
{
    Name name;
    if (number < 0)
        g_snprintf(name.text, sizeof name.text, "v%d", -number);
    else
        g_snprintf(name.text, sizeof name.text, "c->temps[%d]", number);
    return name;
}

#define REGISTER(number) (name_register(number).text)

static void write_field(GString *source, const char *access, Field field)
{
    WRITE(source, "%s(%u, %u, %uU, %uU)", access, field.word, field.shift, field.mask,
          (uint32_t)field.base);
}

void translate_field(GString *source, Field field)
{
    write_field(source, "GET", field);
}

/* Whether the fields are alike and follow one another in one word, as those of most arrays do. */
static bool is_regular(const Field *fields, Interval addresses)
{
    Field first = fields[addresses.min];
    uint32_t width = g_bit_storage(first.mask);
    for (uint32_t i = 1; i < interval_size(addresses); i++) {
        Field field = fields[(uint32_t)addresses.min + i];
        if (field.word != first.word || field.shift != first.shift + i * width ||
            field.mask != first.mask || field.base != first.base)
            return false;
    }
    return true;
}

/* The address is in `b`. */
static void write_cell(GString *source, const char *access, const Field *fields, Interval addresses)
{
    Field first = fields[addresses.min];
    if (is_regular(fields, addresses))
        WRITE(source, "%s(%u, %u + (b - %d) * %u, %uU, %uU)", access, first.word, first.shift,
              addresses.min, g_bit_storage(first.mask), first.mask, (uint32_t)first.base);
    else if (first.word == fields[addresses.max].word)
        WRITE(source, "%s(%u, c->fields[b].shift, c->fields[b].mask, c->fields[b].base)", access,
              first.word);
    else
        WRITE(source,
              "%s(c->fields[b].word, c->fields[b].shift, c->fields[b].mask, c->fields[b].base)",
              access);
}

static void write_indexed(GString *source, const Field *fields, const Instruction *at)
{
    WRITE(source, "b = (uint32_t)%s + %uU; ", REGISTER(at->left), (uint32_t)at->right);
    Name value = name_register(at->result);
    switch (at->opcode) {
    case CODE_LOAD_CELL:
        WRITE(source, "%s = ", value.text);
        write_cell(source, "GET", fields, at->addresses);
        break;
    case CODE_STORE_CELL:
        WRITE(source, "a = %s; ", value.text);
        write_cell(source, "SET", fields, at->addresses);
        break;
    case CODE_STORE_TEMP:
        WRITE(source, "c->temps[b] = %s", value.text);
        break;
    default:
        WRITE(source, "%s = c->%s[b]", value.text,
              at->opcode == CODE_LOAD_TEMP ? "temps" : "table");
    }
}

static void write_operator(GString *source, const Instruction *at, uint32_t index)
{
    bool is_branch = at->opcode >= CODE_FIRST_BRANCH;
    uint32_t offset = at->opcode - (is_branch ? CODE_FIRST_BRANCH : CODE_FIRST_OPERATION);
    const char *definition = definitions[offset / FORM_COUNT + (is_branch ? OP_EQUAL : 0)];
    Form form = offset % FORM_COUNT;
    WRITE(source, "a = ");
    if (form == FORM_FIELD)
        translate_field(source, at->field);
    else
        WRITE(source, "%s", REGISTER(at->left));
    if (form == FORM_REGISTERS)
        WRITE(source, "; b = %s; ", REGISTER(at->right));
    else
        WRITE(source, "; b = %d; ", at->right);
    if (is_branch)
        WRITE(source, "if (%s) goto i%u", definition, index + (uint32_t)at->result);
    else
        WRITE(source, "%s = %s", REGISTER(at->result), definition);
}

static void write_instruction(GString *source, const Program *program, uint32_t index)
{
    const Instruction *at = &g_array_index(program->code, Instruction, index);
    switch (at->opcode) {
    case CODE_CONSTANT:
        WRITE(source, "%s = %d", REGISTER(at->result), at->right);
        break;
    case CODE_COPY:
        WRITE(source, "%s = %s", REGISTER(at->result), REGISTER(at->left));
        break;
    case CODE_LOAD:
        WRITE(source, "%s = ", REGISTER(at->result));
        translate_field(source, at->field);
        break;
    case CODE_LOAD_CELL:
    case CODE_LOAD_TEMP:
    case CODE_LOAD_TABLE:
    case CODE_STORE_CELL:
    case CODE_STORE_TEMP:
        write_indexed(source, program->layout->fields, at);
        break;
    case CODE_STORE:
        WRITE(source, "a = %s; ", REGISTER(at->result));
        write_field(source, "SET", at->field);
        break;
    case CODE_STORE_CONSTANT:
        WRITE(source, "a = %d; ", at->right);
        write_field(source, "SET", at->field);
        break;
    case CODE_SET_CLOCK:
        WRITE(source, "c->set_clock(c->machine, %s, %s, %s)", REGISTER(at->result),
              REGISTER(at->left), REGISTER(at->right));
        break;
    case CODE_CHECK_RANGE:
        WRITE(source, "a = %s; if (a < %d || a > %d) FAIL(%u, a)", REGISTER(at->left),
              at->allowed.min, at->allowed.max, index);
        break;
    case CODE_CHECK_DIVISOR:
        WRITE(source, "if (!%s) FAIL(%u, 0)", REGISTER(at->left), index);
        break;
    case CODE_CHECK_ROUND:
        WRITE(source, "if (++rounds > %d) FAIL(%u, rounds)", at->allowed.max, index);
        break;
    case CODE_JUMP:
        WRITE(source, "goto i%u", index + (uint32_t)at->result);
        break;
    case CODE_RETURN:
        WRITE(source, "return (uint32_t)%s", REGISTER(at->left));
        break;
    case CODE_RETURN_CONSTANT:
        WRITE(source, "return %uU", (uint32_t)at->right);
        break;
    default:
        write_operator(source, at, index);
    }
}

static bool jumps(const Instruction *instruction)
{
    return instruction->opcode == CODE_JUMP || instruction->opcode >= CODE_FIRST_BRANCH;
}

static void write_routine(GString *source, const Program *program, Routine first, uint32_t end)
{
    g_autofree bool *is_target = g_new0(bool, end - first);
    int32_t lowest = 0;
    for (uint32_t i = first; i < end; i++) {
        const Instruction *at = &g_array_index(program->code, Instruction, i);
        if (jumps(at))
            is_target[i - first + (uint32_t)at->result] = true;
        else
            lowest = MIN(lowest, at->result);
    }
    WRITE(source,
          "static inline uint64_t r%u(Word *s, const Context *c) {\nint32_t a, b, rounds = 0",
          first);
    for (int32_t number = lowest; number < 0; number++)
        WRITE(source, ", %s", REGISTER(number));
    WRITE(source, ";\n");
    for (uint32_t i = first; i < end; i++) {
        if (is_target[i - first])
            WRITE(source, "i%u: ", i);
        write_instruction(source, program, i);
        WRITE(source, ";\n");
    }
    WRITE(source, "}\n");
}

void translate_program(GString *source, const Program *program)
{
    g_string_append(source, prelude);
    for (uint32_t i = 0; i < program->starts->len; i++)
        write_routine(source, program, g_array_index(program->starts, Routine, i),
                      program_routine_end(program, i));
}
