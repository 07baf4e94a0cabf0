class Solution {
public:
    bool exist(vector<vector<char>>& board, string word) {
        for (int y = 0; y < (int)board.size(); y++)
            for (int x = 0; x < (int)board[y].size(); x++)
                if (match(board, word.c_str(), y, x)) return true;
        return false;
    }

private:
    bool match(vector<vector<char>>& b, const char* w, int y, int x) {
        if (!*w) return true;
        if (y < 0 || x < 0 || y == (int)b.size() || x == (int)b[y].size()) return false;
        if (b[y][x] != *w) return false;
        b[y][x] = '*';  // 标记为已访问
        return match(b, w + 1, y - 1, x) || match(b, w + 1, y + 1, x) ||
               match(b, w + 1, y, x - 1) || match(b, w + 1, y, x + 1);
    }
};
