int main() {
    int n, *p = malloc(sizeof(int));
    scanf("%d", &n);
    memset(p, 0, sizeof(int));
    printf("%d\n", (int)sqrt(4.0) * n + *p);
}
