#include <iostream>
#include <string>

void choose(int top, int wanted, const std::string& line) {
    if (wanted == 0) {
        std::cout << line << "\n";
        return;
    }
    for (; top >= wanted; top--) choose(top - 1, wanted - 1, std::to_string(top) + " " + line);
}

int main() {
    int n, k;
    std::cin >> n >> k;
    choose(n, k, "");
    return 0;
}
