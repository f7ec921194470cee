//! Makes a module for Node of a `.wasm` file, beside it. It is the library behind the `wasm-bindgen`
//! command, which the lock file keeps at the version that the file was built with.

use std::{error::Error, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let file = PathBuf::from(std::env::args().nth(1).ok_or("usage: graze2d_bindgen FILE.wasm")?);
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    Ok(bindgen.input_path(&file).nodejs(true)?.generate(file.with_file_name("node"))?)
}
