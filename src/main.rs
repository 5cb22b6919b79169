#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    warren::cli::main()
}

/// The page calls the functions of `web` instead.
#[cfg(target_arch = "wasm32")]
fn main() {
    use warren as _;
}
