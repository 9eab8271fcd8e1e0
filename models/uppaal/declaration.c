#include "models/uppaal/declaration.h"

#include "models/uppaal/call.h"
#include "models/uppaal/constant.h"
#include "models/uppaal/expression.h"
#include "models/uppaal/local.h"
#include "models/uppaal/system.h"
#include "models/uppaal/variable.h"

static void set_priority(Lowering *lowering, const Node *node, int32_t priority)
{
    Value channels = lower_value(lowering, node);
    if (channels.type->leaf != TYPE_CHANNEL)
        lowering_fail(lowering, node, "expected a channel, but this is %s",
                      type_describe(channels.type));
    int32_t first = constant_value(lowering, node, channels.expr);
    for (uint32_t i = 0; i < channels.type->size && !lowering->error; i++)
        lowering->network->channels[(uint32_t)first + i].priority = priority;
}

/* Priorities count from that of `default`, so that a channel declared later has it too. */
static void lower_priorities(Lowering *lowering, const Node *declaration)
{
    if (lowering->has_channel_priorities)
        lowering_fail(lowering, declaration, "a model has only one list of channel priorities");
    lowering->has_channel_priorities = true;
    int32_t level = 0;
    int32_t default_level = 0;
    for (const Node *node = declaration->left; node; node = node->next) {
        level += (node->flags & FLAG_OUTRANKS) != 0;
        if (node->kind == NODE_DEFAULT)
            default_level = level;
    }
    level = -default_level;
    for (const Node *node = declaration->left; node; node = node->next) {
        level += (node->flags & FLAG_OUTRANKS) != 0;
        if (node->kind != NODE_DEFAULT)
            set_priority(lowering, node, level);
    }
}

static void lower_declaration(Lowering *lowering, const Node *node)
{
    if (node->kind == NODE_VARIABLE)
        declare_variable(lowering, node);
    else if (node->kind == NODE_TYPEDEF)
        declare_type(lowering, node);
    else if (node->kind == NODE_FUNCTION)
        declare_function(lowering, node);
    else if (lowering->process != NO_PROCESS)
        lowering_fail(lowering, node, "this belongs in the global declarations or the system");
    else if (node->kind == NODE_PRIORITIES)
        lower_priorities(lowering, node);
    else if (node->kind == NODE_SYSTEM)
        lower_system(lowering, node);
    else
        declare_template(lowering, node);
}

void lower_declarations(Lowering *lowering, const Node *list)
{
    for (const Node *node = list; node && !lowering->error; node = node->next)
        lower_declaration(lowering, node);
}
