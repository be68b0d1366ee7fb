//! The `gridwalk` command. It is a crate of its own, so it can use only the library's public API.

mod allocator;
mod cli;
mod console;
mod repl;

fn main() -> std::process::ExitCode {
    cli::run_command_line()
}
