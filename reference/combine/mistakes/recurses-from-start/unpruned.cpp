#include <cstdio>
int n, k, path[42];
void extend(int start, int size) {
    if (size == k) {
        for (int i = 0; i < k; i++) printf("%d ", path[i]);
        puts("");
        return;
    }
    for (int i = start; i <= n; i++) {
        path[size] = i;
        extend(start + 1, size + 1);
    }
}
int main() {
    scanf("%d %d", &n, &k);
    extend(1, 0);
}
