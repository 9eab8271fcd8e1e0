#include "models/uppaal/tree.h"

NodeList node_list_of(Node *node)
{
    return (NodeList){node, node};
}

NodeList node_list_join(NodeList left, NodeList right)
{
    if (!left.first || !right.first)
        return left.first ? left : right;
    left.last->next = right.first;
    return (NodeList){left.first, right.last};
}

NodeList node_list_add(NodeList list, Node *node)
{
    return node_list_join(list, node_list_of(node));
}

uint32_t node_count(const Node *list)
{
    uint32_t count = 0;
    for (; list; list = list->next)
        count++;
    return count;
}

void tree_visit(const Node *list, NodeVisitor *visit, void *data)
{
    for (const Node *node = list; node; node = node->next) {
        visit(node, data);
        /* Declarations share their type, so walking it could take exponential time. */
        bool has_type = node->kind == NODE_VARIABLE || node->kind == NODE_TYPEDEF;
        for (int part = has_type; part < NODE_PARTS; part++)
            tree_visit(node->parts[part], visit, data);
    }
}
