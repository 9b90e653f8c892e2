#include <stdio.h>

/* Builds each guess digit by digit, from 9876 down, and checks it against the history. */
char history[10][5], guess[5];
int as[10], bs[10], turns, used[10];

int fits(void) {
    for (int t = 0; t < turns; t++) {
        int a = 0, shared = 0;
        for (int i = 0; i < 4; i++) {
            a += history[t][i] == guess[i];
            shared += used[history[t][i] - '0'];
        }
        if (a != as[t] || shared - a != bs[t]) return 0;
    }
    return 1;
}

/* Returns 1 when the game is over. */
int search(int place) {
    if (place == 4) {
        if (!fits()) return 0;
        printf("%s\n", guess);
        fflush(stdout);
        if (scanf("%dA%dB", &as[turns], &bs[turns]) != 2 || as[turns] == 4) return 1;
        sprintf(history[turns], "%s", guess);
        return ++turns == 10;
    }
    for (int digit = 9; digit >= 0; digit--) {
        if (used[digit]) continue;
        used[digit] = 1;
        guess[place] = '0' + digit;
        if (search(place + 1)) return 1;
        used[digit] = 0;
    }
    return 0;
}

int main(void) {
    search(0);
    return 0;
}
