#include <stdio.h>

int exponent(int *n, int prime) {
    int count = 0;
    for (; *n % prime == 0; *n /= prime) count++;
    return count;
}

/* Fives and sevens stand alone. Twos pack into eights and threes into nines, and this is the
   best way to write the twos and the three that are left over. */
const char *leftover[3][2] = {{"", "3"}, {"2", "6"}, {"4", "26"}};

void solve(int n) {
    int times[10] = {0};
    times[1] = n == 1;
    int twos = exponent(&n, 2), threes = exponent(&n, 3);
    times[5] = exponent(&n, 5);
    times[7] = exponent(&n, 7);
    times[8] = twos / 3;
    times[9] = threes / 2;
    for (const char *c = leftover[twos % 3][threes % 2]; *c; c++) times[*c - '0']++;

    if (n > 1) {
        printf("-1\n");
        return;
    }
    for (int digit = 1; digit <= 9; digit++)
        for (int i = 0; i < times[digit]; i++) printf("%d", digit);
    printf("\n");
}

int main(void) {
    int t, n;
    if (scanf("%d", &t) != 1) return 1;
    while (t-- > 0 && scanf("%d", &n) == 1) solve(n);
    return 0;
}
