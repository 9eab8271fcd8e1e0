#include "trace/replay.h"

#include "models/net/net.h"
#include "models/wrapping.h"
#include "trace/grounds.h"
#include "trace/semantics.h"
#include "trace/wording.h"

typedef struct {
    const Network *network;
    const Trace *trace;
    const ReplayObserver *observer;
    Semantics *semantics;
    ConcreteState *state, *before;
    Replay *replay;
} Player;

G_GNUC_PRINTF(2, 3) static bool fail(Player *player, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    player->replay->failure = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return false;
}

static bool is_initial_value(const Network *network, const int32_t *cells, uint32_t number)
{
    const Cell *cell = &network->cells[number];
    if (cell->kind != CELL_LOCATION)
        return cells[number] == cell->initial;
    const Process *process = &network->processes[cell->owner];
    return (uint32_t)cells[number] < process->location_count &&
           process->locations[cells[number]].is_initial;
}

/* Returns whether replay goes on, which it does not after a fault, expected or not. */
static bool judge(Player *player, Attempt attempt, bool may_fault, const char *place)
{
    if (attempt == ATTEMPT_DONE)
        return true;
    g_autofree char *where =
        place ? g_strdup(place) : g_strdup_printf("at step %u", player->replay->steps + 1);
    if (attempt == ATTEMPT_REFUSED)
        return fail(player, "%s: %s", where, semantics_refusal(player->semantics));
    player->replay->fault = semantics_fault(player->semantics);
    g_autofree char *cause = fault_describe(player->replay->fault);
    return !may_fault && fail(player, "%s: the model faults: %s", where, cause);
}

static bool play_start(Player *player)
{
    const Network *network = player->network;
    const Path *path = player->trace->path;
    for (uint32_t c = 0; c < network->cell_count; c++) {
        if (is_initial_value(network, path->initial, c))
            continue;
        g_autofree int32_t *cells = g_new(int32_t, network->cell_count);
        g_autoptr(GString) start = g_string_new(NULL);
        network_first_initial(network, cells);
        wording_append_cell(start, network, cells, c);
        return fail(player, "at the start: %s does not start like this, but as %s",
                    network->cells[c].name, start->str);
    }
    bool may_fault = path->end == PATH_TO_STATE_FAULT && path_length(path) == 0;
    return judge(player, semantics_admit(player->semantics, player->state), may_fault,
                 "at the start");
}

static bool play_delay(Player *player, const char *place)
{
    int64_t delay = player->trace->delays[player->replay->steps];
    Attempt attempt = semantics_delay(player->semantics, player->state, delay);
    player->replay->last_delay = attempt == ATTEMPT_DONE ? delay : 0;
    return judge(player, attempt, false, place);
}

static bool play_step(Player *player)
{
    const Path *path = player->trace->path;
    uint32_t index = player->replay->steps;
    uint32_t count = 0;
    const Move *moves = path_step(path, index, &count);
    const Net *net = player->network->net;
    if (player->observer && !net)
        concrete_state_assign(player->network, player->before, player->state);
    Attempt attempt = semantics_fire(player->semantics, player->state, moves, count);
    if (attempt != ATTEMPT_REFUSED)
        player->replay->last_delay = 0;
    if (player->observer && attempt != ATTEMPT_REFUSED)
        player->observer->step(player->observer->data, index, player->before,
                               attempt == ATTEMPT_DONE ? player->state : NULL);
    if (player->observer && net && attempt == ATTEMPT_DONE) /* cheaper than a copy */
        transition_fire(&net->transitions[moves->edge], player->before->cells);
    bool may_fault = path->end == PATH_TO_STEP_FAULT && index + 1 == path_length(path);
    return judge(player, attempt, may_fault, NULL);
}

static void miss_goal(Player *player, const Expr *goal)
{
    bool is_deadlock = goal->flags & EXPR_TESTS_DEADLOCK &&
                       semantics_is_deadlock(player->semantics, player->state);
    g_autoptr(GString) lack = g_string_new(NULL);
    grounds_append_of_formula(lack, player->network, player->state, goal, is_deadlock);
    fail(player, "at the end: every step runs, but the query's goal is not reached: it %s",
         lack->str);
}

static void play_end(Player *player, const Expr *goal)
{
    PathEnd end = player->trace->path->end;
    const int32_t *cells = player->state->cells;
    if (goal && player->network->net && expr_may_wrap(goal, cells, cells)) {
        fail(player, "at the end: a sum in the query does not fit in 32 bits");
        return;
    }
    Attempt attempt = goal && end != PATH_TO_STEP_FAULT
                          ? semantics_test(player->semantics, player->state, goal)
                          : ATTEMPT_DONE;
    if (attempt == ATTEMPT_FAULT)
        judge(player, attempt, end == PATH_TO_STATE_FAULT, "at the end");
    else if (end != PATH_TO_GOAL)
        fail(player, "at the end: every step runs, but the fault does not occur");
    else if (attempt == ATTEMPT_REFUSED)
        miss_goal(player, goal);
}

static void play(Player *player, const Expr *goal)
{
    if (!play_start(player))
        return;
    for (; player->replay->steps < path_length(player->trace->path); player->replay->steps++)
        if (!play_delay(player, NULL) || !play_step(player))
            return;
    if (play_delay(player, "at the end"))
        play_end(player, goal);
}

Replay *replay_new(const Network *network, const Trace *trace, const Expr *goal,
                   const ReplayObserver *observer)
{
    const int32_t *cells = trace->path->initial;
    g_autoptr(Semantics) semantics = semantics_new(network);
    g_autoptr(ConcreteState) before = concrete_state_new(network, cells, trace->ticks);
    Replay *replay = g_new0(Replay, 1);
    replay->state = concrete_state_new(network, cells, trace->ticks);
    play(&(Player){network, trace, observer, semantics, replay->state, before, replay}, goal);
    return replay;
}

void replay_free(Replay *replay)
{
    g_free(replay->failure);
    concrete_state_free(replay->state);
    g_free(replay);
}

const Expr *replay_goal(const Network *network, const Query *query)
{
    ExprPool *pool = network->pool;
    if (query->kind != QUERY_SUPREMUM && query->kind != QUERY_INFIMUM)
        return query->goal;
    g_autofree const Expr **terms = g_new(const Expr *, query->term_count);
    for (uint32_t i = 0; i < query->term_count; i++)
        terms[i] = query->terms[i].expr;
    const Expr *all = expr_join(pool, expr_sequence, terms, query->term_count, 1);
    return expr_and(pool, query->goal, expr_sequence(pool, all, expr_constant(pool, 1)));
}
