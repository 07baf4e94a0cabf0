#include <stdio.h>

int depth(int n) {
    volatile char frame[100] = {1};
    return n ? depth(n - 1) + frame[0] : 0;
}

int main(void) {
    int n;
    fscanf(fopen("/dev/stdin", "r"), "%d", &n);
    printf("%d\n", depth(300000) / 150000 * n);
}
