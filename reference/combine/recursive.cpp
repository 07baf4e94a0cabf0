// Subsets of size k by recursion, each built in increasing order so that it is found once.
#include <cstdio>
#include <vector>

void extend(int n, int k, int start, std::vector<int>& path) {
    int needed = k - static_cast<int>(path.size());
    if (needed == 0) {
        for (int i = 0; i < k; i++) std::printf("%d%c", path[i], i + 1 < k ? ' ' : '\n');
        return;
    }
    // The pruning: past this number, fewer remain than are needed.
    int last = n - needed + 1;
    for (int number = start; number <= last; number++) {
        path.push_back(number);
        extend(n, k, number + 1, path);
        path.pop_back();
    }
}

int main() {
    int n, k;
    if (std::scanf("%d %d", &n, &k) != 2) return 1;
    std::vector<int> path;
    extend(n, k, 1, path);
}
