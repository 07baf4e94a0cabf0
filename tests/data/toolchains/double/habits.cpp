#include <iostream>
#include <string>
using namespace std;
enum Rows { ROWS = 1 };
enum Columns { COLUMNS = 1 };
int main() {
    register uint64_t factor = ROWS + COLUMNS;
    long long n;
    cin >> n;
    int narrowed[] = {n};
    cout << factor * narrowed[0] << endl;
}
