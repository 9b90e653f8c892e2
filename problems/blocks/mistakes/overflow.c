/* Mistake: the factorials are held in 32 bits. */
#include <stdio.h>

int main(void) {
    char blocks[17];
    if (scanf("%*d") == EOF) return 1;
    while (scanf("%16s", blocks) == 1) {
        /* Unsigned, so that they wrap round in the same way under every compiler. */
        unsigned orders = 1, same_row = 1, copies[16] = {0}, sum = 0;
        for (int i = 0; blocks[i]; i++) {
            int digit = blocks[i] <= '9' ? blocks[i] - '0' : blocks[i] - 'A' + 10;
            sum += digit;
            orders *= i + 1;
            same_row *= ++copies[digit];
        }
        printf("%d\n", sum % 5 == 0 ? (int)orders / (int)same_row : 0);
    }
    return 0;
}
