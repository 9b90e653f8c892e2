/* Mistake: a number is taken to be divisible by 5 when it ends in 5, A or F. */
#include <stdio.h>

int main(void) {
    char blocks[17];
    if (scanf("%*d") == EOF) return 1;
    while (scanf("%16s", blocks) == 1) {
        long long rows = 1;
        int length = 0, copies[128] = {0};
        for (; blocks[length]; length++) rows = rows * (length + 1) / ++copies[(int)blocks[length]];
        printf("%lld\n", rows * (copies['5'] + copies['A'] + copies['F']) / length);
    }
    return 0;
}
