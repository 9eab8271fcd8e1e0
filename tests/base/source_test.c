#include "base/source.h"
#include "base/suggestion.h"

#include <criterion/criterion.h>

static const Source *decode(Arena *arena, const char *data, size_t size, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    return source_decode(arena, "m", bytes, error);
}

Test(source, encodings_and_line_ends_give_the_same_text)
{
    g_autoptr(Arena) arena = arena_new();
    cr_assert_str_eq(decode(arena, "\xef\xbb\xbfx\r\ny\rz", 9, NULL)->text, "x\ny\nz");
    cr_assert_str_eq(decode(arena, "\xff\xfex\0\r\0\n\0", 8, NULL)->text, "x\n");
    cr_assert_str_eq(decode(arena, "\xfe\xff\0x", 4, NULL)->text, "x");
    cr_assert_str_eq(decode(arena, "", 0, NULL)->text, "");
}

Test(source, binary_data_is_refused)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = NULL;
    cr_assert_null(decode(arena, "x\0y", 3, &error));
    cr_assert(g_str_has_prefix(error->message, "m: error: not text"));
}

Test(source, a_diagnostic_marks_the_place)
{
    g_autoptr(Arena) arena = arena_new();
    Source *source = source_new(arena, "gate.xml", "one\n\ttwo three");
    source->line = 40;
    g_autofree char *text = position_describe((Position){source, 5, 8}, "error", "no 'two'");
    cr_assert_str_eq(text, "gate.xml:41:2: error: no 'two'\n   41 |  two three\n      |  ^~~");
}

Test(suggestion, only_a_close_name_is_suggested)
{
    Suggestion suggestion = {.typed = "aproach"};
    suggestion_consider(&suggestion, "leave");
    cr_assert_null(suggestion.best);
    suggestion_consider(&suggestion, "approach");
    cr_assert_str_eq(suggestion.best, "approach");
}
