#include <cstdio>
#include <cstring>
char board[8][8], word[16];
bool seen[8][8];
int m, n;
bool visit(int r, int c, int at) {
    if (!word[at]) return true;
    if (r < 0 || c < 0 || r >= m || c >= n || seen[r][c] || board[r][c] != word[at]) return false;
    seen[r][c] = true;
    return visit(r - 1, c, at + 1) || visit(r + 1, c, at + 1) || visit(r, c - 1, at + 1) ||
           visit(r, c + 1, at + 1);
}
int main() {
    scanf("%d %d", &m, &n);
    for (int r = 0; r < m; r++) scanf("%s", board[r]);
    scanf("%s", word);
    bool found = false;
    for (int cell = 0; cell < m * n && !found; cell++) {
        memset(seen, 0, sizeof seen);
        found = visit(cell / n, cell % n, 0);
    }
    puts(found ? "true" : "false");
}
