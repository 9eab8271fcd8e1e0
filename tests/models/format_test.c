#include "models/format.h"
#include "tests/models/ask.h"

#include <string.h>

static const Reader *reader_for(const char *text, const char *encoding)
{
    gsize size = 0;
    char *data = g_convert(text, -1, encoding, "UTF-8", NULL, &size, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
    return format_by_content("m", bytes, NULL);
}

Test(format, the_content_picks_the_reader_in_any_encoding)
{
    const struct {
        const char *text;
        const Reader *reader;
    } cases[] = {
        {"<?xml version='1.0'?><!-- <pnml> --><!DOCTYPE nta SYSTEM 'flat.dtd'><nta/>",
         &uppaal_xml_reader},
        {"<?xml version='1.0'?><p:pnml xmlns:p='u'/>", &pnml_reader},
        {"{ system async; }\n/* a net */ PLACE p;", &lola_reader},
        {"# system async;\r\n\r\n system : s", &tchecker_reader},
        {"process P { state a; init a; } system /* kind */ async;", &dve_reader},
        {"process P { state a; init a; trans a -> a { effect n = 1; }; }", &dve_reader},
        {"// system async;\nprocess P() { state a; init a; } /* system sync; */ system P;",
         &uppaal_xta_reader},
        {"process asynchronous() { state a; init a; } system asynchronous;", &uppaal_xta_reader},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cr_expect_eq(reader_for(cases[i].text, "UTF-8"), cases[i].reader, "%s", cases[i].text);
        cr_expect_eq(reader_for(cases[i].text, "UTF-16"), cases[i].reader, "%s", cases[i].text);
    }
}

Test(format, other_content_is_refused_by_name)
{
    expect_refusal("<property-set/>", "holds queries");
    expect_refusal("<html>", "root <html>");
    expect_refusal("-- a counter\nMODULE main", "SMV");
    expect_refusal(" \n", "the file is empty");
}

Test(format, a_name_overrides_the_content)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static("system:s", strlen("system:s"));
    g_autoptr(GError) as_dve = NULL;
    cr_expect_null(model_read("m", bytes, "dve", NULL, &as_dve));
    expect_diagnostic(as_dve, "expecting 'sync' or 'async'");
    g_autoptr(GError) unknown = NULL;
    cr_expect_null(model_read("m", bytes, "promela", NULL, &unknown));
    expect_diagnostic(unknown, "one of uppaal, xta, tchecker, dve");
}
