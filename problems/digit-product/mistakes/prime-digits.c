/* Mistake: the smallest factors are taken out first, so 8 becomes 222. */
#include <stdio.h>

int main(void) {
    int count, n;
    if (scanf("%d", &count) != 1) return 1;
    while (count-- > 0 && scanf("%d", &n) == 1) {
        char digits[32] = "1";
        int length = 0;
        for (int digit = 2; digit <= 9; digit++)
            for (; n % digit == 0; n /= digit) digits[length++] = '0' + digit;
        puts(n == 1 ? digits : "-1");
    }
    return 0;
}
