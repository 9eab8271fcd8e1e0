#include "models/syntax/tree.h"

#include <string.h>

Node *list_last(const Node *list)
{
    return list->parts[1];
}

uint32_t list_length(const Node *list)
{
    return list ? (uint32_t)list->value : 0;
}

Node *node_new(Parser *parser, int kind, Position position, Node *const *parts, size_t count)
{
    Node *node = arena_alloc(parser->arena, sizeof(Node) + count * sizeof(Node *));
    node->kind = kind;
    node->position = position;
    for (size_t i = 0; i < count; i++)
        node->parts[i] = parts[i];
    return node;
}

Node *node_word(Parser *parser, int kind, Position position)
{
    Node *node = node_new(parser, kind, position, NULL, 0);
    node->text = arena_strndup(parser->arena, position.source->text + position.start,
                               position.end - position.start);
    return node;
}

Node *node_number(Parser *parser, int32_t value, Position position)
{
    Node *node = node_new(parser, NODE_NUMBER, position, NULL, 0);
    node->value = value;
    return node;
}

static Position span(const Node *first, const Node *last)
{
    return (Position){first->position.source, first->position.start, last->position.end};
}

Node *node_binary(Parser *parser, Operator op, Node *left, Node *right)
{
    Node *node = NODE(NODE_BINARY, span(left, right), left, right);
    node->op = op;
    return node;
}

Node *node_negative(Parser *parser, Node *operand, Position position)
{
    return node_binary(parser, OP_SUBTRACT, node_number(parser, 0, position), operand);
}

Node *node_implication(Parser *parser, Node *premise, Node *conclusion)
{
    Node *denial = NODE(NODE_NOT, premise->position, premise);
    return NODE(NODE_OR, span(premise, conclusion), denial, conclusion);
}

/* The parts of a list are its first and last items, and its value is their number. */
Node *list_append(Parser *parser, Node *list, Node *item)
{
    if (list)
        list->parts[1]->next = item;
    else
        list = NODE(NODE_LIST, item->position, item, item);
    list->parts[1] = item;
    list->position.end = item->position.end;
    list->value++;
    return list;
}

int parser_next_token(Parser *parser, Scanner *scan, Position *position)
{
    Position *rest = &parser->rest;
    const unsigned char *text = (const unsigned char *)rest->source->text;
    int token = parser->first_token ? parser->first_token : SKIPPED;
    parser->first_token = 0;
    *position = (Position){rest->source, rest->start, rest->start};
    while (token == SKIPPED && rest->start < rest->end) {
        const unsigned char *cursor = text + rest->start;
        token = scan(&cursor, parser->mode);
        if (token != SKIPPED)
            *position = (Position){rest->source, rest->start, cursor - text};
        rest->start = cursor - text;
    }
    return token == SKIPPED ? 0 : token;
}

Node *parser_read_number(Parser *parser, Position position)
{
    int64_t value = g_ascii_strtoll(position.source->text + position.start, NULL, 10);
    if (value >= INT32_MIN && value <= INT32_MAX)
        return node_number(parser, (int32_t)value, position);
    position_fail(position, parser->error, DOWSER_ERROR_INPUT,
                  "this number does not fit in 32 bits");
    return NULL;
}

void parser_refuse_character(Parser *parser, Position position)
{
    gunichar character = g_utf8_get_char(position.source->text + position.start);
    if (character < 0x80 && g_ascii_isgraph(character))
        position_fail(position, parser->error, DOWSER_ERROR_INPUT, "unexpected character '%c'",
                      (char)character);
    else
        position_fail(position, parser->error, DOWSER_ERROR_INPUT, "unexpected character U+%04X",
                      character);
}

void parser_fail(const Position *position, Parser *parser, const char *message)
{
    static const char prefix[] = "syntax error, ";
    if (g_str_has_prefix(message, prefix))
        message += strlen(prefix);
    else if (g_str_equal(message, "memory exhausted")) /* Bison's stack has reached its limit */
        message = "this is nested too deeply";
    position_fail(*position, parser->error, DOWSER_ERROR_INPUT, "%s", message);
}
