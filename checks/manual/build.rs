//! Makes a module of each page's Rust blocks. A line keeps its number, so errors point into the page.

#[path = "src/markdown.rs"]
mod markdown;

use std::{env, error::Error, fmt::Write, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let (out, here) = (PathBuf::from(env::var("OUT_DIR")?), env::current_dir()?);
    println!("cargo::rerun-if-changed=src\ncargo::rerun-if-changed=../../docs");
    let mut modules = String::new();
    for (path, text) in markdown::pages() {
        println!("cargo::rerun-if-changed={}", path.display());
        let mut code = String::new();
        for (line, block) in markdown::blocks(&text, "rust") {
            code += &"\n".repeat(line - code.lines().count());
            code += &block;
        }
        let has_ggrs = env::var_os("CARGO_FEATURE_ROLLBACK").is_some();
        if code.is_empty() || (code.contains("use bevy_ggrs") && !has_ggrs) {
            continue;
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let prefix = if stem.starts_with(char::is_numeric) { "page_" } else { "" };
        let name = prefix.to_owned() + &stem.to_lowercase().replace('-', "_");
        let (file, tests) = (out.join(format!("{name}.rs")), here.join(format!("src/{name}.rs")));
        if tests.exists() {
            writeln!(code, "#[path = {tests:?}]\nmod tests;")?;
        }
        writeln!(modules, "#[path = {file:?}]\nmod {name};")?;
        fs::write(file, code)?;
    }
    Ok(fs::write(out.join("pages.rs"), modules)?)
}
