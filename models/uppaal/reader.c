/* The two readers of UPPAAL's language, which differ only in how they come by the tree. */
#include "models/syntax/xml.h"
#include "models/uppaal/declaration.h"
#include "models/uppaal/document.h"
#include "models/uppaal/expression.h"
#include "models/uppaal/typing.h"
#include "models/uppaal/value.h"

static bool succeeded(Lowering *lowering, GError **error)
{
    if (!lowering->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&lowering->error));
    return false;
}

/* `end` is where a missing system line is reported. */
static bool read_model(Model *model, FileParser *parse, const void *file, Position end,
                       GError **error)
{
    const Node *tree = NULL;
    if (!parser_read_file(model, parse, file, &tree, error))
        return false;
    Lowering *lowering = lowering_new(model);
    model->scope = lowering;
    lowering->scope = &lowering->built_ins;
    declare_built_ins(lowering);
    lowering->scope = &lowering->globals;
    lower_declarations(lowering, tree);
    if (model->network->process_count == 0)
        position_fail(end, &lowering->error, DOWSER_ERROR_INPUT,
                      "the model has no system line, such as 'system P, Q;'");
    return succeeded(lowering, error);
}

static bool read_xml(Model *model, const char *name, GBytes *bytes, GError **error)
{
    const Element *root = xml_read(model->network->pool->arena, name, bytes, error);
    return root && read_model(model, document_read, root, source_whole(&root->tag), error);
}

static const Node *parse_xta(Parser *parser, const void *source)
{
    return parser_read(parser, source, PIECE_DECLARATIONS).first;
}

static bool read_xta(Model *model, const char *name, GBytes *bytes, GError **error)
{
    const Source *source = source_decode(model->network->pool->arena, name, bytes, error);
    return source && read_model(model, parse_xta, source,
                                (Position){source, source->length, source->length}, error);
}

static bool read_term(Model *model, const Source *text, Term *term, GError **error)
{
    Lowering *lowering = model->scope;
    Parser parser = parser_for(model);
    const Node *node = parser_read(&parser, text, PIECE_TERM).first;
    if (!node) {
        g_propagate_error(error, parser.error);
        return false;
    }
    lowering->is_query = true;
    lowering->next_temp = 0;
    lowering->work = 0;
    Value value = lower_value(lowering, node);
    term->is_clock = value.type->kind == TYPE_CLOCK;
    if (term->is_clock && !(value.is_place && expr_is_constant(value.expr)))
        lowering_refuse(lowering, node, "only a single, fixed clock can stand for a number");
    term->expr = term->is_clock ? value.expr
                                : lowering_limit(lowering, node, value_read(lowering, node, value));
    return succeeded(lowering, error);
}

const Reader uppaal_xml_reader = {"uppaal", read_xml, read_term,
                                  .free_scope = (GDestroyNotify)lowering_free};
const Reader uppaal_xta_reader = {"xta", read_xta, read_term,
                                  .free_scope = (GDestroyNotify)lowering_free};
