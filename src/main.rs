fn main() -> std::process::ExitCode {
    seedjudge::cli::main()
}
