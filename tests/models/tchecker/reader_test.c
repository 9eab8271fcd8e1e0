#include "tests/models/ask.h"

#include <string.h>

/* Fifteen lines, so what a test adds starts on line 16. */
#define BASE                                                                                       \
    "system:s\nevent:e\nevent:f\nint:1:0:99:0:i\nint:3:-5:5:1:v\nclock:1:x\nclock:1:y\n"           \
    "clock:2:z\nprocess:P\nlocation:P:a{initial:}\nlocation:P:b\nlocation:P:c{labels:done}\n"      \
    "process:Q\nlocation:Q:a{initial:}\nlocation:Q:b\n"
#define DOING(statements) BASE "edge:P:a:b:e{do:" statements "}"
#define PROVIDED(guard) BASE "edge:P:a:b:e{provided:" guard "}"

Test(tchecker, a_vector_runs_statements_in_its_own_order)
{
#define DIGITS BASE "edge:P:a:b:e{do:i=i*10+1}\nedge:Q:a:b:e{do:i=i*10+2}\n"
    expect_reachable(DIGITS "sync:Q@e:P@e", "i == 21");
    expect_unreachable(DIGITS "sync:Q@e:P@e", "i != 0 && i != 21");
    expect_reachable(DIGITS "sync:P@e:Q@e", "i == 12");
}

Test(tchecker, an_event_is_synchronous_only_in_the_processes_that_a_sync_names)
{
    const char *model = BASE "edge:P:a:b:e\nedge:Q:a:b:e\nsync:P@e:Q@f";
    expect_reachable(model, "Q.b");
    expect_unreachable(model, "P.b");
}

Test(tchecker, a_weak_participant_joins_exactly_when_it_can)
{
    const char *model = BASE "edge:P:a:b:e\nedge:P:b:c:e\nedge:Q:a:b:e\nsync:P@e:Q@e?";
    expect_unreachable(model, "P.b && Q.a");
    expect_reachable(model, "done");
    expect_refusal(PROVIDED("x<1") "\nsync:P@e?:Q@e", "clock guard on a weakly synchronised event");
}

Test(tchecker, every_combination_of_initial_locations_is_initial)
{
    expect_census(
        "system:s\nprocess:P\nlocation:P:a{initial:}\nlocation:P:b\nlocation:P:c{initial:}\n"
        "process:Q\nlocation:Q:a{initial:}\nlocation:Q:b{initial:}",
        4, 0);
}

Test(tchecker, invariants_urgency_and_commitment_hold_back_time_and_other_processes)
{
#define ENTERING(attributes)                                                                       \
    BASE "location:P:w{" attributes "}\nedge:P:a:w:e{do:x=0;i=1}\nedge:Q:a:b:f{provided:i}"
    expect_reachable(ENTERING("invariant:x<=3"), "P.w && x == 3");
    expect_unreachable(ENTERING("invariant:x<=3 : invariant:x<2"), "P.w && x >= 2");
    expect_unreachable(ENTERING("urgent:"), "P.w && x > 0");
    expect_reachable(ENTERING("urgent:"), "Q.b");
    expect_unreachable(ENTERING("committed:"), "Q.b");
}

Test(tchecker, attributes_repeat_and_span_lines)
{
    const char *model =
        BASE "edge:P:a:b:e{do: i=1 :\n provided:\n i==0\n : do:i=i*7;\n v[0]=2;\n} # why\n"
             "edge:P:a:c:e{provided:i==0:provided:i==1}\n\n";
    expect_reachable(model, "i == 7 && v[0] == 2 && v[1] == 1");
    expect_unreachable(model, "done");
}

Test(tchecker, an_unknown_attribute_warns_once)
{
    g_autoptr(Model) model = ask_model(BASE "edge:P:a:b:e{provide:0}\nedge:P:b:c:e{provide:0}");
    cr_assert_eq(model->warnings->len, 1);
    cr_expect(strstr(model->warnings->pdata[0], "m:16:14: warning: attribute 'provide'"));
    cr_expect(strstr(model->warnings->pdata[0], "did you mean 'provided'?"));
}

Test(tchecker, statements_branch_loop_and_have_locals)
{
    expect_reachable(DOING("local k=4; while k>0 do i=i+k; k=k-1 end"), "i == 10");
    expect_reachable(DOING("if i then i=1 else i=2; nop; end; if i==2 then i=i*3 end"), "i == 6");
    expect_reachable(DOING("local t[3]; t[v[0]]=8; i=t[0]+t[1]+t[2]"), "i == 8");
    expect_reachable(DOING("while i<3 do local t[2]; t[1]=t[1]+1; i=i+t[1]; v[2]=t[1]+1 end"),
                     "i == 3 && v[2] == 2");
    expect_reachable(DOING("local k=9") "\nedge:P:b:c:e{do:if i then local k=5 end; i=k+1}",
                     "i == 1");
    expect_reachable(DOING("i=(if v[0]<0 then 1 else -7/2+-7%2+9)"), "i == 5");
    expect_refusal(DOING("while i do local k end; i=k"), "unknown variable or clock 'k'");
    expect_refusal(DOING("local i"), "variable 'i' is declared twice");
}

Test(tchecker, negation_covers_a_whole_comparison)
{
    expect_reachable(PROVIDED("!v[0]==2"), "P.b");
}

Test(tchecker, clocks_are_copied_indexed_subtracted_and_chained)
{
#define AT_TWO(statements) BASE "edge:P:a:b:e{provided:y==2:do:" statements "}\n"
    expect_reachable(AT_TWO("x=y+3"), "P.b && x - y == 3");
    expect_unreachable(AT_TWO("x=3+y"), "P.b && x < 5");
    expect_unreachable(AT_TWO("z[v[0]]=0"), "P.b && z[0] - z[1] != 2");
    expect_reachable(AT_TWO("x=0") "edge:P:b:c:e{provided:1<y-x<=2 && x<y}", "done");
    expect_unreachable(AT_TWO("x=0") "edge:P:b:c:e{provided:1<y-x<2}", "done");
    expect_unreachable(PROVIDED("3<=x[0]"), "P.b && x < 3");
    expect_reachable(PROVIDED("3>x"), "P.b && x < 1");
}

Test(tchecker, leaving_a_range_is_a_fault)
{
    expect_fault(DOING("i=100"));
    expect_fault(DOING("v[v[0]+2]=0"));
    expect_fault(DOING("i=1/i"));
    expect_fault(DOING("x=v[0]-2"));
}

Test(tchecker, queries_see_labels_locations_and_words)
{
    const char *model =
        BASE "int:1:0:5:3:end\nprocess:R.1\nlocation:R.1:w.0{initial: : labels: end, a-b,done}";
    expect_reachable(model, "R.1.w.0 and done and not P.c and \"a-b\" and deadlock");
    expect_reachable(model, "end && end == 3 && (false imply Q.b) && P.a + Q.a == 2");
    expect_unreachable(model, "!done or P.b || !true");
    expect_query_refusal(
        model, "E<> dome",
        "q:1:5: error: unknown label, location or variable 'dome'; did you mean 'done'?");
    expect_query_refusal(model, "E<> R.1.w0", "did you mean 'R.1.w.0'?");
}

Test(tchecker, bad_input_gets_its_place_and_cause)
{
    expect_refusal("event:e", "m:1:1: error: unexpected 'event', expecting");
    expect_refusal("system:s", "the system has no process");
    expect_refusal(BASE "process:R", "m:16:9: error: process 'R' has no initial location");
    expect_refusal(BASE "location:P:a", "location 'a' is declared twice");
    expect_refusal(BASE "location:P:w{initial}", "expecting 'key: value'");
    expect_refusal(BASE "edge:P:a:bb:e",
                   "m:16:10: error: unknown location 'bb'; did you mean 'b'?");
    expect_refusal(BASE "sync:P@e:P@f", "process 'P' takes part twice");
    expect_refusal(BASE "int:1:0:3:4:k", "the initial value is 4, but must be from 0 to 3");
    expect_refusal(BASE "int:1:0:9999999999:0:k", "does not fit in 32 bits");
    expect_refusal(PROVIDED("i==0 &&\n i ^ 1"), "m:17:4: error: unexpected character '^'");
    expect_refusal(PROVIDED("v==1"), "array 'v' needs an index");
    expect_refusal(PROVIDED("x+y<1"), "sums of clocks are not supported");
    expect_refusal(PROVIDED("x!=1"), "not convex");
    expect_refusal(DOING("i=x"), "a clock has no value here");
    expect_refusal(DOING("x=y-1"), "a clock can only be set to");
    expect_refusal(DOING("i=(if x<1 then 1 else 2)"), "a clock comparison");
    expect_refusal(DOING("while x<1 do x=1 end"), "a clock comparison in a loop");
    expect_refusal(DOING("x=0; if x<1 then nop end"), "after an assignment");
    expect_refusal(DOING("i=2; if x<i then nop end"), "after an assignment");
    expect_refusal(DOING("local k=2; if x<k then nop end"), "reads a local");
    expect_refusal(DOING("if x<1 then nop end") "\nsync:Q@e:P@e", "after another");
}

Test(tchecker, sizes_and_nesting_have_limits)
{
    expect_refusal(BASE "int:2000000000:0:1:0:k", "limit of 4194304 integers");
    expect_refusal(BASE "clock:40000:k", "limit of 32768 clocks");
    expect_refusal(DOING("local t[2000000]"), "must be from 1 to 1048576");
    expect_refusal(PROVIDED("x<2000000000"), "clock bound is past the limit");
    const char *const nestings[][2] = {{"(", ")"}, {"-", ""}, {"", "*i"}, {"v[", "]"}};
    for (size_t i = 0; i < G_N_ELEMENTS(nestings); i++) {
        g_autofree char *text =
            text_nested(BASE "edge:P:a:b:e{do:i=", nestings[i][0], "i", nestings[i][1], "}", 20000);
        expect_refusal(text, "nested");
    }
}

Test(tchecker, a_long_flat_expression_is_not_nesting)
{
    g_autofree char *condition = text_nested("", "P.a && ", "0", "+Q.a", " == 10000", 10000);
    expect_reachable(BASE, condition);
}
