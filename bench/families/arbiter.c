/* A binary tree of arbiters shares one token among the clients at its leaves. */
#include "bench/families/family.h"

static void write_client(GString *xml)
{
    enum {
        IDLE,
        WAITING,
        WORKING,
        DONE
    };
    static const XmlLocation locations[] = {
        {.name = "Idle"}, {.name = "Waiting"}, {.name = "Working"}, {.name = "Done"}};
    static const XmlEdge edges[] = {
        {IDLE, WAITING, .sync = "request[link]!"},
        {WAITING, WORKING, .sync = "grant[link]?"},
        {.source = WORKING, .target = DONE},
        {DONE, IDLE, .sync = "release[link]!"},
        {IDLE, IDLE, .guard = "id == CARELESS", .sync = "release[link]!"},
    };
    xml_template(xml,
                 &(XmlTemplate){"Client", "const client_t id", "const int link = CLIENTS + id;",
                                XML_GRAPH(locations, edges)});
}

static void write_arbiter(GString *xml)
{
    enum {
        FREE,
        ASKING_LEFT,
        WAITING_LEFT,
        GRANTING_LEFT,
        LENT_LEFT,
        RIGHT_NEXT,
        RETURNING,
        LEFT_NEXT,
        LENT_RIGHT,
        GRANTING_RIGHT,
        WAITING_RIGHT,
        ASKING_RIGHT,
    };
    static const XmlLocation locations[] = {
        {.name = "Free"},          {.name = "AskingLeft"},   {.name = "WaitingLeft"},
        {.name = "GrantingLeft"},  {.name = "LentLeft"},     {.name = "RightNext"},
        {.name = "Returning"},     {.name = "LeftNext"},     {.name = "LentRight"},
        {.name = "GrantingRight"}, {.name = "WaitingRight"}, {.name = "AskingRight"},
    };
    static const char either[] = "child : int[left, right]";
    static const XmlEdge edges[] = {
        {FREE, ASKING_LEFT, .sync = "request[left]?"},
        {ASKING_LEFT, WAITING_LEFT, .sync = "request[node]!"},
        {WAITING_LEFT, GRANTING_LEFT, .sync = "grant[node]?"},
        {GRANTING_LEFT, LENT_LEFT, .sync = "grant[left]!"},
        {LENT_LEFT, RETURNING, .select = either, .sync = "release[child]?"},
        {LENT_LEFT, RIGHT_NEXT, .sync = "request[right]?"},
        {RIGHT_NEXT, GRANTING_RIGHT, .select = either, .sync = "release[child]?"},

        {FREE, ASKING_RIGHT, .sync = "request[right]?"},
        {ASKING_RIGHT, WAITING_RIGHT, .sync = "request[node]!"},
        {WAITING_RIGHT, GRANTING_RIGHT, .sync = "grant[node]?"},
        {GRANTING_RIGHT, LENT_RIGHT, .sync = "grant[right]!"},
        {LENT_RIGHT, RETURNING, .select = either, .sync = "release[child]?"},
        {LENT_RIGHT, LEFT_NEXT, .sync = "request[left]?"},
        {LEFT_NEXT, GRANTING_LEFT, .select = either, .sync = "release[child]?"},

        {RETURNING, FREE, .sync = "release[node]!"},
    };
    xml_template(xml, &(XmlTemplate){"Arbiter", "const node_t node",
                                     "const int left = 2 * node;\nconst int right = left + 1;",
                                     XML_GRAPH(locations, edges)});
}

static void write_root(GString *xml)
{
    enum {
        FREE,
        GRANTING,
        LENT
    };
    static const XmlLocation locations[] = {
        {.name = "Free"}, {.name = "Granting"}, {.name = "Lent"}};
    static const XmlEdge edges[] = {
        {FREE, GRANTING, .sync = "request[1]?"},
        {GRANTING, LENT, .sync = "grant[1]!"},
        {LENT, FREE, .sync = "release[1]?"},
    };
    xml_template(xml, &(XmlTemplate){"Root", XML_GRAPH(locations, edges)});
}

static void write_model(GString *xml, Instance instance)
{
    uint32_t clients = 1U << instance.size;
    xml_begin(xml,
              "// A tree of arbiters passes requests and releases up, and one token down.\n"
              "// The fault: an arbiter takes a release from either child, and one client\n"
              "// may repeat its release while idle. With CARELESS = -1 the design is safe.\n"
              "const int CLIENTS = %u;\n"
              "const int CARELESS = 1;\n"
              "typedef int[0, CLIENTS - 1] client_t;\n"
              "typedef int[1, CLIENTS - 1] node_t;\n\n"
              "// Link n joins node n to its parent, node n / 2.\n"
              "chan request[2 * CLIENTS], grant[2 * CLIENTS], release[2 * CLIENTS];",
              clients);
    write_root(xml);
    write_arbiter(xml);
    write_client(xml);
    g_autofree char *formula =
        g_strdup_printf("E<> Client(0).Working && Client(%u).Working", clients - 1);
    xml_end(xml, "system Root, Arbiter, Client;", formula,
            "The clients at the two ends of the tree work at once.");
}

const Family arbiter_family = {"arbiter", "the height of the tree", 1, 13, write_model};
