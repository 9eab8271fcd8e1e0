#include "tests/cli/program.h"

#include <criterion/criterion.h>

#define PLACES "PLACE i, a, b, o; MARKING i: 1;\n"
#define SPLIT "TRANSITION split CONSUME i; PRODUCE a, b;\n"
#define JOIN "TRANSITION join CONSUME a, b; PRODUCE o;\n"
#define CHOOSE "TRANSITION left CONSUME i; PRODUCE a; TRANSITION right CONSUME i; PRODUCE b;\n"
#define MERGE "TRANSITION end_a CONSUME a; PRODUCE o; TRANSITION end_b CONSUME b; PRODUCE o;\n"

static void write_nets(void)
{
    static const char *const nets[][2] = {
        {"sound.lola", PLACES SPLIT JOIN},
        {"stuck.lola", PLACES CHOOSE JOIN},
        {"twice.lola", PLACES SPLIT MERGE},
        {"relaxed.lola", PLACES SPLIT JOIN CHOOSE MERGE},
        {"unmarked.lola", "PLACE i, a, b, o; MARKING a: 2;" CHOOSE JOIN},
        {"odd.pnml",
         "<pnml><net id='n'><place id='a=(b'/><place id='deadlock'/><transition id='t'/>"
         "<arc id='1' source='a=(b' target='t'/><arc id='2' source='t' target='deadlock'>"
         "<inscription><text>2</text></inscription></arc></net></pnml>"},
        {"sources.lola", PLACES JOIN},
        {"aside.lola",
         "PLACE i, a, b, o, x; MARKING i: 1;" SPLIT JOIN "TRANSITION spin CONSUME x; PRODUCE x;"},
        {"loop.lola", PLACES "TRANSITION go CONSUME i; PRODUCE a; TRANSITION on CONSUME a; "
                             "PRODUCE b; TRANSITION back CONSUME b; PRODUCE a;" JOIN},
        {"pump.lola", PLACES SPLIT JOIN "TRANSITION more CONSUME a; PRODUCE a, b;"},
    };
    folder_enter();
    for (size_t i = 0; i < G_N_ELEMENTS(nets); i++)
        cr_assert(g_file_set_contents(nets[i][0], nets[i][1], -1, NULL));
}

TestSuite(soundness_command, .init = write_nets, .fini = folder_leave);

Test(soundness_command, each_fault_is_named_with_its_nodes)
{
    expect_json("dowser soundness sound.lola --json", 0,
                "'query': 'sound', 'verdict': 'satisfied', 'faults': [], 'trace_length': null");
    expect_run("dowser soundness stuck.lola", 1, "dead transition: no run fires join\n");
    expect_run("dowser soundness stuck.lola --json", 1,
               "\"kind\": \"cannot_complete\", \"cause\": \"deadlock\"");
    expect_run("dowser soundness twice.lola", 1, "tokens left behind: the case ends with too");
    expect_run("dowser soundness loop.lola", 1, "cannot complete: the case goes on for ever");
    expect_run("dowser soundness pump.lola", 1, "without end on b, since the steps from 2 on");
    expect_run("dowser soundness sources.lola", 1, "but no arc leads into i, a, b\n");
    expect_run("dowser soundness aside.lola", 1, "from the source to the sink has x, spin\n");
}

Test(soundness_command, relaxed_soundness_asks_less)
{
    expect_run("dowser soundness relaxed.lola", 1, "the net is not sound");
    expect_run("dowser soundness relaxed.lola --relaxed", 0, "the net is relaxed sound");
    expect_run("dowser soundness pump.lola --relaxed", 1, "completes properly fires more\n");
    expect_run("dowser check sound.lola --relaxed", 2, "not an option of 'check'");
}

Test(soundness_command, saved_traces_replay_whatever_marking_the_file_has)
{
    expect_json("dowser soundness - --trace t.json --shortest --json < unmarked.lola", 1,
                "'trace_length': 1, 'trace_file': 't.json', 'unchecked': []");
    expect_run("dowser replay unmarked.lola t.json", 0, "it reaches its goal after 1 step");
    expect_run("dowser soundness odd.pnml --trace t.json; dowser replay odd.pnml t.json", 0,
               "the trace runs");
    expect_run("dowser soundness pump.lola --trace t.json", 1, "saved in t.2.json");
    expect_run("dowser replay pump.lola t.json && dowser replay pump.lola t.2.json", 0,
               "the trace runs");
    expect_run("cp sound.lola t.1.txt && dowser soundness stuck.lola t.1.txt --trace t.txt", 2,
               "it is an input of this run");
}

Test(soundness_command, several_nets_are_each_answered)
{
    expect_run("dowser soundness sound.lola twice.lola sound.lola", 1,
               "2 of 3 satisfied: nets 1, 3");
    expect_run("dowser soundness count.xta missing.lola sound.lola", 2, "the net is sound");
    expect_run("dowser soundness count.xta", 2, "this is no Petri net");
}

Test(soundness_command, check_asks_it_of_a_workflow_net_with_no_query)
{
    expect_run("dowser check sound.lola", 0, "so asking whether this workflow net is sound");
    expect_run("dowser check sound.lola --query 'A[] not deadlock'", 1, "it fails after 2 steps");
    expect_run("dowser check sources.lola", 1, "so asking 'A[] not deadlock'");
}
