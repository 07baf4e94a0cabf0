class Solution {
    record Half(int size) {}

    int twice(int n) {
        var half = new Half(n);
        return 2 * half.size();
    }
}
