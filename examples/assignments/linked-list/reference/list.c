#include <stdlib.h>

#include "list.h"

Node *list_insert(Node *head, int value) {
    Node **link = &head;
    while (*link && (*link)->value < value) link = &(*link)->next;
    Node *node = malloc(sizeof *node);
    *node = (Node){value, *link};
    *link = node;
    return head;
}

Node *list_remove(Node *head, int value) {
    for (Node **link = &head; *link;) {
        Node *node = *link;
        if (node->value == value) {
            *link = node->next;
            free(node);
        } else {
            link = &node->next;
        }
    }
    return head;
}

int list_length(const Node *head) {
    int length = 0;
    for (; head; head = head->next) length++;
    return length;
}
