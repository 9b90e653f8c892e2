//! Each speed target beside its baselines, in one run.
//!
//! `cargo bench --bench speed` runs every workload, and `-- c rust` only those named.

mod baselines;
mod cases;
mod classes;
mod course;
mod fixes;
mod frameworks;
mod functions;
mod grading;
mod java;
mod scale;
mod similar;

const WORKLOADS: &[(&str, fn())] = &[
    ("c", grading::c_class),
    ("c-loops", grading::c_class_with_loops),
    ("cpp", grading::cpp_class),
    ("rust", grading::rust_class),
    ("java", java::class),
    ("loops", grading::endless_loops),
    ("cases", cases::arguments_and_files),
    ("prompts", cases::prompts),
    ("dialogues", cases::long_dialogues),
    ("calls", functions::calls),
    ("framework", functions::framework),
    ("pytest", frameworks::pytest),
    ("junit", frameworks::junit),
    ("make", frameworks::make),
    ("python-calls", frameworks::python_calls),
    ("memory", functions::memory_checks),
    ("check50", grading::beside_check50),
    ("diff", grading::one_diff),
    ("fixes", fixes::shares),
    ("package", grading::package_check),
    ("deadline", scale::deadline),
    ("thousands", scale::two_thousand),
    ("output", scale::large_output),
    ("report", scale::large_report),
    ("zip", scale::large_download),
    ("similar", similar::large_class),
];

fn main() {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, workload) in WORKLOADS {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("\n{name}");
            workload();
        }
    }
}
