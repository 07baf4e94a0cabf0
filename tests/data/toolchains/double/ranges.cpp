#include <algorithm>
#include <cstdio>
int main() {
    int numbers[2] = {2000};
    scanf("%d", numbers + 1);
    std::ranges::sort(numbers);
    printf("%d\n", 2 * numbers[0]);
}
