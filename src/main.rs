//! The `namerace` command.

fn main() -> std::process::ExitCode {
    namerace::run()
}
