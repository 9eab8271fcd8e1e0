#include "base/arena.h"

#include <string.h>

enum {
    BLOCK_SIZE = 64 * 1024,
    ALIGNMENT = 8,
};

struct Arena {
    GPtrArray *blocks;
    char *next;
    size_t room;
};

Arena *arena_new(void)
{
    Arena *arena = g_new0(Arena, 1);
    arena->blocks = g_ptr_array_new_with_free_func(g_free);
    return arena;
}

void arena_free(Arena *arena)
{
    g_ptr_array_unref(arena->blocks);
    g_free(arena);
}

static char *add_block(Arena *arena, size_t size)
{
    char *block = g_malloc0(size);
    g_ptr_array_add(arena->blocks, block);
    return block;
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = (MAX(size, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > BLOCK_SIZE / 4)
        return add_block(arena, size);
    if (size > arena->room) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->room = BLOCK_SIZE;
    }
    void *object = arena->next;
    arena->next += size;
    arena->room -= size;
    return object;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_strndup(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_strdup(Arena *arena, const char *text)
{
    return arena_strndup(arena, text, strlen(text));
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_strdup(arena, text);
}
