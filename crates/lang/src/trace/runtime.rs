//! The counting function that a traced program calls, in each language.

use seedjudge_core::model::Language;
use std::time::Duration;

pub struct Size {
    pub sites: usize,
    pub loops: usize,
    pub time: Duration,
}

/// Each logs `@first SITE`. From 256 statements after the latest of those, at every doubling, it
/// logs `@loops` with the loops' counts, and at `FUEL` it ends the program.
const IN_C: &str = r#"#ifndef SEEDJUDGE_TRACE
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
"#;

const IN_PYTHON: &str = r#"def seedjudge_start():
    import builtins, os, sys
    hits, since, due = [0] * SITES, 0, 0
    def hit(site):
        nonlocal since, due
        if not hits[site]:
            os.write(2, b"\n@first %d\n" % site)
            since, due = 0, 256
        hits[site] += 1
        since += 1
        if since == due:
            due *= 2
            os.write(2, b"\n@loops" + b"".join(b" %d" % n for n in hits[:COUNTS]) + b"\n")
            if since >= FUEL:
                os._exit(3)
    if not hasattr(builtins, "seedjudge_hit"):
        builtins.seedjudge_hit = hit
        builtins.seedjudge_mark = lambda mark: sys.stdout.write(mark)
seedjudge_start()
"#;

const IN_RUST: &str = r#"
fn seedjudge_hit(site: usize) {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    const ZERO: AtomicU64 = AtomicU64::new(0);
    static HITS: [AtomicU64; SITES] = [ZERO; SITES];
    static SINCE: AtomicU64 = ZERO;
    let add = |count: &AtomicU64| { let sum = count.load(Relaxed) + 1; count.store(sum, Relaxed); sum };
    if add(&HITS[site]) == 1 {
        eprintln!("\n@first {}", site);
        SINCE.store(0, Relaxed);
    }
    let since = add(&SINCE);
    if since < 256 || !since.is_power_of_two() { return; }
    let counts: String = HITS[..COUNTS].iter().map(|it| format!(" {}", it.load(Relaxed))).collect();
    eprintln!("\n@loops{}", counts);
    if since >= FUEL { std::process::exit(3); }
}
"#;

const IN_JAVA: &str = r#"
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
"#;

pub fn add(grammar: Language, text: String, size: &Size, is_root: bool) -> String {
    let filled = |template: &str, statements_a_millisecond: u128| {
        let fuel = size.time.as_millis() * statements_a_millisecond;
        let sized = template.replace("SITES", &size.sites.max(1).to_string());
        sized.replace("COUNTS", &(2 * size.loops).to_string()).replace("FUEL", &fuel.to_string())
    };
    match grammar {
        Language::C | Language::Cpp => filled(IN_C, 200_000) + &text,
        Language::Python => filled(IN_PYTHON, 4000) + &text,
        Language::Rust if is_root => text + &filled(IN_RUST, 200_000),
        Language::Java if is_root => text + &filled(IN_JAVA, 200_000),
        _ => text,
    }
}
