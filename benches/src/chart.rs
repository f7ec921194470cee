//! Draws whole frames as bars. Each scene has its own scale, on which the faster peer is full length.

use std::time::Duration;

use svg::{
    Document,
    node::element::{Group, Rectangle, Text},
};

use crate::{engines::Engine, markdown::milliseconds, measure::Row};

const WIDTH: f64 = 760.0;
const TOP: f64 = 64.0;
const ROW_HEIGHT: f64 = 26.0;
const BARS_LEFT: f64 = 136.0;
const FULL_LENGTH: f64 = 470.0;

const FLOOR: &str = "#12467a";
const OURS: &str = "#2f8fe8";
const PEER: &str = "#dde1e6";

pub fn draw(rows: &[Row]) -> Document {
    let rows: Vec<Group> = rows.iter().filter_map(bars).collect();
    let height = TOP + ROW_HEIGHT * rows.len() as f64 + 8.0;
    let mut chart = Document::new()
        .set("viewBox", (0.0, 0.0, WIDTH, height))
        .set("width", WIDTH)
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .set("fill", "#1f2328")
        .add(Rectangle::new().set("width", WIDTH).set("height", height).set("fill", "white"))
        .add(
            label("Time for a whole frame. Shorter is better.", 12.0)
                .set("y", 22)
                .set("font-weight", "bold"),
        );
    let keys = [
        (FLOOR, "Bevy alone", BARS_LEFT),
        (OURS, "With graze", BARS_LEFT + 108.0),
        (PEER, "With the faster of bevy_rapier and Avian", BARS_LEFT + 232.0),
    ];
    for (color, name, x) in keys {
        let key = Group::new().add(bar(0.0, 18.0, color)).add(label(name, 24.0));
        chart = chart.add(key.set("transform", format!("translate({x} {})", TOP - 30.0)));
    }
    rows.into_iter().enumerate().fold(chart, |chart, (index, row)| {
        chart.add(row.set("transform", format!("translate(0 {})", TOP + ROW_HEIGHT * index as f64)))
    })
}

fn bars(row: &Row) -> Option<Group> {
    let (peer, mut speed_ups) = (row.peer()?.frame(), row.speed_ups());
    speed_ups.sort_by(f64::total_cmp);
    let speed_up = speed_ups.get(speed_ups.len() / 2)?;
    let [floor, ours] = [Engine::Floor, Engine::Graze].map(|engine| row.result(engine));
    let (floor, ours) = (floor?.frame(), ours?.frame());
    let length = |time: Duration| (FULL_LENGTH * time.div_duration_f64(peer)).round();
    let time = |time| label(&format!("{} ms", milliseconds(time)), BARS_LEFT + length(time) + 6.0);
    let speed_up = label(&format!("{speed_up:.1}×"), WIDTH - 16.0).set("font-weight", "bold");
    let bars = [(peer, PEER), (ours, OURS), (floor, FLOOR)].into_iter();
    let bars = bars.map(|(time, color)| bar(BARS_LEFT, length(time), color));
    Some(
        bars.fold(Group::new(), Group::add)
            .add(label(&row.case.to_string(), BARS_LEFT - 8.0).set("text-anchor", "end"))
            .add(time(ours))
            .add(time(peer))
            .add(speed_up.set("text-anchor", "end")),
    )
}

fn bar(x: f64, length: f64, color: &str) -> Rectangle {
    Rectangle::new().set("x", x).set("width", length).set("height", 18).set("fill", color)
}

fn label(text: &str, x: f64) -> Text {
    Text::new(text).set("x", x).set("y", 14)
}
