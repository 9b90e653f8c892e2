/* Mistake: blocks with the same digit are counted as different. */
#include <stdio.h>

int main(void) {
    char blocks[17];
    if (scanf("%*d") == EOF) return 1;
    while (scanf("%16s", blocks) == 1) {
        long long rows = 1;
        int sum = 0;
        for (int i = 0; blocks[i]; i++) {
            sum += blocks[i] <= '9' ? blocks[i] - '0' : blocks[i] - 'A' + 10;
            rows *= i + 1;
        }
        printf("%lld\n", sum % 5 == 0 ? rows : 0);
    }
    return 0;
}
