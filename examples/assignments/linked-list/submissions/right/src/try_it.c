#include <stdio.h>

#include "list.h"

int main(void) { printf("%d, and it should be 1\n", list_length(list_insert(NULL, 5))); }
