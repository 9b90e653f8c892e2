class SeedjudgeChoiceFILE {
    static final int NUMBER = Integer.parseInt(System.getenv("SEEDJUDGE_CHOICE"));
}
