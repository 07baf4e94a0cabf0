int twice(int n) { return *(volatile int*)(long long)n; }
