#include <stdio.h>
int main(void) {
    int n;
    switch (scanf("%d", &n)) {
    case 1:
        int doubled = 2 * n;
        printf("%d\n", doubled);
    }
}
