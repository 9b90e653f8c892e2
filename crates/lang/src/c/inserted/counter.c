#ifndef SEEDJUDGE_TRACE
#define SEEDJUDGE_TRACE
extern int seedjudge_log(int, const char *, ...) __asm__("dprintf");
extern void seedjudge_stop(int) __asm__("_exit");
__attribute__((weak)) unsigned long seedjudge_hits[SITES], seedjudge_since, seedjudge_next;
static __inline__ void seedjudge_hit(int site) {
    if (!seedjudge_hits[site]++) {
        seedjudge_log(2, "\n@first %d\n", site);
        seedjudge_since = 0, seedjudge_next = 256;
    }
    if (++seedjudge_since != seedjudge_next) return;
    seedjudge_next *= 2;
    seedjudge_log(2, "\n@loops");
    for (site = 0; site < COUNTS; site++) seedjudge_log(2, " %lu", seedjudge_hits[site]);
    seedjudge_log(2, "\n");
    if (seedjudge_since >= FUEL) seedjudge_stop(3);
}
#endif
