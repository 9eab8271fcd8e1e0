/* Reads the elements of a UPPAAL XML file into the tree that its XTA form would have. */
#pragma once

#include "models/uppaal/parser.h"

/* The declarations under `root`, which is an Element. The formulas go to the parser's list. */
const Node *document_read(Parser *parser, const void *root);
