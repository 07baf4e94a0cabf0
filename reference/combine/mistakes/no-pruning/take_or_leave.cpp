#include <cstdio>
int n, k, path[42];
void decide(int x, int size) {
    if (size == k) {
        for (int i = 0; i < k; i++) printf("%d ", path[i]);
        puts("");
        return;
    }
    if (x > n) return;
    path[size] = x;
    decide(x + 1, size + 1);
    decide(x + 1, size);
}
int main() {
    scanf("%d %d", &n, &k);
    decide(1, 0);
}
