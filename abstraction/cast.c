#include "abstraction/cast.h"

enum {
    MAX_LISTED_CHOICES = 64,
    /* A channel with more pairs of sender and receiver than both of these allow is one cast. */
    MAX_PAIRS = 4096,
    MAX_PAIRS_A_MOVE = 8,
    /* Moves are listed under every channel that they may name while the total stays below this. */
    MAX_LISTED_MOVES = 1 << 18,
};

/* Moves in order of process. */
typedef struct {
    GArray *senders, *receivers;
} Users;

typedef struct {
    const Network *network;
    Arena *arena;
    GArray *casts;
    GArray *roles; /* of the cast that is being made */
    Users *users;  /* by channel; edges of vectors count as senders */
} Casting;

static uint32_t process_of(const Casting *casting, Move move)
{
    return casting->network->edges[move.edge].process;
}

static void append_moves(GArray **moves, const Network *network, uint32_t edge)
{
    if (!*moves)
        *moves = g_array_new(FALSE, FALSE, sizeof(Move));
    uint32_t count = edge_choice_count(&network->edges[edge]);
    bool is_listed = count <= MAX_LISTED_CHOICES;
    for (uint32_t choice = 0; choice < (is_listed ? count : 1); choice++)
        g_array_append_val(*moves, ((Move){edge, is_listed ? choice : (uint32_t)ANY_CHOICE}));
}

static void add_role(Casting *casting, const Move *moves, uint32_t count, Duty duty)
{
    Role role = {arena_copy(casting->arena, moves, count * sizeof *moves), count, duty};
    g_array_append_val(casting->roles, role);
}

/* A role for each process among `moves`, but for `absent`. */
static void add_roles(Casting *casting, const GArray *moves, int32_t absent, Duty duty)
{
    for (uint32_t start = 0, end = 0; moves && start < moves->len; start = end) {
        const Move *all = &g_array_index(moves, Move, 0);
        uint32_t process = process_of(casting, all[start]);
        while (end < moves->len && process_of(casting, all[end]) == process)
            end++;
        if ((int32_t)process != absent)
            add_role(casting, all + start, end - start, duty);
    }
}

static void finish_cast(Casting *casting, int32_t channel)
{
    GArray *roles = casting->roles;
    Cast cast = {arena_copy(casting->arena, roles->data, roles->len * sizeof(Role)), roles->len,
                 channel};
    g_array_append_val(casting->casts, cast);
    g_array_set_size(roles, 0);
}

static void cast_loosely(Casting *casting, Users users, bool receivers_first, int32_t channel)
{
    add_roles(casting, receivers_first ? users.receivers : users.senders, NO_PROCESS, DUTY_FREE);
    add_roles(casting, receivers_first ? users.senders : users.receivers, NO_PROCESS, DUTY_FREE);
    finish_cast(casting, channel);
}

static void cast_pairs(Casting *casting, const Move *sender, const GArray *receivers,
                       int32_t channel)
{
    bool receiver_first = casting->network->receiver_first;
    for (uint32_t r = 0; receivers && r < receivers->len; r++) {
        const Move *receiver = &g_array_index(receivers, Move, r);
        if (process_of(casting, *receiver) == process_of(casting, *sender))
            continue;
        add_role(casting, receiver_first ? receiver : sender, 1, DUTY_ALWAYS);
        add_role(casting, receiver_first ? sender : receiver, 1, DUTY_ALWAYS);
        finish_cast(casting, channel);
    }
}

static void cast_channel(Casting *casting, int32_t channel)
{
    const Network *network = casting->network;
    Users users = casting->users[channel];
    if (!users.senders)
        return;
    bool is_broadcast = network->channels[channel].is_broadcast;
    uint64_t senders = users.senders->len;
    uint64_t receivers = users.receivers ? users.receivers->len : 0;
    if (senders * receivers > MAX(MAX_PAIRS, MAX_PAIRS_A_MOVE * (senders + receivers))) {
        cast_loosely(casting, users, network->receiver_first && !is_broadcast, channel);
        return;
    }
    for (uint32_t s = 0; s < senders; s++) {
        const Move *sender = &g_array_index(users.senders, Move, s);
        if (network->edges[sender->edge].sync != SYNC_SEND)
            continue;
        if (!is_broadcast) {
            cast_pairs(casting, sender, users.receivers, channel);
            continue;
        }
        add_role(casting, sender, 1, DUTY_ALWAYS);
        add_roles(casting, users.receivers, (int32_t)process_of(casting, *sender), DUTY_IF_ABLE);
        finish_cast(casting, channel);
    }
}

/* The first of `moves` that belongs to `process` or a later one. */
static uint32_t first_move_of(const Casting *casting, const GArray *moves, uint32_t process)
{
    uint32_t low = 0;
    for (uint32_t high = moves ? moves->len : 0; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (process_of(casting, g_array_index(moves, Move, middle)) < process)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void cast_vector(Casting *casting, const SyncVector *vector)
{
    for (uint32_t i = 0; i < vector->count; i++) {
        Participant participant = vector->participants[i];
        const GArray *moves = casting->users[participant.channel].senders;
        uint32_t start = first_move_of(casting, moves, participant.process);
        uint32_t end = first_move_of(casting, moves, participant.process + 1);
        if (start < end) {
            add_role(casting, &g_array_index(moves, Move, start), end - start,
                     participant.is_weak ? DUTY_IF_ABLE : DUTY_ALWAYS);
        } else if (!participant.is_weak) {
            g_array_set_size(casting->roles, 0);
            return;
        }
    }
    if (casting->roles->len > 0)
        finish_cast(casting, NO_CHANNEL);
}

static bool can_list_by_channel(const Network *network)
{
    uint64_t total = 0;
    for (uint32_t e = 0; e < network->edge_count; e++) {
        const Edge *edge = &network->edges[e];
        uint32_t choices = edge_choice_count(edge);
        if (edge->channel && !expr_is_constant(edge->channel))
            total += interval_size(edge->channel->range) / edge->channel->stride *
                     (choices <= MAX_LISTED_CHOICES ? choices : 1);
    }
    return total <= MAX_LISTED_MOVES;
}

static void users_clear(Users *users)
{
    g_clear_pointer(&users->senders, g_array_unref);
    g_clear_pointer(&users->receivers, g_array_unref);
}

GArray *casts_list(const Network *network, Arena *arena)
{
    g_autoptr(GArray) roles = g_array_new(FALSE, FALSE, sizeof(Role));
    g_autoptr(GArray) alone = g_array_new(FALSE, FALSE, sizeof(Move));
    Casting casting = {network, arena, g_array_new(FALSE, FALSE, sizeof(Cast)), roles,
                       ARENA_NEW(arena, Users, network->channel_count)};
    bool by_channel = can_list_by_channel(network);
    Users everyone = {0};
    for (uint32_t e = 0; e < network->edge_count; e++) {
        const Edge *edge = &network->edges[e];
        bool receives = edge->sync == SYNC_RECEIVE;
        if (edge->sync == SYNC_NONE) {
            append_moves(&alone, network, e);
        } else if (!by_channel && edge->sync != SYNC_EVENT) {
            append_moves(receives ? &everyone.receivers : &everyone.senders, network, e);
        } else {
            const Expr *channel = edge->channel;
            for (int64_t c = channel->range.min; c <= channel->range.max; c += channel->stride)
                append_moves(receives ? &casting.users[c].receivers : &casting.users[c].senders,
                             network, e);
        }
    }
    for (uint32_t i = 0; i < alone->len; i++) {
        add_role(&casting, &g_array_index(alone, Move, i), 1, DUTY_ALWAYS);
        finish_cast(&casting, NO_CHANNEL);
    }
    for (uint32_t v = 0; v < network->vector_count; v++)
        cast_vector(&casting, &network->vectors[v]);
    for (uint32_t c = 0; c < network->channel_count; c++) {
        cast_channel(&casting, (int32_t)c);
        users_clear(&casting.users[c]);
    }
    for (int order = 0; everyone.senders && order <= network->receiver_first; order++)
        cast_loosely(&casting, everyone, order, NO_CHANNEL);
    users_clear(&everyone);
    return casting.casts;
}
