#include <cstdio>
int n, queen[10];
bool taken[10];
void place(int row) {
    if (row == n)
        for (int r = 0; r < n; r++, puts(""))
            for (int c = 0; c < n; c++) putchar(queen[r] == c ? 'Q' : '.');
    for (int c = 0; c < n; c++) {
        if (taken[c]) continue;
        taken[c] = true;
        queen[row] = c;
        place(row + 1);
        taken[c] = false;
    }
}
int main() {
    scanf("%d", &n);
    place(0);
}
