//! Tests of the manual.
//!
//! The Rust blocks of one page are compiled together, as one module. A file here that has the name of a
//! page, such as `guide.rs`, holds the tests that run its code.

#![cfg(test)]

mod markdown;

#[expect(dead_code, reason = "a page shows more than its tests run")]
mod pages {
    include!(concat!(env!("OUT_DIR"), "/pages.rs"));
}

use std::{fs, io, sync::Mutex, time::Duration};

use bevy::{
    log::{tracing, tracing_subscriber},
    prelude::*,
    time::TimeUpdateStrategy,
};
use bevy_graze2d::scene::CollisionScene;
use pulldown_cmark::{Event, Options, Parser, Tag};

/// An app with no window, whose frames take 20 ms.
fn headless() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), bevy_graze2d::CollisionPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
    app
}

/// What `run` logs on this thread.
fn logged(run: impl FnOnce()) -> String {
    let (reader, writer) = io::pipe().unwrap();
    tracing::subscriber::with_default(
        tracing_subscriber::fmt().with_writer(Mutex::new(writer)).finish(),
        run,
    );
    io::read_to_string(reader).unwrap()
}

#[test]
fn every_scene_loads() {
    let pages = markdown::pages();
    let scenes: Vec<_> = pages.iter().flat_map(|(_, text)| markdown::blocks(text, "ron")).collect();
    assert!(!scenes.is_empty());
    for (_, text) in scenes {
        CollisionScene::from_text(&text).unwrap();
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (page, text) in markdown::pages() {
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.starts_with("https://")
            {
                let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
                let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
                let has_anchor = || {
                    let text = fs::read_to_string(&target).unwrap();
                    text.lines().filter_map(anchor_of).any(|heading| heading == anchor)
                };
                let is_whole = target.exists() && (anchor.is_empty() || has_anchor());
                assert!(is_whole, "{} links to {dest_url}", page.display());
            }
        }
    }
}

/// What GitHub makes of a heading.
fn anchor_of(line: &str) -> Option<String> {
    let words = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    Some(words.replace(' ', "-").replace(|c: char| !(c.is_alphanumeric() || "-_".contains(c)), ""))
}
