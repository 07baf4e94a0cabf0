#include <cstdio>
char grid[302][302];
int sink(int r, int c) {
    if (grid[r][c] != '1') return 0;
    grid[r][c] = '0';
    sink(r + 1, c), sink(r - 1, c), sink(r, c + 1), sink(r, c - 1);
    return 1;
}
int main() {
    int m, n, count = 0;
    scanf("%d %d", &n, &m);
    for (int r = 1; r <= m; r++)
        for (int c = 1; c <= n; c++) scanf(" %c", &grid[r][c]);
    for (int r = 1; r <= m; r++)
        for (int c = 1; c <= n; c++) count += sink(r, c);
    printf("%d\n", count);
}
