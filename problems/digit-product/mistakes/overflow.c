/* Mistake: the answer is built in 32 bits. */
#include <stdio.h>

int main(void) {
    int count, n;
    if (scanf("%d", &count) != 1) return 1;
    while (count-- > 0 && scanf("%d", &n) == 1) {
        /* Unsigned, so that it wraps round in the same way under every compiler. */
        unsigned number = n == 1, place = 1;
        for (int digit = 9; digit >= 2; digit--)
            for (; n % digit == 0; n /= digit, place *= 10) number += digit * place;
        printf("%d\n", n == 1 ? (int)number : -1);
    }
    return 0;
}
