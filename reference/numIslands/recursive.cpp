// Islands by recursive flood fill.
#include <iostream>
#include <string>
#include <vector>

int m, n;
std::vector<std::string> grid;

// Turn the whole island at (r, c) into water, so that it is counted once.
void sink(int r, int c) {
    if (r < 0 || r >= m || c < 0 || c >= n || grid[r][c] != '1') return;
    grid[r][c] = '0';
    sink(r, c + 1);
    sink(r - 1, c);
    sink(r, c - 1);
    sink(r + 1, c);
}

int main() {
    std::cin >> m >> n;
    grid.resize(m);
    for (std::string& row : grid) std::cin >> row;

    int islands = 0;
    for (int r = 0; r < m; r++) {
        for (int c = 0; c < n; c++) {
            if (grid[r][c] != '1') continue;
            islands++;
            sink(r, c);
        }
    }
    std::cout << islands << '\n';
}
