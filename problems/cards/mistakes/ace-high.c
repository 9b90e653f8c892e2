/* Mistake: the ace is the highest rank. */
#include <stdio.h>

int main(void) {
    char hand[13][4];
    for (int i = 0; i < 13; i++)
        if (scanf("%3s", hand[i]) != 1) return 1;

    int printed = 0;
    for (const char *rank = "234567891JQKA"; *rank; rank++)
        for (const char *suit = "SHDC"; *suit; suit++)
            for (int i = 0; i < 13; i++)
                if (hand[i][0] == *suit && hand[i][1] == *rank)
                    printf("%s%c", hand[i], ++printed < 13 ? ' ' : '\n');
    return 0;
}
