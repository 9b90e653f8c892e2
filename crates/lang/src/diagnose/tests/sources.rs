use super::*;

#[test]
fn a_seed_is_ignored_when_srand_never_gets_it() {
    let found = |source| in_c(source, seed::in_source);
    assert_fires(
        found("\nsrand((unsigned) time(NULL)); rand();"),
        Cause::SeedIgnored,
        "Line 2 seeds",
    );
    assert_fires(found("// srand(seed);\nrand();"), Cause::SeedIgnored, "never `srand`");
    assert_silent(found("srand(seed); /* srand(time(0)); */ rand(); time(0);"));
    assert_silent(found("srand(time(0)); srand(seed); rand();"));
    assert_silent(found("srand(time); rand();"));
    assert_silent(found("int rand(void) { return state *= 3; } int x = rand();"));
}

#[test]
fn another_generator_is_named_only_when_it_replaces_rand() {
    let found = |source| in_c(source, seed::in_source);
    assert_fires(found("std::mt19937 draw(seed);"), Cause::OtherGenerator, "`mt19937`");
    assert_silent(found("std::mt19937 unused; srand(seed); rand();"));
}

#[test]
fn one_output_for_different_answers_means_an_ignored_seed() {
    let found = |source, cases: &[(&[u8], &[u8])]| {
        in_c(source, |code| seed::same_for_every_seed(code, cases))
    };
    assert_fires(found("rand()", &[(b"1", b"7"), (b"2", b"7")]), Cause::SeedIgnored, "same output");
    assert_silent(found("rand()", &[(b"1", b"7"), (b"2", b"8")]));
    assert_silent(found("rand()", &[(b"1", b"7"), (b"1", b"7")]));
    assert_silent(found("puts(\"7\")", &[(b"1", b"7"), (b"2", b"7")]));
}

#[test]
fn a_windows_format_counts_only_in_a_string_that_is_used() {
    assert_fires(
        in_c("\nprintf(\"%I64d\", n);", |code| code.support().habit(code, Symptom::WrongValues)),
        Cause::WindowsHabit,
        "Write `%lld`",
    );
    assert_silent(in_c("// %I64d\n#define LL \"%I64d\"\n", |code| {
        code.support().habit(code, Symptom::WrongValues)
    }));
}

#[test]
fn a_loop_on_scanf_must_test_its_result() {
    assert_fires(
        in_c("while (scanf(\"%d\", &(n))) {}", |code| {
            code.support().habit(code, Symptom::NeverEnds)
        }),
        Cause::EndOfInput,
        "line 1",
    );
    assert_silent(in_c("while (scanf(\"%d\", &(n)) == 1) {}", |code| {
        code.support().habit(code, Symptom::NeverEnds)
    }));
}

#[test]
fn opening_a_file_is_named_unless_it_is_switched_off() {
    let call = "freopen(\"in.txt\", \"r\", stdin);\n";
    assert_fires(in_c(call, habit::opens_file), Cause::OpensFile, "Line 1");
    assert!(in_c(r#"scanf("%d", &n); fopen("scratch", "w");"#, habit::opens_file).is_none());
    assert_silent(in_c(&format!("#ifdef LOCAL\n{call}#endif\n"), habit::opens_file));
}
