class Reference {
    static int larger(int a, int b) {
        return Math.max(a, b);
    }
}
