#include "search/stubborn/formula.h"

#include "models/access.h"
#include "models/net/predicate.h"

enum {
    PRICE_OF_PART = 6,
    PRICE_OF_SUMMAND = 2,
    COST_OF_REPEATING = 1 << 30,

    /* Many sums over the same busy cells would take quadratic time to balance. */
    MOST_BALANCED_SHIFTS = 1 << 20,
};

#define MAY_HOLD UINT64_MAX /* the cost of an up-set that there is not */

struct Formula {
    PredicateKind kind;
    Formula **parts;
    uint32_t part_count;
    uint32_t blamed; /* the part of a conjunction whose up-set is chosen */
    Mark is_used;    /* an atom that an up-set has held in the probe's state */
    LinearSum sum;
    Premise premise; /* a sum has only the cures; a clock bound has nothing */

    /* Of a balanced sum, instead of the cures: the edges that lower it in all, and that raise it.
     */
    List lowerers, raisers;
};

typedef struct {
    const Dependence *dependence;
    Arena *arena;
    int64_t *balances; /* by edge; all 0 between sums */
    int64_t effort_left;
} Analysis;

/* Whether it has several cells, all of them counters, and the effort allows. */
static bool may_balance(Analysis *analysis, LinearSum sum)
{
    const Footprints *prints = &analysis->dependence->footprints;
    int64_t effort = 0;
    for (uint32_t i = 0; i < sum.count; i++) {
        if (!prints->is_counter[sum.summands[i].cell])
            return false;
        effort += prints->cell_shifts[sum.summands[i].cell].count;
    }
    if (sum.count < 2 || effort > analysis->effort_left)
        return false;
    analysis->effort_left -= effort;
    return true;
}

/* An edge that only moves tokens within a sum does nothing to it. */
static void balance(Analysis *analysis, Formula *formula)
{
    const Footprints *prints = &analysis->dependence->footprints;
    g_autoptr(GArray) touched = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) by_sign = lists_draft();
    for (uint32_t i = 0; i < formula->sum.count; i++)
        FOR_EACH_ITEM (index, prints->cell_shifts[formula->sum.summands[i].cell]) {
            Shift shift = prints->shifts[index];
            analysis->balances[shift.edge] += shift.amount * formula->sum.summands[i].factor;
            g_array_append_val(touched, shift.edge);
        }
    for (uint32_t i = 0; i < touched->len; i++) {
        uint32_t edge = g_array_index(touched, uint32_t, i);
        if (analysis->balances[edge] != 0)
            lists_add(by_sign, analysis->balances[edge] > 0, edge);
        analysis->balances[edge] = 0;
    }
    const List *lists = lists_finish(by_sign, 2, analysis->arena);
    formula->lowerers = lists[0];
    formula->raisers = lists[1];
}

static void analyse_sum(Analysis *analysis, Formula *formula, LinearSum sum)
{
    formula->sum = sum;
    if (may_balance(analysis, sum)) {
        balance(analysis, formula);
        return;
    }
    Trend *cures = ARENA_NEW(analysis->arena, Trend, sum.count);
    for (uint32_t i = 0; i < sum.count; i++)
        cures[i] = trend_of(analysis->dependence->network, sum.summands[i].cell,
                            sum.summands[i].factor > 0);
    formula->premise.cures = (List){cures, sum.count};
}

static Formula *node_new(const Analysis *analysis, PredicateKind kind, uint32_t part_count)
{
    Formula *formula = ARENA_NEW(analysis->arena, Formula, 1);
    *formula = (Formula){kind, ARENA_NEW(analysis->arena, Formula *, part_count),
                         .part_count = part_count};
    return formula;
}

static Formula *of_predicate(Analysis *analysis, const Predicate *predicate)
{
    Formula *formula = node_new(analysis, predicate->kind, predicate->count);
    for (uint32_t i = 0; i < predicate->count; i++)
        formula->parts[i] = of_predicate(analysis, predicate->operands[i]);
    if (predicate->kind == PREDICATE_AT_MOST)
        analyse_sum(analysis, formula, predicate->sum);
    if (predicate->kind == PREDICATE_OTHER && !(predicate->expr->flags & EXPR_SYMBOLIC))
        formula->premise =
            premise_of(analysis->dependence->network, predicate->expr, analysis->arena);
    return formula;
}

/* Temps may carry a value from one part of the data to the next. */
static Formula *of_expr(Analysis *analysis, const Expr *expr)
{
    if (!(expr->flags & EXPR_READS_TEMP))
        return of_predicate(analysis,
                            predicate_read(analysis->arena, analysis->dependence->network, expr));
    if (!(expr->flags & EXPR_SYMBOLIC) || (expr->kind != EXPR_AND && expr->kind != EXPR_OR))
        return of_predicate(analysis, &(Predicate){PREDICATE_OTHER, .expr = expr});
    Formula *formula =
        node_new(analysis, expr->kind == EXPR_AND ? PREDICATE_ALL : PREDICATE_ANY, 2);
    for (uint32_t i = 0; i < 2; i++)
        formula->parts[i] = of_expr(analysis, expr->operands[i]);
    return formula;
}

Formula *formula_new(const Dependence *dependence, const Expr *expr, Arena *arena)
{
    g_autofree int64_t *balances = g_new0(int64_t, dependence->network->edge_count);
    return of_expr(&(Analysis){dependence, arena, balances, MOST_BALANCED_SHIFTS}, expr);
}

static bool is_positive(Probe *probe, LinearSum sum)
{
    int64_t value = sum.constant;
    for (uint32_t i = 0; i < sum.count; i++)
        value += (int64_t)sum.summands[i].factor * probe->valuation.cells[sum.summands[i].cell];
    probe->work += (uint64_t)PRICE_OF_SUMMAND * sum.count;
    return value > 0;
}

static uint64_t cost_of_atom(const Formula *atom, Probe *probe)
{
    uint64_t cost = atom->is_used == probe->stamp ? COST_OF_REPEATING : 0;
    FOR_EACH_ITEM (cure, atom->premise.cures)
        cost += probe->costs[cure];
    FOR_EACH_ITEM (edge, atom->lowerers)
        cost += 1 + (probe->step_counts[edge] > 0 ? COST_OF_LISTED_EDGE : 0);
    probe->work += atom->premise.cures.count + atom->lowerers.count;
    return cost;
}

static uint64_t choose(Formula *formula, Probe *probe);

static uint64_t choose_conjunct(Formula *formula, Probe *probe)
{
    uint64_t least = MAY_HOLD;
    for (uint32_t i = 0; i < formula->part_count && least > 0; i++) {
        uint64_t cost = choose(formula->parts[i], probe);
        if (cost < least) {
            least = cost;
            formula->blamed = i;
        }
    }
    return least;
}

static uint64_t choose_in_disjuncts(Formula *formula, Probe *probe)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < formula->part_count; i++) {
        uint64_t cost = choose(formula->parts[i], probe);
        if (cost == MAY_HOLD)
            return MAY_HOLD;
        total += cost;
    }
    return total;
}

static uint64_t choose(Formula *formula, Probe *probe)
{
    probe->work += PRICE_OF_PART;
    if (formula->kind == PREDICATE_ALL)
        return choose_conjunct(formula, probe);
    if (formula->kind == PREDICATE_ANY)
        return choose_in_disjuncts(formula, probe);
    if (formula->kind == PREDICATE_DEADLOCK)
        return COST_OF_LISTED_EDGE;
    bool is_false = formula->kind == PREDICATE_AT_MOST
                        ? is_positive(probe, formula->sum)
                        : formula->premise.expr && probe_refutes(probe, &formula->premise);
    return is_false ? cost_of_atom(formula, probe) : MAY_HOLD;
}

static bool blames_deadlock(const Formula *formula)
{
    if (formula->kind == PREDICATE_ALL)
        return blames_deadlock(formula->parts[formula->blamed]);
    for (uint32_t i = 0; i < formula->part_count; i++)
        if (blames_deadlock(formula->parts[i]))
            return true;
    return formula->kind == PREDICATE_DEADLOCK;
}

bool formula_choose_up_set(Formula *formula, Probe *probe, bool *needs_key)
{
    if (choose(formula, probe) == MAY_HOLD)
        return false;
    *needs_key |= probe->dependence->goal->flags & EXPR_TESTS_DEADLOCK && blames_deadlock(formula);
    return true;
}

bool formula_add_up_set(Formula *formula, Closure *closure, const Probe *probe)
{
    if (formula->kind == PREDICATE_ALL)
        return formula_add_up_set(formula->parts[formula->blamed], closure, probe);
    bool is_new = formula->kind != PREDICATE_ANY && formula->is_used != probe->stamp;
    formula->is_used = probe->stamp;
    for (uint32_t i = 0; i < formula->part_count; i++)
        is_new |= formula_add_up_set(formula->parts[i], closure, probe);
    FOR_EACH_ITEM (cure, formula->premise.cures)
        closure_add_causers(closure, cure);
    closure_add_edges(closure, formula->lowerers);
    return is_new;
}

static void mark_items(List list, bool *marks)
{
    FOR_EACH_ITEM (item, list)
        marks[item] = true;
}

typedef struct {
    const Dependence *dependence;
    bool is_harm; /* only changes to false count */
    bool sees_all;
    bool *edges, *trends;
    bool *is_read_as_number; /* by cell */
    GHashTable *locations;   /* those that are asked about */
} Watch;

static void watch_parts(Watch *watch, const Formula *formula)
{
    const Network *network = watch->dependence->network;
    for (uint32_t i = 0; i < formula->part_count; i++)
        watch_parts(watch, formula->parts[i]);
    FOR_EACH_ITEM (cure, formula->premise.cures) {
        watch->trends[trend_reversed(network, cure)] = true;
        watch->trends[cure] |= !watch->is_harm;
    }
    mark_items(formula->raisers, watch->edges);
    if (!watch->is_harm)
        mark_items(formula->lowerers, watch->edges);
    watch->sees_all |= formula->kind == PREDICATE_NO_DEADLOCK ||
                       (formula->kind == PREDICATE_DEADLOCK && !watch->is_harm);
}

/* Most formulas only ask whether a process is in some location. */
static void watch_locations(Watch *watch, const Expr *expr)
{
    const Network *network = watch->dependence->network;
    int32_t cell = expr_compared_cell(expr);
    int32_t process = cell == NO_CELL ? NO_PROCESS : cell_process(network, (uint32_t)cell);
    if (process != NO_PROCESS && (expr->op == OP_EQUAL || expr->op == OP_NOT_EQUAL)) {
        int32_t location = expr->operands[1]->range.min;
        if (location >= 0 && (uint32_t)location < network->processes[process].location_count)
            g_hash_table_add(watch->locations, &network->processes[process].locations[location]);
        return;
    }
    if (expr->kind == EXPR_LOAD && expr->storage == STORAGE_CELL)
        FOR_EACH_NUMBER (read, expr->operands[0])
            watch->is_read_as_number[read] = true;
    for (unsigned i = 0; i < expr->operand_count; i++)
        watch_locations(watch, expr->operands[i]);
}

static bool is_seen(const Watch *watch, uint32_t number)
{
    const Network *network = watch->dependence->network;
    const Edge *edge = &network->edges[number];
    FOR_EACH_ITEM (trend, watch->dependence->footprints.causes[number])
        if (watch->trends[trend] && watch->is_read_as_number[trend_cell(trend)])
            return true;
    return edge->source != edge->target &&
           (g_hash_table_contains(watch->locations, edge_source(network, edge)) ||
            g_hash_table_contains(watch->locations, edge_target(network, edge)));
}

bool *formula_visible_edges(const Dependence *dependence, const Expr *expr, bool is_harm,
                            Arena *arena)
{
    const Network *network = dependence->network;
    g_autofree bool *trends = g_new0(bool, trend_count(network));
    g_autofree bool *is_read_as_number = g_new0(bool, network->cell_count);
    g_autoptr(GHashTable) locations = g_hash_table_new(NULL, NULL);
    Watch watch = {
        dependence, is_harm,           false,    ARENA_NEW(arena, bool, network->edge_count),
        trends,     is_read_as_number, locations};
    watch_parts(&watch, formula_new(dependence, expr, arena));
    watch_locations(&watch, expr);
    for (uint32_t e = 0; e < network->edge_count; e++)
        watch.edges[e] |= watch.sees_all || is_seen(&watch, e);
    return watch.edges;
}
