#include "models/uppaal/precedence.h"

static void warn(Parser *parser, Position position, const char *difference)
{
    parser_warn(parser, position, "%s, but not in older releases of UPPAAL; add parentheses",
                difference);
}

static Node *marked(Node *node, unsigned flags)
{
    node->flags = flags;
    return node;
}

Node *precedence_not(Parser *parser, Position position, Node *operand, bool before_symbol)
{
    if (before_symbol)
        warn(parser, position, "'not' ends here, before the next operator");
    return NODE_NEW(parser, NODE_NOT, position, operand);
}

Node *precedence_and(Parser *parser, Position position, Node *left, Node *right)
{
    return marked(parser_junction(parser, NODE_AND, position, left, right),
                  FLAG_BARE_WORD | FLAG_TOOK_BARS);
}

Node *precedence_or(Parser *parser, Position position, Node *left, Node *right)
{
    return marked(parser_junction(parser, NODE_OR, position, left, right),
                  FLAG_BARE_WORD | (right->flags & FLAG_TOOK_BARS));
}

Node *precedence_imply(Parser *parser, Position position, Node *left, Node *right)
{
    Node *negated = NODE_NEW(parser, NODE_NOT, left->position, left);
    return marked(parser_junction(parser, NODE_OR, position, negated, right),
                  FLAG_BARE_WORD | FLAG_TOOK_BARS);
}

Node *precedence_bars(Parser *parser, Position position, Node *left, Node *right)
{
    if ((left->flags | right->flags) & FLAG_TOOK_BARS)
        warn(parser, position, "'and' or 'imply' is applied before '||' here");
    return marked(parser_junction(parser, NODE_OR, position, left, right),
                  (left->flags | right->flags) & FLAG_BARE_WORD);
}

Node *precedence_operand(Parser *parser, Node *operand)
{
    if (operand->flags & FLAG_BARE_WORD)
        warn(parser, operand->position, "all of this is one operand of '?:' or of an assignment");
    return operand;
}

Node *precedence_enclose(Node *node)
{
    return marked(node, 0);
}
