class Larger {
    static int larger(int a, int b) {
        return 0;
    }
}
