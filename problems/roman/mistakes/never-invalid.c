/* Mistake: every string gets a value, by subtracting a letter that stands before a larger one. */
#include <stdio.h>

static const int WORTH[128] = {['I'] = 1,   ['V'] = 5,   ['X'] = 10,  ['L'] = 50,
                               ['C'] = 100, ['D'] = 500, ['M'] = 1000};

int main(void) {
    char text[21];
    if (scanf("%*d") == EOF) return 1;
    while (scanf("%20s", text) == 1) {
        int value = 0;
        for (int i = 0; text[i]; i++) {
            int worth = WORTH[(int)text[i]];
            value += worth < WORTH[(int)text[i + 1]] ? -worth : worth;
        }
        printf("%d\n", value);
    }
    return 0;
}
