class Solution {
  int twice(int n) {
    int total = 0;
    for (int i = 0; i <= n; i++) {
      total += 2;
    }
    return total;
  }
}
