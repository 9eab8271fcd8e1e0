#include "models/syntax/phrase.h"

#include <string.h>

Phrase *phrases_last(const Phrase *list)
{
    return list->parts[1];
}

uint32_t phrases_length(const Phrase *list)
{
    return list ? (uint32_t)list->value : 0;
}

Phrase *phrase_new(Parse *parser, int kind, Position position, Phrase *const *parts, size_t count)
{
    Phrase *phrase = arena_alloc(parser->arena, sizeof(Phrase) + count * sizeof(Phrase *));
    phrase->kind = kind;
    phrase->position = position;
    for (size_t i = 0; i < count; i++)
        phrase->parts[i] = parts[i];
    return phrase;
}

Phrase *phrase_word(Parse *parser, int kind, Position position)
{
    Phrase *phrase = phrase_new(parser, kind, position, NULL, 0);
    phrase->text = arena_strndup(parser->arena, position.source->text + position.start,
                                 position.end - position.start);
    return phrase;
}

Phrase *phrase_number(Parse *parser, int32_t value, Position position)
{
    Phrase *phrase = parser->spare_numbers;
    if (phrase)
        parser->spare_numbers = g_steal_pointer(&phrase->next);
    else
        phrase = phrase_new(parser, PHRASE_NUMBER, position, NULL, 0);
    phrase->position = position;
    phrase->value = value;
    return phrase;
}

static Position span(const Phrase *first, const Phrase *last)
{
    return (Position){first->position.source, first->position.start, last->position.end};
}

Phrase *phrase_binary(Parse *parser, Operator op, Phrase *left, Phrase *right)
{
    Phrase *phrase = PHRASE(PHRASE_BINARY, span(left, right), left, right);
    phrase->op = op;
    return phrase;
}

Phrase *phrase_equality(Parse *parser, Operator op, Phrase *left, Phrase *right)
{
    if (left->kind != PHRASE_NUMBER || right->kind != PHRASE_NUMBER)
        return phrase_binary(parser, op, left, right);
    left->value = (left->value == right->value) == (op == OP_EQUAL);
    left->position.end = right->position.end;
    right->next = parser->spare_numbers;
    parser->spare_numbers = right;
    return left;
}

Phrase *phrase_negative(Parse *parser, Phrase *operand, Position position)
{
    return phrase_binary(parser, OP_SUBTRACT, phrase_number(parser, 0, position), operand);
}

Phrase *phrase_implication(Parse *parser, Phrase *premise, Phrase *conclusion)
{
    Phrase *denial = PHRASE(PHRASE_NOT, premise->position, premise);
    return PHRASE(PHRASE_OR, span(premise, conclusion), denial, conclusion);
}

/* The parts of a list are its first and last items, and its value is their number. */
Phrase *phrases_append(Parse *parser, Phrase *list, Phrase *item)
{
    if (list)
        list->parts[1]->next = item;
    else
        list = PHRASE(PHRASE_LIST, item->position, item, item);
    list->parts[1] = item;
    list->position.end = item->position.end;
    list->value++;
    return list;
}

int parse_next_token(Parse *parser, Scanner *scan, Position *position)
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

Phrase *parse_read_number(Parse *parser, Position position)
{
    int64_t value = g_ascii_strtoll(position.source->text + position.start, NULL, 10);
    if (value >= INT32_MIN && value <= INT32_MAX)
        return phrase_number(parser, (int32_t)value, position);
    position_fail(position, parser->error, DOWSER_ERROR_INPUT,
                  "this number does not fit in 32 bits");
    return NULL;
}

void parse_refuse_character(Parse *parser, Position position)
{
    gunichar character = g_utf8_get_char(position.source->text + position.start);
    if (character < 0x80 && g_ascii_isgraph(character))
        position_fail(position, parser->error, DOWSER_ERROR_INPUT, "unexpected character '%c'",
                      (char)character);
    else
        position_fail(position, parser->error, DOWSER_ERROR_INPUT, "unexpected character U+%04X",
                      character);
}

void parse_fail(const Position *position, Parse *parser, const char *message)
{
    static const char prefix[] = "syntax error, ";
    if (g_str_has_prefix(message, prefix))
        message += strlen(prefix);
    else if (g_str_equal(message, "memory exhausted")) /* Bison's stack has reached its limit */
        message = "this is nested too deeply";
    position_fail(*position, parser->error, DOWSER_ERROR_INPUT, "%s", message);
}
