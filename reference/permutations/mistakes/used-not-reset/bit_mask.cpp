#include <cstdio>
int n, used, path[9];
void extend(int k) {
    if (k == n) {
        for (int i = 0; i < n; i++) printf("%d ", path[i]);
        puts("");
    }
    for (int x = 1; x <= n; x++) {
        if (used >> x & 1) continue;
        used |= 1 << x;
        path[k] = x;
        extend(k + 1);
    }
}
int main() {
    scanf("%d", &n);
    extend(0);
}
