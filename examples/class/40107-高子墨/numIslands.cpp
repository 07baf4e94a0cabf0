#include <stdio.h>

char sea[303][303];

int flood(int r, int c) {
    if (sea[r][c] != '1') return 0;
    sea[r][c] = '~';
    flood(r + 1, c), flood(r - 1, c), flood(r, c + 1), flood(r, c - 1);
    return 1;
}

int main() {
    int rows, cols, total = 0;
    scanf("%d %d", &rows, &cols);
    for (int r = 1; r <= rows; r++) scanf("%s", sea[r] + 1);
    for (int r = 1; r <= rows; r++)
        for (int c = 1; c <= cols; c++) total += flood(r, c);
    printf("%d\n", total);
}
