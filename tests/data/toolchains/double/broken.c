int main() { printf("%d\n", undeclared); }
