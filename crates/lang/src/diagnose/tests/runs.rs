use super::*;

#[test]
fn an_exit_status_is_blamed_only_for_a_right_output() {
    let found = |source, is_right| {
        in_c(source, |code| code.support().failing_status(code, 2, Some(is_right)))
    };
    assert_fires(found("int main() {} // void main()", true), Cause::ExitStatus, "status is 2");
    assert_fires(found("\nvoid main() {}", true), Cause::VoidMain, "line 2");
    assert_fires(found("void main() {}", false), Cause::VoidMain, "The output is wrong");
    assert_silent(found("int main() {}", false));
    assert_silent(in_c("int main() {}", |code| code.support().failing_status(code, 2, None)));
}

#[test]
fn endless_output_is_one_piece_repeated_far_past_the_answer() {
    let flood = format!("start\n{}", "try again\n".repeat(1000));
    for end in 9000..9010 {
        assert_fires(
            ending::endless_output(b"1\n", &flood.as_bytes()[..end]),
            Cause::EndlessOutput,
            "`try again`",
        );
    }
    assert_silent(ending::endless_output(flood.as_bytes(), &flood.as_bytes()[..9000]));
    let counting: String = (0..3000).map(|number| format!("{number}\n")).collect();
    assert_silent(ending::endless_output(b"1\n", counting.as_bytes()));
}

#[test]
fn a_program_is_too_slow_only_when_it_passes_far_smaller_inputs() {
    assert_fires(ending::too_slow(90_000, [9, 900].into_iter()), Cause::TooSlow, "far larger");
    assert_silent(ending::too_slow(90_000, [9, 80_000].into_iter()));
    assert_silent(ending::too_slow(90_000, [].into_iter()));
    assert_silent(ending::too_slow(20, [2].into_iter()));
}

#[test]
fn an_exception_is_traced_to_the_programs_own_line() {
    let found = |path, stderr: &str| {
        let program = program(path, "");
        crate::of(program.language).exception(&Code::new(&program), stderr, false)
    };
    let panic = "\nthread 'main' (7) panicked at a.rs:4:9:\nattempt to divide by zero\nnote: ...\n";
    assert_fires(
        found("a.rs", panic),
        Cause::Exception,
        "Line 4 panics: attempt to divide by zero.",
    );
    let traceback = "Traceback (most recent call last):\n  File \"/w/a.py\", line 3, in f\n    g()\n  File \"/usr/lib/a.py\", line 9, in g\nKeyError: 5\n";
    assert_fires(found("a.py", traceback), Cause::Exception, "Line 3 raises KeyError: 5.");
    let thrown =
        "terminate called after throwing an instance of 'std::out_of_range'\n  what():  stoi\n";
    assert_fires(found("a.cpp", thrown), Cause::Exception, "`std::out_of_range` (stoi)");
    let assertion = "program: ./a.c:5: main: Assertion `n > 5' failed.\n";
    assert_fires(found("a.c", assertion), Cause::Exception, "Line 5 asserts `n > 5`");
    assert_silent(found("b.c", assertion));
    for path in ["a.rs", "a.py", "a.cpp"] {
        assert_silent(found(path, "debug: n = 3\n"));
    }
}

fn sanitized(report: &str) -> Option<Finding> {
    in_c("int n, a[100], m[3][4];\nx = a[i] + m[j][k];\n", |code| {
        sanitizers().fault(code, report.as_bytes())
    })
}

#[test]
fn an_undefined_operation_gets_its_line_and_plain_words() {
    for (report, cause, words) in [
        (
            "2:6: runtime error: index 100 out of bounds for type 'int [100]'",
            Cause::OutOfBounds,
            "Line 2 uses index 100, past the end of `a`, which holds 100 ints",
        ),
        (
            "2:13: runtime error: index -1 out of bounds for type 'int [3][4]'",
            Cause::OutOfBounds,
            "before the start of `m`, which holds 3 rows",
        ),
        (
            "2:16: runtime error: index 4 out of bounds for type 'int [4]'",
            Cause::OutOfBounds,
            "past the end of an array",
        ),
        ("2:1: runtime error: division by zero", Cause::DivisionByZero, "Line 2 divides"),
        ("2:1: runtime error: store to null pointer of type 'int'", Cause::BadPointer, "null"),
        (
            "2:1: runtime error: signed integer overflow: 9 * 1000000000 cannot be represented in type 'int'",
            Cause::Overflow,
            "computes 9 * 1000000000, which",
        ),
        (
            "2:1: runtime error: shift exponent 40 is too large",
            Cause::UndefinedBehaviour,
            "shift exponent 40",
        ),
    ] {
        assert_fires(sanitized(&format!("a.c:{report}\n")), cause, words);
    }
}

#[test]
fn a_bad_access_is_traced_past_the_librarys_frames() {
    let frames = "WRITE of size 4\n    #0 0x1 in memset ../../src/libsanitizer/a.c:799\n    #1 0x2 in f(int, int) /w/a.c:2\n\n";
    for (kind, detail, cause, words) in [
        (
            "stack-buffer-overflow",
            "[80, 480) 'a' (line 1) <== Memory access at offset 480 overflows this variable",
            Cause::OutOfBounds,
            "Line 2 writes past the end of `a`, which holds 100 ints.",
        ),
        (
            "global-buffer-overflow",
            "0x1 is located 4 bytes to the left of global variable 'g' defined in 'a.c:1:5' (0x2) of size 40",
            Cause::OutOfBounds,
            "before the start of `g`, which holds 40 bytes",
        ),
        (
            "heap-buffer-overflow",
            "0x1 is located 0 bytes after 40-byte region",
            Cause::OutOfBounds,
            "past the end of an allocated block of 40 bytes",
        ),
        ("heap-use-after-free", "", Cause::BadPointer, "Line 2 writes memory that has been freed"),
        ("SEGV", "", Cause::BadPointer, "or into a string literal"),
        ("stack-overflow", "", Cause::StackOverflow, "The program runs out of stack"),
    ] {
        assert_fires(
            sanitized(&format!("==1==ERROR: AddressSanitizer: {kind} on\n{frames}{detail}\n")),
            cause,
            words,
        );
    }
}

#[test]
fn an_abort_is_a_bad_index_only_when_the_library_says_so() {
    let abort = "==1==ERROR: AddressSanitizer: ABRT on unknown address\n    #0 0x1 in main a.c:2\n";
    let check =
        "stl_vector.h:1123: operator[](size_type): Assertion '__n < this->size()' failed.\n";
    assert_fires(sanitized(&format!("{check}{abort}")), Cause::OutOfBounds, "Line 2 uses an index");
    assert_silent(sanitized(abort));
}

#[test]
fn an_older_librarys_check_is_read_from_the_stack_trace() {
    let in_call = |function: &str| {
        sanitized(&format!(
            "==1==ERROR: AddressSanitizer: ABRT on unknown address
    #0 0x1 in std::__replacement_assert(char const*, int) /usr/include/c++config.h:467
    #1 0x2 in std::{function} /usr/include/library.h:9
    #2 0x3 in main a.c:2\n"
        ))
    };
    let index = in_call("vector<int>::operator[](unsigned long)");
    assert_fires(index, Cause::OutOfBounds, "Line 2 uses an index");
    assert_fires(in_call("stack<int>::top()"), Cause::OutOfBounds, "Line 2 takes an element");
    assert_silent(in_call("clamp<int>(int const&, int const&, int const&)"));
}

#[test]
fn a_fatal_report_outranks_an_earlier_overflow() {
    let report = "a.c:1:1: runtime error: signed integer overflow: 1 * 2 cannot be represented in type 'int'\na.c:2:1: runtime error: division by zero\n";
    assert_fires(sanitized(report), Cause::DivisionByZero, "Line 2");
}

#[test]
fn a_sanitizers_own_trouble_is_no_hint() {
    let trouble = "==1==ERROR: AddressSanitizer failed to allocate 0xdfff0001000 bytes\n==1==ReserveShadowMemoryRange failed\n";
    assert_silent(sanitized(trouble));
    assert_silent(sanitized("debug: error: n = 3\n"));
    assert!(sanitizers().are_unavailable(trouble.as_bytes()));
    assert!(
        sanitizers()
            .are_unavailable(b"/usr/bin/ld: cannot find -lasan: No such file or directory\n")
    );
    assert!(!sanitizers().are_unavailable(b"    #0 0x1 in memcpy (/lib/libasan.so.8+0x1)\n"));
}
