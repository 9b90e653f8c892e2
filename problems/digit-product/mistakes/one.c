/* Mistake: N = 1 gives 0, since no digit is taken out of it. */
#include <stdio.h>

int main(void) {
    int count, n;
    if (scanf("%d", &count) != 1) return 1;
    while (count-- > 0 && scanf("%d", &n) == 1) {
        long long number = 0, place = 1;
        for (int digit = 9; digit >= 2; digit--)
            for (; n % digit == 0; n /= digit, place *= 10) number += digit * place;
        printf("%lld\n", n == 1 ? number : -1);
    }
    return 0;
}
