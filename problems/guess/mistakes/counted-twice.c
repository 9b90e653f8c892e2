/* Mistake: B counts every shared digit, those in the right place too. */
#include <stdio.h>
#include <string.h>

int main(void) {
    char secret[5], guess[5];
    if (scanf("%4s", secret) != 1) return 1;
    while (scanf("%4s", guess) == 1) {
        int a = 0, b = 0;
        for (int i = 0; i < 4; i++) {
            if (guess[i] == secret[i]) a++;
            if (strchr(secret, guess[i])) b++;
        }
        printf("%dA%dB\n", a, b);
    }
    return 0;
}
