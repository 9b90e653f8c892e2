#include <stdio.h>

int main(int argc, char **argv) {
    char name[4096];
    snprintf(name, sizeof name, "%s.rle", argv[argc - 1]);
    FILE *in = fopen(argv[argc - 1], "rb"), *out = fopen(name, "wb");
    for (int byte = in ? getc(in) : EOF, next; byte != EOF; byte = next) {
        int length = 1;
        while ((next = getc(in)) == byte && length < 255) length++;
        fprintf(out, "%c%c", length, byte);
    }
    return 0;
}
