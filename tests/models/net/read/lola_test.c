#include "tests/models/ask.h"

Test(lola, counts_default_to_one_and_add_up)
{
    const char *net = "{ a net } PLACE SAFE 1: a.[x=1], 7; SAFE: c; /* no bound */ d;\n"
                      "MARKING a.[x=1], a.[x=1]: 4, 7;\n"
                      "TRANSITION 7 STRONG FAIR CONSUME a.[x=1], a.[x=1],; PRODUCE d:3;\n"
                      "TRANSITION idle CONSUME; PRODUCE;";
    expect_census(net, 3, 5);
    expect_reachable(net, "\"a.[x=1]\" == 1 && d == 6 && \"7\" == 1 && !fireable(7)");
}

Test(lola, a_setting_gives_a_place_its_tokens)
{
    const char *net = "PLACE a.[x=1]; MARKING a.[x=1]:2;";
    g_autoptr(Model) model = ask_try_model(net, "a.[x=1]=5", NULL);
    cr_expect_eq(model->network->cells[0].initial, 5);
    g_autoptr(GError) error = NULL;
    cr_expect_null(ask_try_model(net, "a.[x=2]=5", &error));
    expect_diagnostic(error, "did you mean 'a.[x=1]'?");
}

Test(lola, too_many_places_are_refused_before_any_is_made)
{
    g_autofree char *text = text_nested("PLACE ", "p,p,p,p,p,p,p,p,", "", "", "", MAX_CELLS / 8);
    expect_refusal(text, "more places than the limit of 4194303");
}

Test(lola, damage_gets_its_place_and_cause)
{
    expect_refusal("PLACE idle;\nMARKING idel;", "m:2:9: error: unknown place 'idel'");
    expect_refusal("PLACE a, a; MARKING;", "place 'a' is declared twice");
    expect_refusal("PLACE a; MARKING a TRANSITION", "unexpected 'TRANSITION'");
    expect_refusal("PLACE a; MARKING a:99999999999;", "more than the limit");
    expect_refusal("PLACE a; MARKING a:1073741823, a;", "more than the limit");
    expect_refusal("PLACE a; { MARKING;", "this comment does not end");
    expect_refusal("PLACES a;\nTRANSITION t\n CONSUME a;", "expecting 'PLACE'");
    expect_refusal("SORT s = [1,2]; PLACE", "high-level nets");
}
