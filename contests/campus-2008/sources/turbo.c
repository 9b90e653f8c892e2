/* Written for a DOS compiler, so it does not build. */
#include <graphics.h>
#include <stdio.h>

int main(void) {
    int driver = DETECT, mode;
    initgraph(&driver, &mode, "");
    printf("0\n");
    return 0;
}
