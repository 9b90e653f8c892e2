//! With `prompts = "ignore"`, a result is never taken for a prompt.
#![cfg(target_os = "linux")]

use super::*;
use crate::harness::{case_verdicts, verdicts};

const BANK: &str = include_str!("../../../problems/bank/reference.c");
const BANK_INPUTS: [&str; 4] =
    ["3 0", "1 10 2 11 3 2 10 3 0", "7 1 5 3 0", "1 100 3 2 99 2 2 3 1 1000000 3 0"];

/// Its menu is of finished lines, and its results are words.
const PRIMES: &str = r#"#include <stdio.h>
static long ask(const char *prompt) {
    long number = 0;
    printf("%s", prompt);
    return scanf("%ld", &number) == 1 ? number : 0;
}
int main(void) {
    long n;
    while ((n = ask("\n== Is it prime ==\nType a number, or 0 to stop\n")) != 0) {
        long d = 2;
        while (d * d <= n && n % d != 0) d++;
        if (n < 2) { puts("neither"); continue; }
        if (d * d > n) { puts("prime"); } else { puts("not prime"); printf("%ld x %ld\n", d, n / d); }
    }
}"#;

/// Its results are mostly bare numbers, and it reads to the end of the input.
const TOTALS: &str = r#"#include <stdio.h>
static long ask(const char *prompt) {
    long number = 0;
    printf("%s", prompt);
    return scanf("%ld", &number) == 1 ? number : 0;
}
int main(void) {
    long n, total = 0, count = 0;
    while ((n = ask("Mark (1 to 100): ")) != 0) {
        if (n > 100) { puts("Too high"); continue; }
        total += n; count++;
        printf("%ld\n", total);
    }
    printf("Mean: %.1f\n", 1.0 * total / count);
}"#;

fn problem(inputs: &[&str], groups: &[(&str, &str)]) -> String {
    let mut text = "reference = 'reference.c'\n".to_owned();
    for (prompts, args) in groups {
        text += &format!("[[group]]\nname = '{prompts}'\npoints = 50\n");
        text += &format!("compare = {{ prompts = '{prompts}' }}\n");
        for (number, input) in inputs.iter().enumerate() {
            let lines = input.replace(' ', "\\n");
            text += &format!("[[group.case]]\nname = '{prompts}-{number}'\n");
            text += &format!("args = [{args}]\ninput = \"{lines}\\n\"\n");
        }
    }
    text
}

/// Grades copies of `right` that have one of `changes` each, or one of `extras` before one of `places`.
/// Each case runs twice: with prompts that are ignored, and with none.
fn assert_faults_fail_alike(
    right: &str,
    inputs: &[&str],
    changes: &[(&str, &str)],
    extras: &[&str],
    places: &[&str],
) {
    let quiet_if_told = |source: &str| {
        let source = source.replace(r#"printf("%s", prompt)"#, r#"if (asks) printf("%s", prompt)"#);
        let main = "main(int argc, char **argv) { asks = argc == 1;";
        format!("int asks;\n{}", source.replace("main(void) {", main))
    };
    let course = course(&problem(inputs, &[("count", "'quiet'"), ("ignore", "")]), &[]);
    course.write("reference.c", quiet_if_told(right).replace("argc == 1", "0"));
    course.write("class/right.c", quiet_if_told(right));
    let changed = changes.iter().map(|&(old, new)| (old, new.to_owned()));
    let added =
        places.iter().flat_map(|&at| extras.iter().map(move |it| (at, format!("{it} {at}"))));
    let faults: Vec<_> = changed.chain(added).collect();
    assert!(faults.len() >= 30);
    for (number, (old, new)) in faults.iter().enumerate() {
        course.write(&format!("class/f{number}.c"), quiet_if_told(&right.replacen(old, new, 1)));
    }
    let gradebook = graded(&course);
    assert_eq!(grade_of(&gradebook, "right")["verdict"], "AC");
    for (number, fault) in faults.iter().enumerate() {
        let verdicts = case_verdicts(grade_of(&gradebook, &format!("f{number}")));
        let passes: Vec<_> = verdicts.iter().map(|&verdict| verdict == "AC").collect();
        let (without_prompts, with_them) = passes.split_at(inputs.len());
        assert!(without_prompts.contains(&false), "{fault:?} is no fault");
        assert_eq!(without_prompts, with_them, "{fault:?}");
    }
}

#[test]
fn a_fault_in_the_bank_fails_with_its_prompts_as_without_them() {
    let changes = [
        ("balance = 0", "balance = 1"),
        ("balance +=", "balance ="),
        ("amount > balance", "amount >= balance"),
        ("else balance -=", "balance -="),
        (
            "if (amount > balance) puts(\"Not enough money\");\n            else",
            "puts(\"Not enough money\"); if (amount <= balance)",
        ),
        ("} else if (choice == 2)", "} if (choice == 2)"),
        ("} else if (choice == 3)", "} if (choice == 3)"),
        ("} else {", "} {"),
        ("%ld\\n", "%ld dollars\\n"),
        ("%ld\\n", "%ld.00\\n"),
        ("%ld\\n", "%ld"),
        ("enough money", "enough money!"),
        ("puts(\"No such choice\");", ""),
        ("puts(\"No such choice\");", "break;"),
    ];
    let extras = [
        r#"puts("No such choice");"#,
        r#"puts("Goodbye");"#,
        r#"printf("Balance: %ld\n", balance - 1);"#,
        r#"printf("%ld\n", balance);"#,
    ];
    let places = ["while ((", "if (choice == 1)", "balance +=", "long amount", "printf(\"Bal"];
    assert_faults_fail_alike(BANK, &BANK_INPUTS, &changes, &extras, &places);
}

#[test]
fn a_fault_under_a_menu_of_whole_lines_fails_with_its_prompts_as_without_them() {
    let changes = [
        ("d = 2", "d = 3"),
        ("d * d <= n", "d * d < n - 9"),
        ("d * d > n", "d * d >= n"),
        ("n < 2", "n <= 2"),
        ("continue;", ""),
        ("continue;", "break;"),
        ("} else {", "} {"),
        ("d++;", "{ puts(\"prime\"); d++; }"),
        ("\"prime\"", "\"prime number\""),
        ("%ld x %ld", "%ld x %ld x 1"),
        ("n / d", "n"),
    ];
    let extras =
        [r#"puts("prime");"#, r#"puts("not prime");"#, r#"puts("1 x 1");"#, r#"puts("-1");"#];
    let places = ["while ((", "long d", "continue;", "puts(\"prime", "if (d * d >"];
    assert_faults_fail_alike(PRIMES, &["7 0", "49 0", "1 2 91 97 4 0"], &changes, &extras, &places);
}

#[test]
fn a_fault_among_bare_numbers_fails_with_its_prompts_as_without_them() {
    let changes = [
        ("total = 0", "total = 1"),
        ("n > 100", "n >= 100"),
        ("continue;", ""),
        ("continue;", "break;"),
        ("total += n", "total = n"),
        ("count++;", "count++; if (count > 1)"),
        (r#""%ld\n", total"#, r#""%ld %ld\n", total, count"#),
        (r#""%ld\n", total"#, r#""%ld points\n", total"#),
        (r#""%ld\n", total"#, r#""%ld\n%ld\n", total, count"#),
        (r#""%ld\n", total"#, r#""%ld ", total"#),
        ("%.1f", "%.2f"),
    ];
    let extras = [
        r#"puts("Too high");"#,
        r#"printf("%ld\n", count);"#,
        r#"printf("%ld ", count);"#,
        r#"printf("Mean: %.1f\n", 1.0 * total / count);"#,
    ];
    let places = ["while ((", "if (n > 100)", "continue;", "total += n", "printf(\"Mean"];
    assert_faults_fail_alike(TOTALS, &["5", "100 101 3", "1 2 3 400"], &changes, &extras, &places);
}

#[test]
fn the_bank_passes_under_any_menu() {
    let menus = [
        (r#""""#, r#""""#),
        (r#""> ""#, r#""$""#),
        (r#""1. Deposit\n2. Withdraw\n3. Balance\n0. Goodbye\n""#, r#""Amount\n""#),
        (r#""\n=========\n  BANK 2000\n=========\n[1] [2] [3] [0]\n\n? ""#, r#""\n\tSum = ""#),
        (r#""Balance: 3, deposit: 1, withdraw: 2, quit: 0\n""#, r#""1 to 1000000: ""#),
        (r#""1 in 2 out 3 show 0 end ""#, r#""Enter the amount""#),
        (r#""1 存款\n2 提款\n請選擇：""#, r#""金額""#),
        (r#""\033[1mMenu\033[0m\r\n1 - in\r\n2 - out\r\n""#, r#""Not more than you have\r\n""#),
        (r#"say("Step %ld: ", ++step)"#, r#"say("You chose %ld.\nHow much? ", choice)"#),
        (r#"say("%ld> ", ++step)"#, r#"say("You have %ld to spend\n", balance)"#),
    ];
    let say = "char text[99]; long step;\n#define say(...) (sprintf(text, __VA_ARGS__), text)\n";
    let course = course(&problem(&BANK_INPUTS, &[("ignore", "")]), &[]);
    course.write("reference.c", BANK);
    for (number, (menu, amount)) in menus.into_iter().enumerate() {
        let source = BANK.replace(r#""1) put in  2) take out  3) balance  0) quit: ""#, menu);
        let source = source.replace(r#""How much? ""#, amount);
        assert!(!source.contains("put in"));
        course.write(&format!("class/m{number}.c"), format!("{say}{source}"));
    }
    let all_pass: Vec<_> = (0..menus.len()).map(|number| format!("m{number}:AC")).collect();
    assert_eq!(verdicts(&graded(&course)), all_pass.join(" "));
}

#[test]
fn a_public_case_knows_a_hidden_line_only_from_the_problems_own_wording() {
    let problem = "statement = 's.md'\n[compare]\nprompts = 'ignore'\n\
        [[case]]\nname = 'open'\ninput = \"a\\n\"\noutput = 'ox'\n\
        [[group]]\nname = 'secret'\nhidden = true\npoints = 50\n\
        [[group.case]]\nname = 'one'\ninput = \"b\\n\"\noutput = \"zebra\\nNot found\"\n\
        [[group.case]]\nname = 'two'\ninput = \"a\\n\"\noutput = 'ox'\n";
    let tries = |line| format!(r#"puts("{line}"); getchar(); puts("ox");"#);
    let course = course(problem, &[("guess", &tries("zebra")), ("given", &tries("Not found"))]);
    course.write("s.md", "Print the animal, or `Not found`.");
    let gradebook = graded(&course);
    assert_eq!(case_verdicts(grade_of(&gradebook, "guess")), ["AC", "WA", "WA"]);
    assert_eq!(case_verdicts(grade_of(&gradebook, "given")), ["WA", "WA", "WA"]);
    course.run("diff class/given.c -p p.toml --case open --no-fix").exits(1);
}
