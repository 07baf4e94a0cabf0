#include <stdio.h>
main() {
    char line[99];
    int n;
    gets(line);
    sscanf(line, "%d", &n);
    printf("%d\n", doubled(n));
    return 0;
}
doubled(n) { return 2 * n; }
