// Queens by recursion, one to a row, with tables of the columns and diagonals under attack.
#include <iostream>
#include <string>
#include <vector>

int n;
std::vector<std::string> board;
// r + c is the same all along a rising diagonal, and r - c along a falling one.
std::vector<bool> column, rising, falling;

void place(int r) {
    if (r == n) {
        for (const std::string& row : board) std::cout << row << '\n';
        std::cout << '\n';
        return;
    }
    for (int c = 0; c < n; c++) {
        if (column[c] || rising[r + c] || falling[r - c + n - 1]) continue;
        column[c] = rising[r + c] = falling[r - c + n - 1] = true;
        board[r][c] = 'Q';
        place(r + 1);
        board[r][c] = '.';
        column[c] = rising[r + c] = falling[r - c + n - 1] = false;
    }
}

int main() {
    std::cin >> n;
    board.assign(n, std::string(n, '.'));
    column.resize(n);
    rising.resize(2 * n - 1);
    falling.resize(2 * n - 1);
    place(0);
}
