#include "models/dve/channel.h"

#include "models/dve/conflict.h"
#include "models/dve/parse.h"
#include "models/syntax/names.h"
#include "models/syntax/parts.h"

enum {
    MAX_CAPACITY = INT16_MAX,
};

static void channel_free(void *channel)
{
    dve_conflicts_free(((DveChannel *)channel)->conflicts);
    g_free(channel);
}

GHashTable *dve_channels_new(void)
{
    return names_new(channel_free);
}

static void set_width(Arena *arena, DveChannel *channel, uint32_t width)
{
    channel->width = width;
    channel->carried = ARENA_NEW(arena, Interval, width + 1);
    for (uint32_t i = 0; i < width; i++)
        channel->carried[i] = INTERVAL_EMPTY;
}

static void set_types(Arena *arena, DveChannel *channel, const Phrase *types)
{
    set_width(arena, channel, phrases_length(types));
    Interval *range = channel->types = ARENA_NEW(arena, Interval, channel->width);
    for (const Phrase *type = phrases_first(types); type; type = type->next)
        *range++ = dve_type_range(type);
}

static void add_buffer(Elaborator *elaborator, DveChannel *channel, int32_t capacity,
                       Position position)
{
    g_autofree char *length_name = g_strconcat(channel->name, ".length", NULL);
    Binding length = {BINDING_VARIABLE, length_name, .range = {0, capacity}, .length = 1};
    channel->length = parts_add_binding(elaborator, length, NO_PROCESS, position);
    channel->slots = ARENA_NEW(elaborator->network->pool->arena, const Binding *, channel->width);
    for (uint32_t i = 0; i < channel->width; i++) {
        g_autofree char *name = channel->width > 1 ? g_strdup_printf("%s.%u", channel->name, i)
                                                   : g_strdup(channel->name);
        Binding slots = {BINDING_VARIABLE, name, .range = channel->types[i], .length = capacity,
                         .is_array = true};
        channel->slots[i] = parts_add_binding(elaborator, slots, NO_PROCESS, position);
    }
}

static void declare(Elaborator *elaborator, GHashTable *channels, const Phrase *types,
                    const Phrase *declarator)
{
    Network *network = elaborator->network;
    const Phrase *name = declarator->parts[0];
    const Phrase *size = declarator->parts[1];
    DveChannel *channel = g_new(DveChannel, 1);
    *channel = (DveChannel){.name = arena_strdup(network->pool->arena, name->text),
                            .number = network->channel_count,
                            .conflicts = dve_conflicts_new()};
    names_declare(channels, name, channel, "channel", elaborator->error);
    if (types)
        set_types(network->pool->arena, channel, types);
    int32_t capacity =
        size ? elaborate_constant(elaborator, size, (Interval){0, MAX_CAPACITY}, "the capacity")
             : 0;
    if (declarator->parts[2])
        position_fail(declarator->position, elaborator->error, DOWSER_ERROR_INPUT,
                      "a channel has no initial value");
    else if (capacity == 0)
        parts_add_channel(elaborator, name);
    else if (types)
        add_buffer(elaborator, channel, capacity, declarator->position);
    else
        position_fail(declarator->position, elaborator->error, DOWSER_ERROR_INPUT,
                      "a channel with a buffer needs types, as in 'channel {byte} %s[%d]'",
                      name->text, capacity);
}

void dve_declare_channels(Elaborator *elaborator, GHashTable *channels, const Phrase *declaration)
{
    for (const Phrase *item = phrases_first(declaration->parts[1]);
         item && elaborator_ok(elaborator); item = item->next)
        declare(elaborator, channels, declaration->parts[0], item);
}

static const Expr *with_constant(ExprPool *pool, Operator op, const Expr *left, int32_t right)
{
    return expr_binary(pool, op, left, expr_constant(pool, right), (Position){0});
}

/* The value that is sent. A typed channel casts it, which wraps. */
static const Expr *elaborate_sent(Elaborator *elaborator, const DveChannel *channel, uint32_t i,
                                  const Phrase *phrase)
{
    ExprPool *pool = elaborator->network->pool;
    const Expr *value = elaborate_number(elaborator, phrase);
    if (!channel->types || interval_includes(channel->types[i], value->range))
        return value;
    Interval type = channel->types[i];
    value = with_constant(pool, OP_SUBTRACT, value, type.min);
    value = with_constant(pool, OP_BIT_AND, value, type.max - type.min);
    return with_constant(pool, OP_ADD, value, type.min);
}

void dve_channel_survey(Elaborator *elaborator, DveChannel *channel, const Phrase *transition)
{
    const Phrase *sync = transition->parts[TRANSITION_SYNC];
    uint32_t width = phrases_length(sync->parts[1]);
    if (!channel->carried)
        set_width(elaborator->network->pool->arena, channel, width);
    if (width != channel->width) {
        position_fail(sync->position, elaborator->error, DOWSER_ERROR_INPUT,
                      "the number of values on channel '%s' is %u here, but %u %s", channel->name,
                      width, channel->width,
                      channel->types ? "in its declaration" : "at its first use");
        return;
    }
    if (channel->length)
        return;
    dve_conflicts_survey(channel->conflicts, elaborator, transition);
    const Phrase *phrase = sync->kind == DVE_SEND ? phrases_first(sync->parts[1]) : NULL;
    for (uint32_t i = 0; phrase; i++, phrase = phrase->next)
        channel->carried[i] = interval_join(channel->carried[i],
                                            elaborate_sent(elaborator, channel, i, phrase)->range);
}

/* What a `sync` adds to an edge, as arrays of Expr. */
typedef struct {
    GPtrArray *prepare, *update;
} Actions;

static void add(GPtrArray *actions, const Expr *action)
{
    g_ptr_array_add(actions, (void *)action);
}

static const Expr *save(ExprPool *pool, uint32_t temp, const Expr *value)
{
    return expr_store(pool, STORAGE_TEMP, expr_constant(pool, (int32_t)temp), value);
}

/* The temps of a rendezvous are its values, the addresses that take them, and the conflict mask. */
static void send_directly(Elaborator *elaborator, DveChannel *channel, const Phrase *transition,
                          Actions *actions)
{
    const Phrase *phrase = phrases_first(transition->parts[TRANSITION_SYNC]->parts[1]);
    for (uint32_t i = 0; phrase; i++, phrase = phrase->next)
        add(actions->prepare,
            save(elaborator->network->pool, i, elaborate_sent(elaborator, channel, i, phrase)));
    add(actions->prepare,
        dve_conflicts_announce(channel->conflicts, elaborator, transition, 2 * channel->width));
}

static void receive_directly(Elaborator *elaborator, DveChannel *channel, const Phrase *transition,
                             Actions *actions)
{
    ExprPool *pool = elaborator->network->pool;
    const Phrase *phrase = phrases_first(transition->parts[TRANSITION_SYNC]->parts[1]);
    for (uint32_t i = 0; phrase; i++, phrase = phrase->next) {
        const Expr *address = NULL;
        const Binding *variable = elaborate_place(elaborator, phrase, &address);
        if (!variable)
            return;
        if (!expr_is_constant(address)) {
            add(actions->prepare, save(pool, channel->width + i, address));
            address = expr_load_saved(pool, channel->width + i, address);
        }
        Interval carried =
            interval_is_empty(channel->carried[i]) ? interval_point(0) : channel->carried[i];
        const Expr *value = expr_load(pool, STORAGE_TEMP, expr_constant(pool, (int32_t)i), carried);
        add(actions->update, binding_store(pool, variable, address, value, phrase->position));
    }
    add(actions->update,
        dve_conflicts_check(channel->conflicts, elaborator, transition, 2 * channel->width));
}

static const Expr *set_cell(ExprPool *pool, uint32_t cell, const Expr *value)
{
    return expr_store(pool, STORAGE_CELL, expr_constant(pool, (int32_t)cell), value);
}

/* The guard keeps the length in range. The minimum and maximum show that to range analysis. */
static const Expr *send_to_buffer(Elaborator *elaborator, DveChannel *channel, const Phrase *values,
                                  Actions *actions)
{
    ExprPool *pool = elaborator->network->pool;
    int32_t capacity = channel->length->range.max;
    const Expr *length = network_read_cell(elaborator->network, channel->length->first);
    const Expr *tail = with_constant(pool, OP_MINIMUM, length, capacity - 1);
    const Phrase *phrase = phrases_first(values);
    for (uint32_t i = 0; phrase; i++, phrase = phrase->next) {
        const Expr *address = with_constant(pool, OP_ADD, tail, (int32_t)channel->slots[i]->first);
        add(actions->update, expr_store(pool, STORAGE_CELL, address,
                                        elaborate_sent(elaborator, channel, i, phrase)));
    }
    add(actions->update,
        set_cell(pool, channel->length->first, with_constant(pool, OP_ADD, tail, 1)));
    return with_constant(pool, OP_LESS, length, capacity);
}

static const Expr *drop_head(const Network *network, const DveChannel *channel, const Expr *length)
{
    ExprPool *pool = network->pool;
    g_autoptr(GPtrArray) moves = g_ptr_array_new();
    for (uint32_t i = 0; i < channel->width; i++) {
        uint32_t last = channel->slots[i]->first + channel->slots[i]->length - 1;
        for (uint32_t cell = channel->slots[i]->first; cell < last; cell++)
            add(moves, set_cell(pool, cell, network_read_cell(network, cell + 1)));
        add(moves, set_cell(pool, last, expr_constant(pool, 0)));
    }
    const Expr *shorter =
        with_constant(pool, OP_SUBTRACT, with_constant(pool, OP_MAXIMUM, length, 1), 1);
    add(moves, set_cell(pool, channel->length->first, shorter));
    return elaborate_join(pool, expr_sequence, moves, 0);
}

static const Expr *receive_from_buffer(Elaborator *elaborator, DveChannel *channel,
                                       const Phrase *places, Actions *actions)
{
    const Network *network = elaborator->network;
    const Phrase *phrase = phrases_first(places);
    for (uint32_t i = 0; phrase; i++, phrase = phrase->next) {
        const Expr *address = NULL;
        const Binding *variable = elaborate_place(elaborator, phrase, &address);
        const Expr *head = network_read_cell(network, channel->slots[i]->first);
        if (variable)
            add(actions->update,
                binding_store(network->pool, variable, address, head, phrase->position));
    }
    const Expr *length = network_read_cell(network, channel->length->first);
    if (!channel->drop_head)
        channel->drop_head = drop_head(network, channel, length);
    add(actions->update, channel->drop_head);
    return with_constant(network->pool, OP_GREATER, length, 0);
}

const Expr *dve_channel_lower(Elaborator *elaborator, DveChannel *channel, const Phrase *transition,
                              Edge *edge)
{
    ExprPool *pool = elaborator->network->pool;
    const Phrase *sync = transition->parts[TRANSITION_SYNC];
    bool sends = sync->kind == DVE_SEND;
    g_autoptr(GPtrArray) prepare = g_ptr_array_new();
    g_autoptr(GPtrArray) update = g_ptr_array_new();
    Actions actions = {prepare, update};
    const Expr *is_ready = expr_constant(pool, 1);
    if (channel->length) {
        add(update, edge->update);
        is_ready = (sends ? send_to_buffer : receive_from_buffer)(elaborator, channel,
                                                                  sync->parts[1], &actions);
    } else {
        (sends ? send_directly : receive_directly)(elaborator, channel, transition, &actions);
        add(update, edge->update);
        edge->sync = sends ? SYNC_SEND : SYNC_RECEIVE;
        edge->channel = expr_constant(pool, (int32_t)channel->number);
    }
    const Expr *preparation = elaborate_join(pool, expr_sequence, prepare, 0);
    edge->prepare = preparation->flags & EXPR_ACTS ? preparation : NULL;
    edge->update = elaborate_join(pool, expr_sequence, update, 0);
    return is_ready;
}
