#include "node.h"

#include <stdlib.h>

Node *node_new(int value, Node *next) {
    Node *node = malloc(sizeof *node);
    node->value = value;
    node->next = next;
    return node;
}
