int ascending(int *a, int *b) { return *a - *b; }
int note() { return; }
int twice(int n) {
    int numbers[2] = {2000, n}, none = NULL;
    qsort(numbers, 2, sizeof(int), ascending);
    return 2 * numbers[none];
}
