#include <stdlib.h>

#include "node.h"

Node *list_insert(Node *head, int value) {
    if (!head || value <= head->value) return node_new(value, head);
    head->next = list_insert(head->next, value);
    return head;
}

Node *list_remove(Node *head, int value) {
    if (!head) return NULL;
    Node *rest = list_remove(head->next, value);
    if (head->value == value) {
        free(head);
        return rest;
    }
    head->next = rest;
    return head;
}

int list_length(const Node *head) { return head ? 1 + list_length(head->next) : 0; }
