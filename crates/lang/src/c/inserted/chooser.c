#ifndef SEEDJUDGE_CHOOSES
#define SEEDJUDGE_CHOOSES
extern char *seedjudge_lookup(const char *) __asm__("getenv");
__attribute__((weak)) int seedjudge_choice;
__attribute__((constructor(101))) static void seedjudge_choose(void) {
    const char *digit = seedjudge_lookup("SEEDJUDGE_CHOICE");
    for (seedjudge_choice = 0; *digit; digit++) seedjudge_choice = 10 * seedjudge_choice + *digit - '0';
}
#endif
