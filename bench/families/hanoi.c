/* The Towers of Hanoi, with a process for each disk and no variables. A shortest trace for n disks
 * has 2^(n+1) - n - 2 steps, so it has far more error distances than an abstraction has states. */
#include "bench/families/family.h"

static void write_disk(GString *xml)
{
    enum {
        ON_A,
        PASSING_A,
        ON_B,
        PASSING_B,
        ON_C,
        PASSING_C
    };
    static const XmlLocation locations[] = {
        {.name = "OnA"},      {.name = "PassingA"}, {.name = "OnB"},
        {.name = "PassingB"}, {.name = "OnC"},      {.name = "PassingC"},
    };
    static const XmlEdge edges[] = {
        {ON_A, ON_B, .sync = "aside[disk][C]!"},
        {ON_B, ON_A, .sync = "aside[disk][C]!"},
        {ON_A, ON_C, .sync = "aside[disk][B]!"},
        {ON_C, ON_A, .sync = "aside[disk][B]!"},
        {ON_B, ON_C, .sync = "aside[disk][A]!"},
        {ON_C, ON_B, .sync = "aside[disk][A]!"},
        {ON_A, PASSING_A, .sync = "aside[disk + 1][A]?"},
        {PASSING_A, ON_A, .sync = "aside[disk][A]!"},
        {ON_B, PASSING_B, .sync = "aside[disk + 1][B]?"},
        {PASSING_B, ON_B, .sync = "aside[disk][B]!"},
        {ON_C, PASSING_C, .sync = "aside[disk + 1][C]?"},
        {PASSING_C, ON_C, .sync = "aside[disk][C]!"},
    };
    xml_template(xml, &(XmlTemplate){"Disk", "const disk_t disk", XML_GRAPH(locations, edges)});
}

static void write_air(GString *xml)
{
    static const XmlLocation locations[] = {{.name = "Clear"}};
    static const XmlEdge edges[] = {{0, 0, .select = "peg : int[A, C]", .sync = "aside[0][peg]?"}};
    xml_template(xml, &(XmlTemplate){"Air", XML_GRAPH(locations, edges)});
}

static void write_model(GString *xml, Instance instance)
{
    xml_begin(xml,
              "// The Towers of Hanoi. Disk 0 is the smallest, and only air is above it.\n"
              "const int DISKS = %u;\n"
              "const int A = 0, B = 1, C = 2;\n"
              "typedef int[0, DISKS - 1] disk_t;\n\n"
              "// A disk moves by asking all smaller ones to be on the third peg. Each takes\n"
              "// the request only when it is there, and stays until it has passed it on.\n"
              "chan aside[DISKS + 1][3];",
              instance.size);
    write_disk(xml);
    write_air(xml);
    xml_end(xml, "system Air, Disk;", "E<> forall (disk : disk_t) Disk(disk).OnC",
            "The whole tower stands on the last peg.");
}

const Family hanoi_family = {"hanoi", "the number of disks", 1, 30, write_model};
