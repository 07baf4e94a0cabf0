#include <stdio.h>

#include "list.h"

int main(void) {
    Node *head = NULL;
    int n, unwanted, value;
    if (scanf("%d %d", &n, &unwanted) != 2) return 1;
    while (n-- > 0 && scanf("%d", &value) == 1) head = list_insert(head, value);
    head = list_remove(head, unwanted);
    printf("%d\n", list_length(head));
    for (const Node *node = head; node; node = node->next) printf("%d ", node->value);
    printf("\n");
    return 0;
}
