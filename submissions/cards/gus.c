#include <stdio.h>
#include <stdlib.h>

int value(const char *card) {
    int rank, suit;
    switch (card[1]) {
        case 'A': rank = 0; break;
        case 'J': rank = 11; break;
        case 'Q': rank = 12; break;
        case 'K': rank = 13; break;
        default: rank = card[1] - '0';
    }
    switch (card[0]) {
        case 'S': suit = 0; break;
        case 'H': suit = 1; break;
        case 'D': suit = 2; break;
        default: suit = 3;
    }
    return rank * 4 + suit;
}

int compare(const void *a, const void *b) { return value(a) - value(b); }

int main(void) {
    char cards[13][4];
    for (int i = 0; i < 13; i++) scanf("%3s", cards[i]);
    qsort(cards, 13, sizeof cards[0], compare);
    for (int i = 0; i < 13; i++) printf("%s ", cards[i]);
    printf("\n");
    return 0;
}
