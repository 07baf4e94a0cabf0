#include <cstdio>
int v, e, color[30];
bool joined[30][30];
void paint(int u) {
    if (u == v) {
        for (int w = 0; w < v; w++) printf("%d ", color[w]);
        puts("");
        return;
    }
    for (color[u] = 0; color[u] < 3; color[u]++) {
        bool fits = true;
        for (int w = 0; w < u; w++) fits &= !joined[w][u] || color[w] != color[u];
        if (fits) paint(u + 1);
    }
}
int main() {
    scanf("%d %d", &v, &e);
    for (int a, b; e--; joined[a][b] = true) scanf("%d %d", &a, &b);
    paint(0);
}
