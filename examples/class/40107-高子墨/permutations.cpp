#include <cstdio>

int n, slot[9];

void place(int depth, int taken) {
    if (depth == n) {
        for (int i = 0; i < n; ++i) printf("%d%c", slot[i], i + 1 < n ? ' ' : '\n');
        return;
    }
    for (int x = 1; x <= n; ++x)
        if (!(taken >> x & 1)) {
            slot[depth] = x;
            place(depth + 1, taken | 1 << x);
        }
}

int main() {
    scanf("%d", &n);
    place(0, 0);
}
