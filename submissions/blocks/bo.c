#include <stdio.h>
#include <string.h>

int main(void) {
    long long choose[17][17] = {{0}};
    for (int n = 0; n <= 16; n++) {
        choose[n][0] = 1;
        for (int k = 1; k <= n; k++) choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
    }

    int t;
    char s[20];
    if (scanf("%d", &t) != 1) return 1;
    while (t-- > 0 && scanf("%19s", s) == 1) {
        /* The order does not change the remainder, so test the number as it is given. */
        unsigned long long number;
        sscanf(s, "%llx", &number);

        /* Choose the places of the 1s, then of the 2s among those left, and so on. */
        int places = strlen(s);
        long long ways = number % 5 == 0;
        for (const char *digit = "123456789ABCDEF"; *digit; digit++) {
            int k = 0;
            for (int i = 0; s[i]; i++) k += s[i] == *digit;
            ways *= choose[places][k];
            places -= k;
        }
        printf("%lld\n", ways);
    }
    return 0;
}
