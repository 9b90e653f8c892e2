#include <stdio.h>
#include <string.h>

static void pack(FILE *in, FILE *out) {
    int byte = getc(in);
    while (byte != EOF) {
        int length = 1, next;
        while ((next = getc(in)) == byte && length < 255) length++;
        putc(length, out);
        putc(byte, out);
        byte = next;
    }
}

int main(int argc, char **argv) {
    const char *input = NULL, *output = NULL;
    int shows_sizes = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "-s") == 0) shows_sizes = 1;
        else if (strcmp(argv[i], "-o") == 0) output = argv[++i];
        else input = argv[i];
    }
    if (!input) {
        fputs("Usage: pack [-s] [-o OUTPUT] FILE\n", stderr);
        return 2;
    }
    char usual[4096];
    snprintf(usual, sizeof usual, "%s.rle", input);
    if (!output) output = usual;
    FILE *in = fopen(input, "rb");
    FILE *out = in ? fopen(output, "wb") : NULL;
    if (!out) {
        perror(in ? output : input);
        return 1;
    }
    pack(in, out);
    if (shows_sizes) printf("%ld -> %ld bytes\n", ftell(in), ftell(out));
    return fclose(out) != 0;
}
