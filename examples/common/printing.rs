//! Prints a scene's contacts, for the playgrounds where they open no window.

use std::{
    io::{self, ErrorKind, Write},
    process::ExitCode,
};

use clap::Args;
use serde::Serialize;

#[derive(Args)]
pub(crate) struct Output {
    /// Open no window: print the contacts, and exit.
    #[arg(long)]
    headless: bool,
    /// As --headless, with only JSON on standard output.
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
pub(crate) struct Report {
    /// Those that take part: disabled and invalid ones do not.
    pub(crate) colliders: usize,
    pub(crate) contacts: Vec<Row>,
    /// What was left out of a level, and why it may have no collider.
    pub(crate) warnings: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Row {
    pub(crate) entity: String,
    pub(crate) other: String,
    pub(crate) normal: Vec<f32>,
    pub(crate) depth: f32,
    pub(crate) points: Vec<Vec<f32>>,
}

impl Output {
    /// Whether to open a window. If not, it says why.
    pub(crate) fn is_window(&self) -> bool {
        match self.headless || self.json {
            true => eprintln!("Running headless."),
            false if has_display() => return true,
            false => eprintln!("There is no display, so running headless."),
        }
        false
    }

    pub(crate) fn print(&self, report: &Report) -> ExitCode {
        match self.write(report, &mut io::BufWriter::new(io::stdout().lock())) {
            // A reader such as `head` may stop early.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                eprintln!("error: cannot print the contacts: {error}");
                ExitCode::FAILURE
            }
            _ => ExitCode::SUCCESS,
        }
    }

    fn write(&self, report: &Report, out: &mut impl Write) -> io::Result<()> {
        if self.json {
            serde_json::to_writer(&mut *out, report)?;
            writeln!(out)?;
        } else {
            writeln!(out, "Colliders: {}. Contacts: {}.", report.colliders, report.contacts.len())?;
            for Row { entity, other, normal, depth, .. } in &report.contacts {
                let pair = format!("{entity} and {other}");
                let normal = Vec::from_iter(normal.iter().map(|it| format!("{it:6.3}"))).join(", ");
                writeln!(out, "{pair:32} normal ({normal})  depth {depth}")?;
            }
        }
        out.flush()
    }
}

/// `DISPLAY` may be set and lead nowhere, so this connects to it.
#[cfg(target_os = "linux")]
fn has_display() -> bool {
    x11rb::connect(None).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn has_display() -> bool {
    true
}
