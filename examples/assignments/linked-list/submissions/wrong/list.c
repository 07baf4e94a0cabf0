#include "list.h"

#include <stdlib.h>

Node *list_insert(Node *head, int value) {
    if (head && head->value < value) {
        head->next = list_insert(head->next, value);
        return head;
    }
    Node *node = malloc(sizeof *node);
    *node = (Node){value, head};
    return node;
}

Node *list_remove(Node *head, int value) {
    if (!head) return NULL;
    if (head->value == value) return head->next;
    head->next = list_remove(head->next, value);
    return head;
}

int list_length(const Node *head) { return head ? 1 + list_length(head->next) : 0; }
