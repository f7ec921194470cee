//! Colliders that follow their sprites.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_asset::{AssetApp, AssetPlugin, AssetServer, Assets, Handle};
use bevy_graze2d::{Shape, prelude::*, sprite::ImageError};
use bevy_image::{Image, TextureAtlas, TextureAtlasLayout, ToExtents};
use bevy_sprite::{
    Anchor, BorderRect, SliceScaleMode, Sprite, SpriteImageMode, SpriteScalingMode::*,
    TextureSlicer,
};

use crate::game::{Game, Heard, at, take_warnings};

const EXACT: SpriteCollider = SpriteCollider::outline().with_tolerance(0.0);

/// Three frames of 4 × 4, of which the last is empty.
const SHEET: [&str; 4] = ["#   ####    ", "#   #  #    ", "#.  #  #    ", "### ####    "];

fn image(rows: &[&str]) -> Image {
    let alpha = |letter| [0, 100, 255][" .#".find(letter).unwrap()];
    let mut image = Image::default();
    image.resize(uvec2(rows[0].len() as u32, rows.len() as u32).to_extents());
    image.data = Some(rows.concat().chars().flat_map(|it| [9, 9, 9, alpha(it)]).collect());
    image
}

fn game_with(plugin: impl Plugin) -> Game {
    let mut game = Game::with(plugin);
    game.app
        .add_plugins(AssetPlugin::default())
        .init_asset::<Image>()
        .init_asset::<TextureAtlasLayout>();
    game
}

impl Game {
    fn image(&mut self, rows: &[&str]) -> Handle<Image> {
        self.resource_mut::<Assets<Image>>().add(image(rows))
    }

    fn animation(&mut self) -> Sprite {
        let layout = TextureAtlasLayout::from_grid(UVec2::splat(4), 3, 1, None, None);
        let layout = self.resource_mut::<Assets<TextureAtlasLayout>>().add(layout);
        Sprite::from_atlas_image(self.image(&SHEET), TextureAtlas { layout, index: 0 })
    }

    fn show(&mut self, entity: Entity, index: usize) {
        self.get_mut::<Sprite>(entity).unwrap().texture_atlas.as_mut().unwrap().index = index;
    }

    /// The collider's area and the corners of its bounds, if it has one.
    fn extent(&self, entity: Entity) -> Option<(f32, [f32; 4])> {
        let triangles = self.get::<Collider>(entity)?.at(Vec2::ZERO).unwrap().triangles(8);
        let area = triangles.iter().map(|&[a, b, c]| (b - a).perp_dot(c - a) / 2.0).sum();
        let Rect { min, max } =
            triangles.concat().into_iter().fold(Rect::EMPTY, |all, at| all.union_point(at));
        Some((area, [min.x, min.y, max.x, max.y]))
    }
}

#[test]
fn it_is_solid_where_bevy_says_that_the_sprite_is() {
    let (mut game, mut rng) = (game_with(CollisionPlugin), fastrand::Rng::with_seed(1));
    let animation = game.animation();
    let entity = game.add(EXACT);
    for _ in 0..100 {
        let atlas = animation.texture_atlas.clone().map(|atlas| atlas.with_index(rng.usize(..2)));
        let sprite = Sprite {
            flip_x: rng.bool(),
            flip_y: rng.bool(),
            custom_size: rng.bool().then(|| vec2(3.0 + 9.0 * rng.f32(), 7.0)),
            rect: rng.bool().then(|| Rect::new(0.0, 1.0, 3.0, 4.0)),
            texture_atlas: atlas.filter(|_| rng.bool()),
            ..animation.clone()
        };
        let anchor = Anchor(vec2(rng.f32(), rng.f32()) - 0.5);
        game.set(entity, (sprite.clone(), anchor));
        game.step();
        let shape = game.get::<Collider>(entity).unwrap().at(Vec2::ZERO).unwrap();
        for point in (0..100).map(|_| (vec2(rng.f32(), rng.f32()) - 0.5) * vec2(16.0, 10.0)) {
            let pixel =
                sprite.compute_pixel_space_point(point, anchor, game.resource(), game.resource());
            let is_drawn =
                pixel.is_ok_and(|at| SHEET[at.y as usize].as_bytes()[at.x as usize] == b'#');
            assert_eq!(shape.contains_point(point), is_drawn, "{sprite:?} {point}");
        }
    }
}

#[test]
fn it_follows_each_image_mode() {
    let mut game = game_with(CollisionPlugin);
    let image = game.image(&["#   ", "#   ", "#   ", "### "]);
    let slicer = TextureSlicer { border: BorderRect::all(1.0), ..default() };
    let cases = [
        (SpriteImageMode::Scale(FitCenter), (24.0, [-4.0, -4.0, 2.0, 4.0])),
        (SpriteImageMode::Scale(FitStart), (24.0, [-8.0, -4.0, -2.0, 4.0])),
        (SpriteImageMode::Scale(FitEnd), (24.0, [0.0, -4.0, 6.0, 4.0])),
        (SpriteImageMode::Scale(FillStart), (32.0, [-8.0, -4.0, -4.0, 4.0])),
        (SpriteImageMode::Scale(FillEnd), (64.0, [-8.0, -4.0, 4.0, 4.0])),
        (SpriteImageMode::Sliced(slicer), (22.0, [-8.0, -4.0, 7.0, 4.0])),
        (
            SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 1.0 },
            (48.0, [-8.0, -4.0, 7.0, 4.0]),
        ),
    ];
    for (image_mode, extent) in cases {
        let sprite = Sprite {
            image: image.clone(),
            custom_size: Some(vec2(16.0, 8.0)),
            image_mode,
            ..default()
        };
        let entity = game.add((sprite.clone(), EXACT));
        game.step();
        assert_eq!(game.extent(entity), Some(extent), "{sprite:?}");
    }
}

/// The expected extents are those of what Bevy draws.
#[test]
fn it_follows_the_image_modes_with_an_anchor_a_flip_and_tiles_that_do_not_fit() {
    let mut game = game_with(CollisionPlugin);
    let image = game.image(&["#   ", "##  ", "#   ", "### "]);
    let mut extent = |image_mode, custom_size, flip_y| {
        let sprite = Sprite { image: image.clone(), custom_size, image_mode, flip_y, ..default() };
        let entity = game.add((sprite, Anchor::BOTTOM_LEFT, EXACT));
        game.step();
        game.extent(entity)
    };
    let tiled =
        |stretch_value| SpriteImageMode::Tiled { tile_x: true, tile_y: false, stretch_value };
    let repeats = SliceScaleMode::Tile { stretch_value: 1.0 };
    let sliced = |sides_scale_mode, center_scale_mode| {
        let border = BorderRect::all(1.0);
        SpriteImageMode::Sliced(TextureSlicer {
            border,
            sides_scale_mode,
            center_scale_mode,
            ..default()
        })
    };
    let (wide, odd) = (Some(vec2(16.0, 8.0)), Some(vec2(9.0, 5.0)));

    assert_eq!(extent(tiled(1.0), Some(vec2(9.0, 4.0)), false), Some((18.0, [0.0, 0.0, 9.0, 4.0])));
    assert_eq!(extent(sliced(repeats, repeats), odd, false), Some((20.0, [0.0, 0.0, 8.0, 5.0])));
    assert_eq!(extent(tiled(1.0), Some(Vec2::INFINITY), false), None);
    assert_eq!(extent(tiled(1.0), Some(Vec2::splat(1e9)), false), None);
    assert_eq!(take_warnings().len(), 2);

    // Versions of Bevy draw these differently.
    let scaled = SpriteImageMode::Scale;
    assert_eq!(extent(scaled(FitEnd), wide, false), Some((28.0, [0.0, 0.0, 6.0, 8.0])));
    assert_eq!(extent(scaled(FillStart), wide, true), Some((64.0, [0.0, 0.0, 12.0, 8.0])));
    assert_eq!(extent(tiled(4.0), Some(vec2(8.0, 4.0)), false), Some((14.0, [0.0, 0.0, 6.0, 4.0])));
    assert_eq!(extent(tiled(1.0), None, false), Some((7.0, [-2.0, -2.0, 1.0, 2.0])));
}

#[test]
fn the_threshold_the_hull_and_a_plain_colour() {
    let mut game = game_with(CollisionPlugin);
    let (animation, hull) = (game.animation(), SpriteCollider::hull().with_tolerance(0.0));
    let all =
        [EXACT, EXACT.with_alpha_threshold(0.0), hull].map(|it| game.add((animation.clone(), it)));
    let plain = game.add((Sprite::from_color(bevy_color::Color::BLACK, vec2(6.0, 2.0)), EXACT));
    game.step();
    assert_eq!(all.map(|entity| game.extent(entity).unwrap().0), [6.0, 7.0, 9.0]);
    assert_eq!(game.extent(plain), Some((12.0, [-3.0, -1.0, 3.0, 1.0])));
}

#[test]
fn an_animation_collides_with_the_frame_that_it_shows_and_traces_each_once() {
    for schedule in [PostUpdate.intern(), Last.intern()] {
        let mut game = game_with(CollisionPlugin::in_schedule(schedule));
        let animation = game.animation();
        let [actor, twin] = [0.0, 50.0].map(|x| game.add((animation.clone(), EXACT, at(x, 0.0))));
        let probe = game.add((Collider::circle(0.2), at(1.5, 0.5)));
        assert_eq!(game.step(), []);
        for (index, heard) in [
            (1, vec![Heard::Started(actor, probe)]),
            (2, vec![Heard::Ended(actor, probe)]),
            (0, vec![]),
        ] {
            game.show(actor, index);
            assert_eq!((game.step(), game.extent(actor).is_some()), (heard, index != 2));
        }
        let rings =
            [actor, twin].map(|entity| match &game.get::<Collider>(entity).unwrap().shape {
                Shape::MultiPolygon(polygon) => polygon.rings().as_ptr(),
                other => panic!("{other:?}"),
            });
        assert_eq!((rings[0], take_warnings()), (rings[1], vec![]));
    }
}

#[test]
fn it_waits_for_the_image_follows_its_edits_and_leaves_a_cut_alone_until_then() {
    let mut game = game_with(CollisionPlugin);
    let handle = game.resource::<Assets<Image>>().reserve_handle();
    let entity = game.add((Sprite::from_image(handle.clone()), EXACT));
    let load = |game: &mut Game, rows: &[&str]| {
        game.resource_mut::<Assets<Image>>().insert(&handle, image(rows)).unwrap();
        game.step();
    };
    game.step();
    assert_eq!(game.extent(entity), None);
    load(&mut game, &["####"]);
    assert_eq!(game.extent(entity).unwrap().0, 4.0);

    let mut collider = game.get_mut::<Collider>(entity).unwrap();
    *collider = collider.subtract(&Collider::rectangle(1.0, 2.0), Vec2::ZERO).unwrap().unwrap();
    game.get_mut::<Sprite>(entity).unwrap().color = bevy_color::Color::BLACK;
    game.step();
    assert_eq!(game.extent(entity).unwrap().0, 3.0);
    load(&mut game, &["#  #"]);
    assert_eq!(game.extent(entity).unwrap().0, 2.0);

    game.unset::<SpriteCollider>(entity);
    load(&mut game, &["#   "]);
    assert_eq!(game.extent(entity).unwrap().0, 2.0);
    game.set(entity, EXACT);
    game.step();
    assert_eq!((game.extent(entity).unwrap().0, take_warnings()), (1.0, vec![]));
}

#[test]
fn what_cannot_be_read_is_said_once() {
    let mut game = game_with(CollisionPlugin);
    let mut compressed = image(&SHEET);
    compressed.texture_descriptor.format = ron::from_str("\"bc7-rgba-unorm\"").unwrap();
    assert_eq!(EXACT.trace(&compressed), Err(ImageError::Format("Bc7RgbaUnorm".into())));
    let mut images = game.resource_mut::<Assets<Image>>();
    let [gone, compressed] =
        [Image { data: None, ..image(&SHEET) }, compressed].map(|it| images.add(it));
    let missing = game.resource::<AssetServer>().load("missing.png");
    let mut past_the_end = game.animation();
    past_the_end.texture_atlas.as_mut().unwrap().index = 3;
    let tiled = Sprite {
        custom_size: Some(Vec2::splat(1e5)),
        image_mode: SpriteImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 1.0 },
        ..game.animation()
    };
    let cases = [
        (tiled, "repeated more than 1048576 times"),
        (Sprite::from_image(gone), "RenderAssetUsages::MAIN_WORLD"),
        (Sprite::from_image(compressed), "Bc7RgbaUnorm"),
        (Sprite::from_image(missing), "missing.png: the image could not be loaded"),
        (past_the_end, "only 3 frames"),
        (Sprite { custom_size: Some(Vec2::NAN), ..game.animation() }, "not finite"),
    ];
    for (sprite, cause) in cases {
        let entities = [(); 2].map(|()| game.add((Name::new("rock"), sprite.clone(), EXACT)));
        let mut warnings = Vec::new();
        for _ in 0..100_000 {
            game.step();
            warnings.extend(take_warnings());
            if !warnings.is_empty() {
                break;
            }
        }
        game.step();
        warnings.extend(take_warnings());
        assert!(
            matches!(&warnings[..], [it] if it.contains("rock") && it.contains(cause)),
            "{warnings:?}"
        );
        assert_eq!(entities.map(|entity| game.extent(entity)), [None; 2]);
    }
}
