// Three-colorings by recursion, one vertex at a time.
#include <iostream>
#include <vector>

const int UNCOLORED = -1;

int v;
std::vector<std::vector<int>> neighbors;
std::vector<int> colors;

bool fits(int vertex, int color) {
    for (int other : neighbors[vertex])
        if (colors[other] == color) return false;
    return true;
}

void paint(int vertex) {
    if (vertex == v) {
        for (int i = 0; i < v; i++) std::cout << colors[i] << (i + 1 < v ? ' ' : '\n');
        return;
    }
    for (int color = 0; color < 3; color++) {
        if (!fits(vertex, color)) continue;
        colors[vertex] = color;
        paint(vertex + 1);
        colors[vertex] = UNCOLORED;  // or it would hold back the vertices before it
    }
}

int main() {
    int e;
    std::cin >> v >> e;
    neighbors.resize(v);
    colors.assign(v, UNCOLORED);
    for (int i = 0; i < e; i++) {
        int a, b;
        std::cin >> a >> b;
        neighbors[a].push_back(b);
        neighbors[b].push_back(a);
    }
    paint(0);
}
