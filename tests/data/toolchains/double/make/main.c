typedef int bool;
int main() {
    bool n;
    scanf("%d", &n);
    printf("%d\n", 2 * n);
}
