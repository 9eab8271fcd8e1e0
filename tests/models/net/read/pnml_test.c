#include "models/net/drawing.h"
#include "tests/models/ask.h"

#define NET(body) "<pnml><net id='n'>" body "</net></pnml>"
#define PLACE(id, tokens)                                                                          \
    "<place id='" id "'><initialMarking><text>" tokens "</text></initialMarking></place>"
#define TRANSITION(id) "<transition id='" id "'/>"
#define ARC(source, target) "<arc source='" source "' target='" target "'/>"
#define WEIGHT(text) "<inscription><text>" text "</text></inscription>"

/* `t` moves the three tokens of `a` to `b`, and `more` may restrain it. */
#define PIPELINE(more)                                                                             \
    NET(PLACE("a", "3") "<place id='b'/>" TRANSITION("t") ARC("a", "t") ARC("t", "b") more)

Test(pnml, pages_namespaces_and_references_make_one_net)
{
    expect_census(PIPELINE(""), 4, 3);
    expect_census("<x:pnml xmlns:x='u'><x:net><x:page><x:arc source='ra' target='rt'/><x:page>"
                  "<x:referencePlace id='ra' ref='rb'/><x:referenceTransition id='rt' ref='t'/>"
                  "</x:page><x:referencePlace id='rb' ref='a'/></x:page><x:page>" PLACE("a", " 2\n")
                      TRANSITION("t") "<toolspecific><place id='a'/></toolspecific>"
                                      "</x:page></x:net></x:pnml>",
                  3, 2);
}

Test(pnml, each_spelling_of_an_inhibitor_arc_blocks_at_its_weight)
{
    expect_census(PIPELINE("<arc source='b' target='t' type='inhibitor'/>"), 2, 1);
    expect_census(PIPELINE("<arc source='b' target='t'><type value='inhibitor'/>"
                           "<inscription><value/></inscription></arc>"),
                  2, 1);
    expect_census(
        PIPELINE("<arc source='b' target='t'><arctype><text>inhibitor</text></arctype>" WEIGHT(
            "2") "</arc>"),
        3, 2);
    expect_census(PIPELINE("<inhibitorArc source='b' target='t' weight='2'/>"), 3, 2);
}

Test(pnml, other_arcs_have_their_meaning)
{
    expect_census(PIPELINE(ARC("a", "t")), 2, 1);
    expect_census(PIPELINE(PLACE("key", "1") "<arc source='key' target='t' type='read'/>"), 4, 3);
    expect_census(PIPELINE(PLACE("key", "0") "<arc source='key' target='t' type='test'/>"), 1, 0);
    expect_reachable(NET("<place id='a' initialMarking='5'/><place id='b'/>" TRANSITION(
                         "t") "<transportArc source='a' transition='t' target='b' weight='2'/>"),
                     "a == 1 && b == 4");
}

#define CAPACITY(tokens, arcs)                                                                     \
    NET("<place id='p'><initialMarking><value>Default,0,Red,0</value></initialMarking><capacity>"  \
        "<value>" tokens "</value></capacity></place>" TRANSITION("t") arcs)
#define FILL(weight)                                                                               \
    "<arc source='t' target='p'><inscription><value>Default," weight "</value></inscription></"    \
    "arc>"

Test(pnml, a_capacity_holds_after_each_firing)
{
    expect_census(CAPACITY("5", FILL("2")), 3, 2);
    expect_census(CAPACITY("4", FILL("1") FILL("1")), 3, 2);
    expect_census(CAPACITY("1", FILL("2")), 1, 0);
    expect_census(CAPACITY("2", FILL("1") TRANSITION("u") ARC("p", "u") ARC("u", "p")), 3, 4);
}

Test(pnml, a_subprocess_takes_the_place_of_its_transition)
{
    g_autoptr(Model) model = ask_model(NET(
        "<page id='sub'><net>" PLACE("i", "7") "<place id='m'/><place id='o'/>" TRANSITION("a")
            TRANSITION("b") ARC("i", "a") ARC("a", "m") ARC("m", "b")
                ARC("b", "o") "</net></page>" PLACE("i", "1") "<place id='o'/>" TRANSITION("sub")
                    ARC("i", "sub") ARC("sub", "o") TRANSITION("empty") ARC(
                        "o", "empty") "<page id='empty'><net>" PLACE("o", "1") "</net></page>"));
    const Net *net = model->network->net;
    cr_expect(net->place_count == 3 && net->transition_count == 3);
    cr_expect_eq(ask_of(model, "m == 1 && i + o == 0"), ANSWER_REACHABLE);
    cr_expect_eq(ask_of(model, "i + m + o > 1"), ANSWER_UNREACHABLE);
}

Test(pnml, the_drawing_has_labels_positions_and_the_final_marking)
{
    g_autoptr(Model) model =
        ask_model(NET("<place id='a'><name><text> in\n tray </text></name>"
                      "<graphics><position x='1.5e1' y='-4.25'/></graphics></place><place id='b'/>"
                      "<transition id='t'><name><text>go</text></name></transition>"
                      "<transition id='u'><name><text>go</text></name>"
                      "<toolspecific tool='ProM' activity='$invisible$'/></transition>"
                      "<arc source='a' target='u'><arcpath x='0' y='0'/><arcpath x='7' y='8'/>"
                      "<arcpath x='9' y='9'/></arc><finalmarkings><marking><place "
                      "idref='a'><text>0</text></place>"
                      "<place idref='b'><text>2</text></place></marking></finalmarkings>"));
    const Net *net = model->network->net;
    const NetDrawing *drawing = net->drawing;
    cr_expect_str_eq(place_title(net, 0), "in tray");
    cr_expect_str_eq(place_title(net, 1), "b");
    cr_expect_str_eq(transition_title(net, 1), "go (u)");
    cr_expect(drawing->places[0].centre.x == 15 && drawing->places[0].centre.y == -4);
    cr_expect(!drawing->places[1].centre.is_placed);
    cr_expect(!drawing->transitions[0].is_silent && drawing->transitions[1].is_silent);
    cr_assert(drawing->arc_count == 1 && drawing->arcs->nail_count == 1);
    cr_expect(drawing->arcs->transition == 1 && drawing->arcs->nails->x == 7);
    cr_expect(drawing->final_marking[0] == 0 && drawing->final_marking[1] == 2);
}

Test(pnml, a_corner_is_moved_to_the_centre)
{
    g_autoptr(Model) model = ask_model("<pnml><net type='http://x/ptNetb'><place id='p'><graphics>"
                                       "<position x='5' y='0'/></graphics></place></net></pnml>");
    Spot centre = model->network->net->drawing->places[0].centre;
    cr_expect(centre.x == 25 && centre.y == 20);
}

Test(pnml, what_would_change_the_behaviour_is_refused_by_name)
{
    expect_refusal("<pnml><net type='http://x/symmetricnet'/></pnml>", "coloured nets");
    expect_refusal(NET("<place id='p'><hlinitialMarking/></place>"), "coloured nets");
    expect_refusal(NET(PLACE("p", "Red,1") PLACE("q", "Red,0,Blue,2")), "'Red' and 'Blue'");
    expect_refusal(PIPELINE("<arc source='b' target='t' type='reset'/>"), "type 'reset'");
    expect_refusal(PIPELINE("<arc source='b' target='t' inscription='[1,4]'/>"), "timed arcs");
    expect_refusal(NET("<place id='p' invariant='&lt;= 4'/>"), "age invariants");
    expect_refusal(NET("<transition id='t' priority='1'/><transition id='u' priority='2'/>"),
                   "different priorities");
    expect_refusal(PIPELINE("<page id='t'><net>" TRANSITION("inner") "</net></page>"),
                   "the subprocess 't' can only");
    expect_refusal("<pnml><net/><net/></pnml>", "a second <net>");
}

Test(pnml, damage_gets_its_place_and_cause)
{
    expect_refusal(PIPELINE("\n " ARC("t", "bb")),
                   "m:2:2: error: no place or transition has the id 'bb'; did you mean 'b'?");
    expect_refusal(PIPELINE("\n" ARC("a", "b")), "m:2:1: error: this arc joins two places");
    expect_refusal(PIPELINE("\n" TRANSITION("a")), "the id 'a' is already used on line 1");
    expect_refusal(PIPELINE("<arc source='a'/>"), "this <arc> has no 'target'");
    expect_refusal(NET(PLACE("p", "-1")), "the marking must be a whole number, not '-1'");
    expect_refusal(NET(PLACE("p", "1,000")), "not '1,000'");
    expect_refusal(NET(PLACE("p", "4294967297")), "more than the limit of 1073741823");
    expect_refusal(PIPELINE("<arc source='a' target='t' weight='1073741823'/>"), "together weigh");
    expect_refusal(NET("<referencePlace id='r' ref='r'/>"), "go round in a circle");
    expect_refusal(PIPELINE("<finalmarkings><marking><place "
                            "idref='c'><text>1</text></place></marking></finalmarkings>"),
                   "has the id 'c'");
    expect_refusal(NET(""), "no place and no transition");
    expect_refusal("<pnml><net>\n<place id='p'></net>", "m:2:17: error: malformed XML");
}

#define MARKED(label) NET("<place id='p'><initialMarking>" label "</initialMarking></place>")

Test(pnml, no_part_of_a_count_goes_unread)
{
    expect_refusal(MARKED("4<graphics/>"), "<initialMarking> must hold one value");
    expect_refusal(MARKED("<graphics/>4"), "must hold one value");
    expect_refusal(MARKED("<text>1</text><value>2</value>"), "must hold one value");
    expect_refusal(MARKED("<text><b>4</b></text>"), "<b> is not supported in <initialMarking>");
    expect_refusal(NET(PLACE("p", "Default,1,Default,2")), "'Default' is counted twice");
    expect_reachable(MARKED("\n <text>4</text>\n <value>4</value>\n"), "p == 4");
    expect_reachable(NET("<place id='p'><initialMarking value='4'/></place>"), "p == 4");
    expect_reachable(NET("<place id='p' initialMarking='4'><initialMarking/></place>"), "p == 4");
    expect_census(PIPELINE("<arc source='a' target='t' weight='1'>" WEIGHT("3") "</arc>"), 1, 0);
}

Test(pnml, no_special_arc_passes_for_a_plain_one)
{
    expect_census(PIPELINE("<arc source='b' target='t' type='inhibitor'><type/></arc>"), 2, 1);
    expect_refusal(
        PIPELINE("<arc source='b' target='t' type='normal'><arctype>reset</arctype></arc>"),
        "type 'reset'");
    expect_refusal(PIPELINE("<arc source='b' target='t'><type><reset/></type></arc>"),
                   "<reset> is not supported in <type>");
    expect_refusal(PIPELINE("<resetArc source='b' target='t'/>"), "<resetArc> is no kind of arc");
    expect_refusal(PIPELINE("<arc source='t' target='b' type='inhibitor'/>"),
                   "must start at its place, 'b'");
}

Test(pnml, a_raised_priority_differs_from_none)
{
    expect_refusal(PIPELINE("<transition id='u' priority='5'/>"), "different priorities");
    expect_refusal(NET("<transition id='u' priority='5'/>" TRANSITION("t")),
                   "different priorities");
    expect_census(PIPELINE("<transition id='u' priority='1'/>"), 4, 7);
}

Test(pnml, a_page_around_two_nets_does_not_merge_them)
{
    expect_refusal("<pnml><page><net>" PLACE("a", "1") "</net><net/></page></pnml>",
                   "a second <net>");
}

Test(pnml, the_limit_on_nesting_holds_in_what_is_skipped)
{
    g_autofree char *text = text_nested("<pnml><net><toolspecific>", "<a>", "", "</a>",
                                        "</toolspecific></net></pnml>", 998);
    expect_refusal(text, "nested deeper than the limit of 1000");
}

Test(pnml, what_is_ignored_gets_one_warning)
{
    g_autoptr(Model) model = ask_model(
        NET("<place id='p'><initialmarking/></place><place id='q'><initialmarking/></place>"));
    cr_assert_eq(model->warnings->len, 1);
    cr_expect(strstr(model->warnings->pdata[0], "<initialmarking> means nothing in a <place>"));
}

/* It spans many of the chunks that Expat is fed, and many of the arenas that hold elements. */
Test(pnml, a_large_file_keeps_its_lines)
{
    g_autoptr(GString) text = g_string_new("<pnml><net>");
    for (int i = 0; i < 3000; i++)
        g_string_append_printf(text, "\n" PLACE("p%d", "%d"), i, i);
    expect_refusal(g_string_append(text, "\n<place id='p7'/></net></pnml>")->str,
                   "m:3002:1: error: the id 'p7' is already used on line 9");
}
