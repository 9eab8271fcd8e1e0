#include "models/uppaal/scope.h"

enum {
    MAX_UNINDEXED = 8,
};

Scope scope_within(const Scope *parent)
{
    return (Scope){.parent = parent, .horizon = UINT32_MAX};
}

Scope scope_after(const Symbol *symbol)
{
    return (Scope){.parent = symbol->scope, .horizon = symbol->ordinal + 1};
}

void scope_clear(Scope *scope)
{
    g_clear_pointer(&scope->index, g_hash_table_unref);
}

static void index_symbol(Scope *scope, const Symbol *symbol)
{
    g_hash_table_insert(scope->index, (void *)symbol->node->name, (void *)symbol);
}

Symbol *scope_add(Scope *scope, Arena *arena, SymbolKind kind, const Node *declaration)
{
    Symbol *symbol = ARENA_NEW(arena, Symbol, 1);
    *symbol = (Symbol){.kind = kind,
                       .node = declaration,
                       .scope = scope,
                       .ordinal = scope->count++,
                       .previous = scope->last};
    scope->last = symbol;
    if (scope->index) {
        index_symbol(scope, symbol);
    } else if (scope->count > MAX_UNINDEXED) {
        scope->index = g_hash_table_new(g_str_hash, g_str_equal);
        for (const Symbol *each = symbol; each; each = each->previous)
            index_symbol(scope, each);
    }
    return symbol;
}

const Symbol *scope_find_own(const Scope *scope, const char *name)
{
    if (scope->index)
        return g_hash_table_lookup(scope->index, name);
    const Symbol *symbol = scope->last;
    while (symbol && !g_str_equal(symbol->node->name, name))
        symbol = symbol->previous;
    return symbol;
}

const Symbol *scope_find(const Scope *scope, const char *name)
{
    for (uint32_t horizon = UINT32_MAX; scope; horizon = scope->horizon, scope = scope->parent) {
        const Symbol *symbol = scope_find_own(scope, name);
        if (symbol && symbol->ordinal < horizon)
            return symbol;
    }
    return NULL;
}

void scope_suggest(const Scope *scope, Suggestion *suggestion)
{
    for (const Symbol *symbol = scope->last; symbol; symbol = symbol->previous)
        if (!g_str_equal(symbol->node->name, suggestion->typed))
            suggestion_consider(suggestion, symbol->node->name);
}
