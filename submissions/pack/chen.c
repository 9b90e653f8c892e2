#include <stdio.h>
#include <unistd.h>

int main(int argc, char *argv[]) {
    char name[300] = "";
    int sizes = 0, option;
    while ((option = getopt(argc, argv, "so:")) != -1) {
        if (option == 's') sizes = 1;
        if (option == 'o') sprintf(name, "%s", optarg);
    }
    if (optind == argc) {
        fprintf(stderr, "Usage: pack [-s] [-o OUTPUT] FILE\n");
        return 1;
    }
    FILE *in = fopen(argv[optind], "r");
    if (in == NULL) {
        fprintf(stderr, "%s not found\n", argv[optind]);
        return 1;
    }
    if (name[0] == 0) sprintf(name, "%s.rle", argv[optind]);
    FILE *out = fopen(name, "w");
    int c, last = EOF, count = 0;
    while ((c = fgetc(in)) != EOF) {
        if (count > 0 && (c != last || count == 255)) {
            fputc(count, out);
            fputc(last, out);
            count = 0;
        }
        last = c;
        count++;
    }
    if (sizes) printf("%ld -> %ld bytes\n", ftell(in), ftell(out));
    return 0;
}
