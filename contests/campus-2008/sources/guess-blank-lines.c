/* The right replies, with an empty line after each. */
#include <stdio.h>

int main(void) {
    char secret[8], guess[8];
    scanf("%7s", secret);
    while (scanf("%7s", guess) == 1) {
        int a = 0, b = 0;
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < 4; j++)
                if (secret[i] == guess[j]) i == j ? a++ : b++;
        printf("%dA%dB\n\n", a, b);
    }
    return 0;
}
