#include "models/zones/formula.h"

typedef enum {
    FORMULA_DATA,
    FORMULA_BOUND,
    FORMULA_DEADLOCK,
    FORMULA_NO_DEADLOCK,
    FORMULA_AND,
    FORMULA_OR,
} FormulaKind;

struct Formula {
    FormulaKind kind;
    bool may_fault;
    Routine routine;
    Clause bound;
    const Formula *left, *right;
};

const Formula *formula_compile(const Expr *goal, Program *program, Arena *arena)
{
    static const Expr always = {.kind = EXPR_CONSTANT, .range = {1, 1}};
    Formula *formula = ARENA_NEW(arena, Formula, 1);
    formula->may_fault = goal->flags & EXPR_MAY_FAULT;
    if (!(goal->flags & EXPR_SYMBOLIC)) {
        formula->kind = FORMULA_DATA;
        formula->routine = program_add(program, goal);
    } else if (goal->kind == EXPR_CLOCK_BOUND) {
        formula->kind = FORMULA_BOUND;
        formula->bound = clause_compile(&(Constraint){&always, goal}, 1, program, arena);
    } else if (goal->kind == EXPR_DEADLOCK) {
        formula->kind = goal->op == OP_EQUAL ? FORMULA_DEADLOCK : FORMULA_NO_DEADLOCK;
    } else {
        formula->kind = goal->kind == EXPR_AND ? FORMULA_AND : FORMULA_OR;
        formula->left = formula_compile(goal->operands[0], program, arena);
        formula->right = formula_compile(goal->operands[1], program, arena);
    }
    return formula;
}

bool formula_may_hold(const Formula *formula, Machine *machine, const Word *state)
{
    switch (formula->kind) {
    case FORMULA_DATA:
        return machine_read(machine, formula->routine, state) || machine->fault.check;
    case FORMULA_AND:
        return formula_may_hold(formula->left, machine, state) &&
               (formula->left->may_fault || formula_may_hold(formula->right, machine, state));
    case FORMULA_OR:
        return formula_may_hold(formula->left, machine, state) ||
               formula_may_hold(formula->right, machine, state);
    default:
        return true;
    }
}

static void filter_deadlocks(const Scene *scene, Federation *zones)
{
    const Federation *deadlocks = scene->deadlocks(scene->data);
    if (deadlocks->count == 0) {
        zones->count = 0;
        return;
    }
    g_auto(Federation) live = {0};
    federation_copy(&live, zones);
    federation_subtract(&live, deadlocks);
    federation_subtract(zones, &live);
}

static bool filter_bound(const Formula *formula, const Scene *scene, Federation *zones)
{
    Difference difference;
    Conjunction bound = {.items = &difference};
    clause_add(&formula->bound, scene->machine, scene->state, scene->places, &bound);
    federation_constrain(zones, bound.items, bound.count);
    return !bound.has_faulted;
}

/* The right side must see only what the left rejects if it may fault; otherwise the overlap does no
 * harm, and saves splitting zones. */
static bool filter_either(const Formula *formula, const Scene *scene, Federation *zones)
{
    g_auto(Federation) rest = {0};
    federation_copy(&rest, zones);
    bool is_sound = formula_filter(formula->left, scene, zones);
    if (formula->right->may_fault)
        federation_subtract(&rest, zones);
    is_sound = is_sound && formula_filter(formula->right, scene, &rest);
    for (uint32_t i = 0; i < rest.count; i++)
        federation_add(zones, &rest.zones[i]);
    return is_sound;
}

bool formula_filter(const Formula *formula, const Scene *scene, Federation *zones)
{
    if (zones->count == 0)
        return true;
    switch (formula->kind) {
    case FORMULA_DATA:
        if (!machine_read(scene->machine, formula->routine, scene->state))
            zones->count = 0;
        return !scene->machine->fault.check;
    case FORMULA_BOUND:
        return filter_bound(formula, scene, zones);
    case FORMULA_DEADLOCK:
        filter_deadlocks(scene, zones);
        return true;
    case FORMULA_NO_DEADLOCK:
        federation_subtract(zones, scene->deadlocks(scene->data));
        return true;
    case FORMULA_AND:
        return formula_filter(formula->left, scene, zones) &&
               formula_filter(formula->right, scene, zones);
    default:
        if (!formula_may_hold(formula->left, scene->machine, scene->state))
            return formula_filter(formula->right, scene, zones);
        return filter_either(formula, scene, zones);
    }
}
