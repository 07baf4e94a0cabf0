#include <iostream>
using namespace std;

int V, E, hue[30];
bool linked[30][30];

void tint(int u) {
    for (hue[u] = 0; hue[u] < 3; hue[u]++) {
        int w = 0;
        while (w < u && !(linked[u][w] && hue[w] == hue[u])) w++;
        if (w < u) continue;
        if (u < V - 1) {
            tint(u + 1);
        } else {
            for (int i = 0; i < V; i++) cout << hue[i] << " ";
            cout << "\n";
            return;
        }
    }
}

int main() {
    cin >> V >> E;
    for (int a, b; E-- && cin >> a >> b;) linked[a][b] = linked[b][a] = true;
    tint(0);
}
