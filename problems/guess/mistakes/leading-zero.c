/* Mistake: the codes are read as numbers, so a leading 0 is never compared. */
#include <stdio.h>

int main(void) {
    int secret, guess;
    if (scanf("%d", &secret) != 1) return 1;
    while (scanf("%d", &guess) == 1) {
        int a = 0, b = 0;
        for (int s = secret, i = 0; s > 0; s /= 10, i++) {
            for (int g = guess, j = 0; g > 0; g /= 10, j++) {
                if (s % 10 != g % 10) continue;
                if (i == j) a++;
                else b++;
            }
        }
        printf("%dA%dB\n", a, b);
    }
    return 0;
}
