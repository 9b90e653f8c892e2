#include <stdio.h>
#include <string.h>

char guess[5] = "0123";

int ask(void) {
    int a, b;
    printf("%s\n", guess);
    fflush(stdout);
    if (scanf("%dA%dB", &a, &b) != 2) return 4;
    return a;
}

/* try every digit in every place, and keep a change when A goes up */
int main(void) {
    int best = ask();
    for (int place = 0; place < 4; place++)
        for (char digit = '0'; digit <= '9' && best < 4; digit++) {
            char before[5], *twin = strchr(guess, digit);
            strcpy(before, guess);
            if (twin) *twin = guess[place];
            guess[place] = digit;
            int a = ask();
            if (a > best) best = a;
            else strcpy(guess, before);
        }
    return 0;
}
