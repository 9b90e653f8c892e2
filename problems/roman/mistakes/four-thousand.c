/* Mistake: any number of thousands is allowed. */
#include <stdio.h>
#include <string.h>

static const char *const PARTS[] = {"M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"};
static const int WORTH[] = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};

int main(void) {
    char text[21];
    if (scanf("%*d") == EOF) return 1;
    while (scanf("%20s", text) == 1) {
        int value = 0;
        const char *rest = text;
        for (int i = 0; i < 13; i++)
            for (size_t length = strlen(PARTS[i]); strncmp(rest, PARTS[i], length) == 0; rest += length)
                value += WORTH[i];

        char standard[64] = "";
        for (int i = 0, left = value; i < 13; i++)
            for (; left >= WORTH[i]; left -= WORTH[i]) strcat(standard, PARTS[i]);
        if (strcmp(standard, text) == 0) printf("%d\n", value);
        else puts("invalid");
    }
    return 0;
}
