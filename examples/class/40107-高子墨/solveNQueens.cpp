#include <iostream>
using namespace std;

int n;
char b[12][12];
bool lie[12], pie[24], na[24];  // 列、撇、捺

void dfs(int i) {
    if (i == n) {
        for (int k = 0; k < n; k++) cout << b[k] << '\n';
        cout << '\n';
        return;
    }
    for (int j = 0; j < n; j++) b[i][j] = '.';
    for (int j = 0; j < n; j++) {
        if (lie[j] || pie[i + j] || na[i - j + n - 1]) continue;
        lie[j] = pie[i + j] = na[i - j + n - 1] = true;
        b[i][j] = 'Q';
        dfs(i + 1);
        b[i][j] = '.';
        lie[j] = pie[i + j] = na[i - j + n - 1] = false;
    }
}

int main() {
    cin >> n;
    dfs(0);
}
