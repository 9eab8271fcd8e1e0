/* What is particular to the XML form. */
#include "tests/models/ask.h"
#include "tests/models/uppaal/support.h"

#define TEMPLATE(body)                                                                             \
    "<nta><declaration>int n; chan approach;</declaration>\n"                                      \
    "<template><name>Train</name>\n"                                                               \
    "<location id='a'><name>Safe</name></location><location id='b'/><init ref='a'/>\n" body        \
    "</template><system>system Train;</system></nta>"
#define TRANSITION(labels)                                                                         \
    TEMPLATE("<transition><source ref='a'/><target ref='b'/>" labels "</transition>")

#define DECLARING(text)                                                                            \
    "<nta>\n<declaration>" text "</declaration>\n<system>" IDLE "</system>\n</nta>"
#define PLAIN DECLARING("// caf\xc3\xa9\nconst int N = 1 &lt;&lt; 3;")

static void expect_eight(const char *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Model) model = model_read("m", bytes, NULL, NULL, &error);
    cr_assert_not_null(model, "%s", error ? error->message : "");
    uppaal_expect_value(model, "N", "8");
}

Test(uppaal_xml, any_spelling_gives_the_same_model)
{
    static const char *const texts[] = {
        PLAIN,
        "\xef\xbb\xbf" PLAIN,
        "<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'missing.dtd'>" PLAIN,
        "<!DOCTYPE nta [<!ENTITY three '3'>]>" DECLARING("const int N = 1 &#60;&#x3c; &three;;"),
        DECLARING("// a\r\nconst\tint N = <![CDATA[1 << 3]]>;\r\n"),
        DECLARING("// a&#10;const int <!-- aside --> N = 8;&#13;&#10;"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        expect_eight(texts[i], strlen(texts[i]));
}

Test(uppaal_xml, declared_encodings)
{
    static const char *const encodings[] = {"ISO-8859-1", "windows-1252", "ISO-8859-15", "UTF-16",
                                            "GB18030"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        g_autofree char *text =
            g_strdup_printf("<?xml version='1.0' encoding='%s'?>%s", encodings[i], PLAIN);
        gsize size = 0;
        g_autofree char *data = g_convert(text, -1, encodings[i], "UTF-8", NULL, &size, NULL);
        expect_eight(data, size);
    }
}

Test(uppaal_xml, diagnostics_give_the_line_the_template_and_the_edge)
{
    static const char *const cases[][2] = {
        {TRANSITION("<label kind='synchronisation'>\n  aproach!</label>"),
         "m:5:3: error: no channel 'aproach'; did you mean 'approach'? "
         "(in template Train, edge Safe -> _b)"},
        {TRANSITION("<label kind='guard'>n &lt; 1 &amp;&amp;&#10;&#10;\r\n m</label>"),
         "m:5:2: error: no name 'm'"},
        {TEMPLATE("<location id='c'><name>Far</name><label kind='invariant'>)</label></location>"),
         "(in template Train, location Far)"},
        {TRANSITION("<label kind='gaurd'>n</label>"), "no label of kind 'gaurd'"},
        {TRANSITION("<label kind='guard'>n</label><label kind='guard'>n</label>"), "second label"},
        {TEMPLATE("<transition><source ref='a'/><target ref='z'/></transition>"),
         "m:4:30: error: no location 'z'"},
        {TEMPLATE("<transition><source ref='a'/></transition>"), "has no <target"},
        {TEMPLATE("<init ref='b'/>"), "a second <init>"},
        {TEMPLATE("<location id='a'/>"), "two locations have the id 'a'"},
        {"<nta><template><name>P</name></template><system>system P;</system></nta>",
         "no initial location"},
        {"<nta>\n<declaration>int a = 1 < 2;</declaration></nta>", "m:2:25: error: malformed XML"},
        {"<?xml version='1.0' encoding='none'?><nta/>", "the encoding 'none'"},
        {"<!DOCTYPE nta SYSTEM 'missing.dtd'>" DECLARING("&lost;"), "no entity '&lost;'"},
        {"<!DOCTYPE nta [<!ENTITY e SYSTEM 'missing.txt'>]>" DECLARING("&e;"),
         "external entities are not read"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        uppaal_expect_refusal(cases[i][0], DOWSER_ERROR_INPUT, cases[i][1]);
    uppaal_expect_refusal(TEMPLATE("<branchpoint id='p'/>"), DOWSER_ERROR_UNSUPPORTED,
                          "probabilistic branches");
}

Test(uppaal_xml, editor_extras_are_read_past)
{
    g_autoptr(Model) model = uppaal_model(
        "<nta><template><name x='1'> P </name><parameter/>"
        "<location id='a'><label kind='exponentialrate'>1:2</label><label "
        "kind='invariant'>1</label>"
        "<urgent/></location><location id='b'><name>_a</name><committed/></location><init ref='a'/>"
        "<transition controllable='false'><source ref='a'/><target ref='b'/><nail x='1' y='2'/>"
        "<label kind='comments'>(</label><label kind='testcode'>(</label>"
        "<label kind='guard'>// none</label></transition></template>"
        "<lsc><name>Chart</name></lsc><system>Scenario = Chart(); system P;</system><queries>"
        "<query><formula/></query><query><formula>// heading</formula></query>"
        "<query><formula>E&lt;&gt; P._a</formula><comment>c</comment></query></queries></nta>");
    const Location *locations = model->network->processes[0].locations;
    cr_assert_str_eq(locations[0].name, "_a_0");
    cr_assert(locations[0].is_urgent && locations[1].is_committed);
    cr_assert_eq(model->network->edge_count, 1);
    cr_assert_eq(model->formulas->len, 1);
    cr_assert_str_eq(((const Source *)model->formulas->pdata[0])->text, "E<> P._a");
}

Test(uppaal_xml, an_unknown_element_gets_a_warning)
{
    g_autoptr(Model) model = uppaal_model(TEMPLATE("<location id='c'><commited/></location>"));
    cr_assert_eq(model->warnings->len, 1);
    cr_expect(strstr(model->warnings->pdata[0], "m:4:18: warning: <commited> means nothing"));
}

Test(uppaal_xml, an_element_of_another_namespace_is_not_read_as_uppaals)
{
    expect_reachable(TRANSITION("<x:label xmlns:x='u' kind='guard'>false</x:label>"),
                     "!Train.Safe");
}

Test(uppaal_xml, elements_nest_up_to_a_limit)
{
    g_autofree char *text = text_nested("<nta>", "<a>", "", "</a>", "</nta>", 100);
    g_autoptr(GError) error = NULL;
    cr_expect_null(ask_try_model(text, NULL, &error));
    cr_expect(g_str_has_suffix(error->message, "nested deeper than the limit of 100"));
}

Test(uppaal_xml, the_syntax_of_version_3)
{
    g_autoptr(Model) model = uppaal_model(
        "<nta><declaration>const N 2; int v := 4;</declaration><template><name>P</name>"
        "<parameter>int shared; const id</parameter><location id='a'/><init ref='a'/></template>"
        "<instantiation>A := P(v, N);</instantiation><system>system A;</system></nta>");
    uppaal_expect_value(model, "A.shared * A.id", "8");
}
