/* The dining philosophers. The one deadlock is as many steps away as there are philosophers. */
#include "bench/families/family.h"

static void write_philosopher(GString *xml)
{
    enum {
        THINKING,
        HUNGRY,
        EATING,
        FULL
    };
    static const XmlLocation locations[] = {
        {.name = "Thinking"}, {.name = "Hungry"}, {.name = "Eating"}, {.name = "Full"}};
    static const XmlEdge edges[] = {
        {THINKING, HUNGRY, .sync = "take[left]!"},
        {HUNGRY, EATING, .sync = "take[right]!"},
        {EATING, FULL, .sync = "put[left]!"},
        {FULL, THINKING, .sync = "put[right]!"},
    };
    xml_template(xml,
                 &(XmlTemplate){"Philosopher", "const seat_t seat",
                                "const int left = seat;\nconst int right = (seat + 1) % SEATS;",
                                XML_GRAPH(locations, edges)});
}

static void write_fork(GString *xml)
{
    enum {
        FREE,
        TAKEN
    };
    static const XmlLocation locations[] = {{.name = "Free"}, {.name = "Taken"}};
    static const XmlEdge edges[] = {
        {FREE, TAKEN, .sync = "take[seat]?"},
        {TAKEN, FREE, .sync = "put[seat]?"},
    };
    xml_template(xml, &(XmlTemplate){"Fork", "const seat_t seat", XML_GRAPH(locations, edges)});
}

static void write_model(GString *xml, Instance instance)
{
    xml_begin(xml,
              "// Philosophers at a round table, who all take their left fork first.\n"
              "const int SEATS = %u;\n"
              "typedef int[0, SEATS - 1] seat_t;\n"
              "chan take[SEATS], put[SEATS];",
              instance.size);
    write_philosopher(xml);
    write_fork(xml);
    xml_end(xml, "system Philosopher, Fork;", "E<> deadlock",
            "Everyone holds one fork and waits for another.");
}

const Family philosophers_family = {"philosophers", "the number of philosophers", 2, 30000,
                                    write_model};
