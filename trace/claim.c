#include "trace/claim.h"

#include "trace/marking.h"
#include "trace/wording.h"

enum {
    MAX_TERM_SIZE = 60,       /* in nodes; a larger term would not help anybody */
    MAX_SEARCHED_SIZE = 4096, /* of opaque code, for the variables in it */
};

/* A greater binding is a tighter one. Bitwise operators have none, so they are always enclosed. */
static const struct {
    const char *sign;
    int binding;
} operators[] = {
    [OP_ADD] = {"+", 2},          [OP_SUBTRACT] = {"-", 2},   [OP_MULTIPLY] = {"*", 3},
    [OP_DIVIDE] = {"/", 3},       [OP_REMAINDER] = {"%", 3},  [OP_SHIFT_LEFT] = {"<<", 0},
    [OP_SHIFT_RIGHT] = {">>", 0}, [OP_BIT_AND] = {"&", 0},    [OP_BIT_OR] = {"|", 0},
    [OP_BIT_XOR] = {"^", 0},      [OP_MINIMUM] = {"<?", 0},   [OP_MAXIMUM] = {">?", 0},
    [OP_EQUAL] = {"==", 1},       [OP_NOT_EQUAL] = {"!=", 1}, [OP_LESS] = {"<", 1},
    [OP_LESS_EQUAL] = {"<=", 1},  [OP_GREATER] = {">", 1},    [OP_GREATER_EQUAL] = {">=", 1},
};

enum {
    BINDING_OF_CONDITIONS = 1,
    BINDING_OF_SIDES = 2, /* of a comparison */
    BINDING_OF_ATOMS = 4,
};

typedef struct {
    const Network *network;
    Valuation *valuation;
    Claim *claim;
    bool is_wish;
} Writer;

static void note_cell(Writer *writer, int32_t number)
{
    const Cell *cell = &writer->network->cells[number];
    GString *value = g_string_new(cell_title(writer->network, (uint32_t)number));
    g_string_append(value, cell->kind == CELL_LOCATION ? " is in " : " = ");
    wording_append_cell(value, writer->network, writer->valuation->cells, (uint32_t)number);
    g_ptr_array_add(writer->claim->values, g_string_free(value, FALSE));
}

/* Of a long sum of places, only those with tokens matter. */
static void note_fixed_cells(Writer *writer, const Expr *expr)
{
    if (expr->size > MAX_SEARCHED_SIZE)
        return;
    if (expr->kind == EXPR_LOAD && expr->storage == STORAGE_CELL &&
        expr_is_constant(expr->operands[0]) &&
        (!writer->network->net || writer->valuation->cells[expr->operands[0]->range.min] > 0))
        note_cell(writer, expr->operands[0]->range.min);
    for (unsigned i = 0; i < expr->operand_count; i++)
        note_fixed_cells(writer, expr->operands[i]);
}

static int32_t write_opaque(Writer *writer, const Expr *expr, GString *out)
{
    const char *stand_in = expr->kind == EXPR_LOAD                                   ? "table[...]"
                           : expr->kind == EXPR_SEQUENCE || expr->kind == EXPR_BLOCK ? "f(...)"
                                                                                     : "(...)";
    int32_t value = evaluate(expr, writer->valuation);
    g_string_append(out, stand_in);
    writer->claim->is_opaque = true;
    if (!interval_includes(INTERVAL_BOOLEAN, expr->range))
        g_ptr_array_add(writer->claim->values, g_strdup_printf("%s = %d", stand_in, value));
    note_fixed_cells(writer, expr);
    return value;
}

/* `cell` receives the number of the cell, if the term is nothing but one. */
static int32_t write_term(Writer *writer, const Expr *term, int binding, GString *out,
                          int32_t *cell);

static bool is_equation(const Expr *comparison, int32_t cell)
{
    return cell >= 0 && expr_is_constant(comparison->operands[1]) &&
           (comparison->op == OP_EQUAL || comparison->op == OP_NOT_EQUAL);
}

/* Appends "P.A" and is true if the comparison, whose left side is `cell`, tests for a location. */
static bool write_location(const Network *network, const Expr *comparison, int32_t cell,
                           const char *prefix, GString *out)
{
    if (!is_equation(comparison, cell) || network->cells[cell].kind != CELL_LOCATION)
        return false;
    const Process *process = &network->processes[network->cells[cell].owner];
    uint32_t location = (uint32_t)comparison->operands[1]->range.min;
    if (location < process->location_count)
        g_string_append_printf(out, "%s%s.%s", prefix, process->name,
                               process->locations[location].name);
    return location < process->location_count;
}

static int32_t write_operation(Writer *writer, const Expr *term, int binding, GString *out)
{
    int own = operators[term->op].binding;
    int32_t cell = -1;
    g_autoptr(GString) text = g_string_new(NULL);
    int32_t left = write_term(writer, term->operands[0], own ? own : BINDING_OF_ATOMS, text, &cell);
    g_string_append_printf(text, " %s ", operators[term->op].sign);
    int32_t right =
        write_term(writer, term->operands[1], own ? own + 1 : BINDING_OF_ATOMS, text, NULL);
    if (!write_location(writer->network, term, cell, term->op == OP_EQUAL ? "" : "!", out))
        g_string_append_printf(out, own < binding ? "(%s)" : "%s", text->str);
    return operator_apply(term->op, left, right);
}

/* An operand that is not evaluated might fault, so it is left as dots. */
static int32_t write_operand(Writer *writer, const Expr *operand, bool is_evaluated, GString *out)
{
    if (is_evaluated)
        return write_term(writer, operand, BINDING_OF_CONDITIONS, out, NULL);
    g_string_append(out, "...");
    return 0;
}

static int32_t write_junction(Writer *writer, const Expr *term, GString *out)
{
    bool is_or = term->kind == EXPR_OR;
    bool left = write_operand(writer, term->operands[0], true, g_string_append_c(out, '('));
    g_string_append(out, is_or ? " || " : " && ");
    bool right = write_operand(writer, term->operands[1], left != is_or, out);
    g_string_append_c(out, ')');
    return left == is_or ? left : right;
}

static int32_t write_choice(Writer *writer, const Expr *term, GString *out)
{
    bool holds = write_operand(writer, term->operands[0], true, g_string_append_c(out, '('));
    int32_t then = write_operand(writer, term->operands[1], holds, g_string_append(out, " ? "));
    int32_t otherwise =
        write_operand(writer, term->operands[2], !holds, g_string_append(out, " : "));
    g_string_append_c(out, ')');
    return holds ? then : otherwise;
}

static int32_t write_cell(Writer *writer, const Expr *address, GString *out, int32_t *cell)
{
    int32_t number = evaluate(address, writer->valuation);
    g_string_append(out, cell_title(writer->network, (uint32_t)number));
    note_cell(writer, number);
    note_fixed_cells(writer, address);
    if (cell)
        *cell = number;
    return writer->valuation->cells[number];
}

static int32_t write_term(Writer *writer, const Expr *term, int binding, GString *out,
                          int32_t *cell)
{
    if (term->kind == EXPR_LOAD && term->storage == STORAGE_CELL)
        return write_cell(writer, term->operands[0], out, cell);
    if (!(term->flags & (EXPR_READS_CELL | EXPR_WRITES_TEMP))) {
        int32_t value = evaluate(term, writer->valuation);
        g_string_append_printf(out, "%d", value);
        return value;
    }
    if (term->kind == EXPR_CHECK)
        return write_term(writer, term->operands[0], binding, out, cell);
    if (term->size > MAX_TERM_SIZE)
        return write_opaque(writer, term, out);
    if (term->kind == EXPR_IF)
        return write_choice(writer, term, out);
    if (term->kind == EXPR_AND || term->kind == EXPR_OR)
        return write_junction(writer, term, out);
    return term->kind == EXPR_BINARY ? write_operation(writer, term, binding, out)
                                     : write_opaque(writer, term, out);
}

static bool is_negated(const Writer *writer)
{
    return writer->claim->holds == writer->is_wish;
}

static void write_sides(Writer *writer, const GString *left, Operator op, const GString *right)
{
    g_string_printf(writer->claim->text, "%s %s %s", left->str,
                    operators[is_negated(writer) ? operator_negated(op) : op].sign, right->str);
}

static void write_comparison(Writer *writer, const Expr *atom)
{
    Claim *claim = writer->claim;
    g_autoptr(GString) left = g_string_new(NULL);
    g_autoptr(GString) right = g_string_new(NULL);
    int32_t cell = -1;
    int32_t a = write_term(writer, atom->operands[0], BINDING_OF_SIDES, left, &cell);
    int32_t b = write_term(writer, atom->operands[1], BINDING_OF_SIDES, right, NULL);
    claim->holds = operator_apply(atom->op, a, b);
    claim->is_evident = is_equation(atom, cell) && a == b;
    if (!write_location(writer->network, atom, cell, (a == b) == writer->is_wish ? "not " : "",
                        claim->text))
        write_sides(writer, left, atom->op, right);
}

static void write_clock(Writer *writer, int32_t clock, GString *out)
{
    if (clock == ZERO_CLOCK)
        return;
    const char *name = writer->network->clocks[clock];
    g_string_append_printf(out, "%s%s", out->len ? " - " : "", name);
    GString *value = g_string_append(g_string_new(name), " = ");
    wording_append_time(value, writer->valuation->clocks[clock], writer->valuation->ticks);
    g_ptr_array_add(writer->claim->values, g_string_free(value, FALSE));
}

/* Undoes the negation by which `x > e` became `0 - x < 0 - e`. */
static int64_t write_lower_limit(Writer *writer, const Expr *limit, GString *out)
{
    if (limit->kind == EXPR_BINARY && limit->op == OP_SUBTRACT &&
        expr_is_constant(limit->operands[0]) && limit->operands[0]->range.min == 0)
        return write_term(writer, limit->operands[1], BINDING_OF_SIDES, out, NULL);
    if (limit->flags & EXPR_READS_CELL)
        return -(int64_t)write_term(writer, limit, BINDING_OF_ATOMS, g_string_append_c(out, '-'),
                                    NULL);
    int64_t value = -(int64_t)evaluate(limit, writer->valuation);
    g_string_append_printf(out, "%" G_GINT64_FORMAT, value);
    return value;
}

static void write_clock_bound(Writer *writer, const Expr *atom)
{
    Valuation *valuation = writer->valuation;
    g_autoptr(GString) left = g_string_new(NULL);
    g_autoptr(GString) right = g_string_new(NULL);
    int32_t minuend = evaluate(atom->operands[0], valuation);
    int32_t subtrahend = evaluate(atom->operands[1], valuation);
    write_clock(writer, minuend, left);
    write_clock(writer, subtrahend, left);
    bool is_lower = minuend == ZERO_CLOCK;
    int64_t limit = is_lower ? -write_lower_limit(writer, atom->operands[2], right)
                             : write_term(writer, atom->operands[2], BINDING_OF_SIDES, right, NULL);
    writer->claim->holds = valuation->clocks[minuend] - valuation->clocks[subtrahend] <=
                           limit * valuation->ticks - (atom->op == OP_LESS);
    write_sides(writer, left, is_lower ? operator_mirrored(atom->op) : atom->op, right);
}

static void write_deadlock(Writer *writer, const Expr *atom)
{
    Claim *claim = writer->claim;
    bool is_deadlock = writer->valuation->is_deadlock;
    claim->holds = evaluate(atom, writer->valuation);
    claim->is_evident = true;
    g_string_assign(claim->text, is_deadlock == writer->is_wish ? "not deadlock" : "deadlock");
    g_ptr_array_add(claim->values,
                    g_strdup(is_deadlock ? "no step is possible" : "a step is possible"));
}

static void write_flag(Writer *writer, const Expr *atom)
{
    Claim *claim = writer->claim;
    int32_t cell = -1;
    claim->holds = write_term(writer, atom, BINDING_OF_ATOMS, claim->text, &cell);
    claim->is_evident = cell >= 0;
    if (is_negated(writer))
        g_string_prepend(claim->text, "not ");
}

static Claim *blank_claim(void)
{
    Claim *claim = g_new(Claim, 1);
    *claim = (Claim){.text = g_string_new(NULL), .values = g_ptr_array_new_with_free_func(g_free)};
    return claim;
}

Claim *claim_of_transition(const Net *net, Valuation *valuation, const Expr *test,
                           uint32_t transition, bool is_wish)
{
    Claim *claim = blank_claim();
    const char *title = transition_title(net, transition);
    bool is_enabled = transition_is_enabled(&net->transitions[transition], valuation->cells);
    claim->holds = evaluate(test, valuation);
    claim->is_evident = is_enabled;
    g_string_printf(claim->text, "%sfireable(%s)", is_enabled == is_wish ? "not " : "", title);
    GString *value = g_string_append(g_string_new(title), is_enabled ? " is enabled" : " ");
    if (!is_enabled)
        marking_append_lack(value, net, transition, valuation->cells);
    g_ptr_array_add(claim->values, g_string_free(value, FALSE));
    return claim;
}

Claim *claim_new(const Network *network, Valuation *valuation, const Expr *atom, bool is_wish)
{
    Claim *claim = blank_claim();
    Writer writer = {network, valuation, claim, is_wish};
    if (atom->kind == EXPR_CLOCK_BOUND)
        write_clock_bound(&writer, atom);
    else if (atom->kind == EXPR_DEADLOCK)
        write_deadlock(&writer, atom);
    else if (atom->kind == EXPR_BINARY && operator_compares(atom->op))
        write_comparison(&writer, atom);
    else
        write_flag(&writer, atom);
    return claim;
}

void claim_free(Claim *claim)
{
    g_string_free(claim->text, TRUE);
    g_ptr_array_unref(claim->values);
    g_free(claim);
}
