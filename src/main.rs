fn main() -> std::process::ExitCode {
    dg::cli::run()
}
