//! A folder of files, and a headless app to spawn them in.

use std::{fs, path::PathBuf, time::Duration};

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_asset::AssetPlugin;
use bevy_graze2d::prelude::*;
use bevy_graze2d_levels::{LevelError, prelude::*};
use tempfile::TempDir;

/// Tile 1 has no shape. Tile 2 has a 4 by 2 box in its upper left corner, which tells every flip from
/// every other. Tile 3 is solid ice.
pub(crate) const TILESET: &str = r#"<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="4" columns="4">
    <image source="set.png" width="64" height="16"/>
    <tile id="1"><objectgroup><object id="1" x="0" y="0" width="4" height="2"/></objectgroup></tile>
    <tile id="2" type="ice"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
</tileset>"#;

pub(crate) const FLIP_X: u32 = 1 << 31;
pub(crate) const FLIP_Y: u32 = 1 << 30;
pub(crate) const FLIP_DIAGONAL: u32 = 1 << 29;

pub(crate) const SQUARE: &str = r#"orientation="orthogonal" tilewidth="16" tileheight="16""#;

/// A map of 4 by 4 cells.
pub(crate) fn map(attributes: &str, content: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map version=\"1.10\" width=\"4\" height=\"4\" {attributes}>\n{content}\n</map>"
    )
}

/// A layer of 4 by 4 cells, which begins with `tiles`.
pub(crate) fn layer(name: &str, tiles: &[u32]) -> String {
    let numbers: Vec<String> = tiles.iter().chain(&[0; 16]).take(16).map(u32::to_string).collect();
    format!(
        r#"<layer name="{name}" width="4" height="4"><data encoding="csv">{}</data></layer>"#,
        numbers.join(",")
    )
}

pub(crate) fn whole_tiles() -> LevelRules {
    LevelRules::new(|_| Some(Collides::default().with_whole_tiles(true)))
}

pub(crate) struct Stage {
    pub(crate) app: App,
    folder: TempDir,
}

impl Stage {
    pub(crate) fn new() -> Self {
        let (mut app, folder) = (App::new(), tempfile::tempdir().unwrap());
        let file_path = folder.path().to_str().unwrap().to_owned();
        let assets =
            AssetPlugin { file_path, watch_for_changes_override: Some(false), ..default() };
        app.add_plugins((MinimalPlugins, TransformPlugin, assets, CollisionPlugin, LevelPlugin));
        Self { app, folder }
    }

    /// One that shows a Tiled map, which must have no warnings.
    #[track_caller]
    pub(crate) fn of(map: &str, rules: &LevelRules) -> Self {
        let mut stage = Self::new();
        assert_eq!(stage.open("map.tmx", map, rules).unwrap(), [""; 0]);
        stage
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Writes, loads and spawns a file. Returns its warnings, or its error, without the folder's name.
    pub(crate) fn open(
        &mut self,
        name: &str,
        content: impl AsRef<[u8]>,
        rules: &LevelRules,
    ) -> Result<Vec<String>, String> {
        let folder = self.folder.path().join("").display().to_string();
        let text = |error: &LevelError| error.to_string().replace(&folder, "");
        let level = Level::load(self.write(name, content)).map_err(|error| text(&error))?;
        level.spawn(self.app.world_mut(), rules);
        self.app.update();
        Ok(level.warnings().iter().map(text).collect())
    }

    /// Assets load on another thread, so this steps until they have.
    #[track_caller]
    pub(crate) fn step_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        for _ in 0..20_000 {
            self.app.update();
            if is_done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        panic!("it never happened");
    }

    pub(crate) fn colliders(&mut self) -> usize {
        self.app.world().resource::<CollisionStats>().counts.colliders
    }

    /// The nearest collider to a point of the world.
    pub(crate) fn nearest(&mut self, point: Vec2) -> Option<Hit> {
        let nearest = move |spatial: SpatialQuery| {
            spatial.nearest(point, 1, &SpatialFilter::default()).next()
        };
        self.app.world_mut().run_system_once(nearest).unwrap()
    }

    /// The collider at a pixel of the editor, whose Y points down.
    pub(crate) fn at(&mut self, x: f32, y: f32) -> Option<Hit> {
        self.nearest(vec2(x, -y)).filter(|hit| hit.distance < 1e-4)
    }

    /// Checks that something is at each of the first pixels, and nothing at the second.
    #[track_caller]
    pub(crate) fn expect(&mut self, inside: &[(f32, f32)], outside: &[(f32, f32)]) {
        for (pixels, is_solid) in [(inside, true), (outside, false)] {
            for &(x, y) in pixels {
                assert_eq!(self.at(x, y).is_some(), is_solid, "at ({x}, {y})");
            }
        }
    }

    #[track_caller]
    pub(crate) fn get<C: Component>(&mut self, x: f32, y: f32) -> &C {
        let entity = self.at(x, y).unwrap().entity;
        self.app.world().get(entity).unwrap()
    }
}

/// Lets a crate that draws levels run with no renderer, by loading every image as a blank one.
#[cfg(any(feature = "bevy_ecs_ldtk", feature = "bevy_ecs_tiled"))]
pub(crate) fn blank_images(app: &mut App) {
    use bevy_asset::{AssetLoader, LoadContext, io::Reader};

    #[derive(TypePath)]
    struct Blank;

    impl AssetLoader for Blank {
        type Asset = Image;
        type Settings = ();
        type Error = std::io::Error;

        async fn load(
            &self,
            _: &mut dyn Reader,
            (): &(),
            _: &mut LoadContext<'_>,
        ) -> std::io::Result<Image> {
            Ok(Image::default())
        }
    }

    app.init_asset::<Image>().init_asset::<TextureAtlasLayout>().register_asset_loader(Blank);
}
