#include <stdio.h>

int main(void) {
    int low = 1, high;
    char reply[16];
    scanf("%d", &high);
    do {
        int guess = (low + high) / 2;
        printf("%d\n", guess);
        fflush(stdout);
        scanf("%15s", reply);
        if (reply[0] == 'h') low = guess + 1;
        if (reply[0] == 'l') high = guess - 1;
    } while (reply[0] != 'c');
    return 0;
}
