/* Mistake: the replies stop at the first right guess. */
#include <stdio.h>
#include <string.h>

int main(void) {
    char secret[5], guess[5];
    if (scanf("%4s", secret) != 1) return 1;
    for (int a = 0, b; a < 4 && scanf("%4s", guess) == 1;) {
        a = b = 0;
        for (int i = 0; i < 4; i++) {
            if (guess[i] == secret[i]) a++;
            else if (strchr(secret, guess[i])) b++;
        }
        printf("%dA%dB\n", a, b);
    }
    return 0;
}
