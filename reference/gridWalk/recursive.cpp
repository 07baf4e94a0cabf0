// A depth-first walk by recursion.
#include <iostream>
#include <string>
#include <vector>

const int STEPS[4][2] = {{0, 1}, {-1, 0}, {0, -1}, {1, 0}};  // right, up, left, down

int m, n;
std::vector<std::string> board;
std::vector<std::vector<bool>> visited;

void enter(int r, int c) {
    if (r < 0 || r >= m || c < 0 || c >= n || visited[r][c]) return;
    visited[r][c] = true;  // for good: unlike a search, a walk never undoes this
    std::cout << board[r][c];
    for (const auto& step : STEPS) enter(r + step[0], c + step[1]);
}

int main() {
    std::cin >> m >> n;
    board.resize(m);
    for (std::string& row : board) std::cin >> row;
    int r, c;
    std::cin >> r >> c;
    visited.assign(m, std::vector<bool>(n));
    enter(r, c);
    std::cout << '\n';
}
