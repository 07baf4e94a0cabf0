// Rooks by recursion, one to a row, with a table of the columns in use.
#include <iostream>
#include <string>
#include <vector>

int n;
std::vector<std::string> board;
std::vector<bool> taken;

void place(int r) {
    if (r == n) {
        for (const std::string& row : board) std::cout << row << '\n';
        std::cout << '\n';
        return;
    }
    for (int c = 0; c < n; c++) {
        if (taken[c]) continue;
        taken[c] = true;
        board[r][c] = 'Q';
        place(r + 1);
        board[r][c] = '.';
        taken[c] = false;
    }
}

int main() {
    std::cin >> n;
    board.assign(n, std::string(n, '.'));
    taken.resize(n);
    place(0);
}
