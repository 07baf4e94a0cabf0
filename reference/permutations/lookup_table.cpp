// Permutations by recursion, with a table that says at once whether a number is in use.
#include <cstdio>
#include <vector>

void extend(int n, std::vector<int>& path, std::vector<bool>& used) {
    if (static_cast<int>(path.size()) == n) {
        for (int i = 0; i < n; i++) std::printf("%d%c", path[i], i + 1 < n ? ' ' : '\n');
        return;
    }
    for (int number = 1; number <= n; number++) {
        if (used[number]) continue;
        used[number] = true;
        path.push_back(number);
        extend(n, path, used);
        path.pop_back();
        used[number] = false;
    }
}

int main() {
    int n;
    if (std::scanf("%d", &n) != 1) return 1;
    std::vector<int> path;
    std::vector<bool> used(n + 1);
    extend(n, path, used);
}
