int generator = 2;
int twice(int n) {
    assert(n >= 0);
    return generator * n;
}
