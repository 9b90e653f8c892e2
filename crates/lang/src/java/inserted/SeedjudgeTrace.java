class SeedjudgeTrace {
    static long[] hits = new long[SITES];
    static long since, next;
    static void hit(int site) {
        if (hits[site]++ == 0) { System.err.print("\n@first " + site + "\n"); since = 0; next = 256; }
        if (++since != next) return;
        next *= 2;
        StringBuilder counts = new StringBuilder("\n@loops");
        for (int i = 0; i < COUNTS; i++) counts.append(' ').append(hits[i]);
        System.err.print(counts.append('\n'));
        if (since >= FUELL) Runtime.getRuntime().halt(3);
    }
}
