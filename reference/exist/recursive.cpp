// Word search by depth-first recursion, with a table of the cells on the current trace.
#include <iostream>
#include <string>
#include <vector>

const int STEPS[4][2] = {{0, 1}, {-1, 0}, {0, -1}, {1, 0}};

int m, n;
std::vector<std::string> board;
std::vector<std::vector<bool>> visited;
std::string word;

// Can the word, from its letter `at` on, be traced from (r, c)?
bool trace(int r, int c, std::size_t at) {
    if (r < 0 || r >= m || c < 0 || c >= n) return false;
    if (visited[r][c] || board[r][c] != word[at]) return false;
    if (at + 1 == word.size()) return true;
    visited[r][c] = true;
    for (const auto& step : STEPS)
        if (trace(r + step[0], c + step[1], at + 1)) return true;
    visited[r][c] = false;  // a dead end, but another trace may need this cell
    return false;
}

int main() {
    std::cin >> m >> n;
    board.resize(m);
    for (std::string& row : board) std::cin >> row;
    std::cin >> word;
    visited.assign(m, std::vector<bool>(n));

    bool found = false;
    for (int r = 0; r < m; r++)
        for (int c = 0; c < n; c++) found = found || trace(r, c, 0);
    std::cout << (found ? "true" : "false") << '\n';
}
