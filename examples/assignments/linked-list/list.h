#ifndef LIST_H
#define LIST_H

typedef struct Node {
    int value;
    struct Node *next;
} Node;

/* An empty list is NULL. Those that change a list return its new head. */
Node *list_insert(Node *head, int value); /* keeps the list in ascending order */
Node *list_remove(Node *head, int value); /* every node with this value */
int list_length(const Node *head);

#endif
