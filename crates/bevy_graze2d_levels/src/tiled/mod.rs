//! Tiled maps.
//!
//! [`xml`] and [`data`] make a file safe for the `tiled` crate, [`documents`] has that crate read it,
//! and [`convert`](mod@convert) turns its map into a level, by the geometry of [`layout`] and [`figure`].

mod convert;
mod data;
mod documents;
mod figure;
mod layout;
mod properties;
mod tag;
mod totals;
mod xml;

pub(crate) use convert::convert;
pub(crate) use documents::Documents;
pub(crate) use layout::Layout;

/// The property by which a tileset says that its shapes are drawn on an isometric grid of this size.
const ISOMETRIC_GRID: &str = "isometric grid";

#[cfg(test)]
mod tests {
    use super::{Layout, convert};

    /// Our own reader refuses such a file, but `bevy_ecs_tiled` hands over what that crate has read.
    #[test]
    fn a_short_layer_that_the_tiled_crate_accepted_is_only_a_warning() {
        let text = r#"<map version="1.10" orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
            <layer name="Ground" width="4" height="4"><data encoding="csv">0</data></layer></map>"#;
        let read = |_: &std::path::Path| Ok::<_, std::io::Error>(text.as_bytes());
        let map = tiled::Loader::with_reader(read).load_tmx_map("map.tmx").unwrap();
        let level = convert(&map, &Layout::of(&map));
        assert!(level.warnings()[0].cause.contains("fewer tiles than cells"));
    }
}
