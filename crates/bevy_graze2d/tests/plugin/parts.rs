//! Colliders of several parts, through events, queries and files.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

use crate::game::{
    Game,
    Heard::{Ended, Started},
    at,
};

/// A floor of ten 16-unit cells, with walls of three more on cells 0, 4 and 7.
fn room() -> Collider {
    let mut grid = TileGrid::new(UVec2::new(10, 4), Vec2::splat(16.0)).unwrap();
    let walls = [0, 4, 7].into_iter().flat_map(|x| (1..4).map(move |y| (x, y)));
    for cell in (0..10).map(|x| (x, 0)).chain(walls) {
        grid.set(cell.into(), Tile::SOLID).unwrap();
    }
    Collider::grid(grid)
}

fn cell(x: u32, y: u32) -> Option<Part> {
    Some(Part::Cell(UVec2::new(x, y)))
}

#[test]
fn sliding_from_part_to_part_is_one_collision() {
    let mut game = Game::new();
    let halves = [-2.0, 2.0].map(|x| (Collider::rectangle(4.0, 4.0), vec2(x, 0.0)));
    let (boxes, ball) =
        (game.add(Collider::compound(halves).unwrap()), game.add(Collider::circle(1.0)));
    let slide = |step: i8| {
        game.set(ball, at(f32::from(step) / 2.0, 0.0));
        game.step()
    };
    assert_eq!((-6..=6).flat_map(slide).collect::<Vec<_>>(), [Started(boxes, ball)]);
}

#[test]
fn the_event_has_the_deepest_contact_and_contacts_has_them_all() {
    let mut game = Game::new();
    let level = game.add(room());
    let hero = game.add((Collider::rectangle(8.0, 8.0), at(18.0, 19.0)));
    assert_eq!(game.step(), [Started(level, hero)]);
    game.expect(hero, level, 2.0, Vec2::NEG_X);
    let [from_hero, from_level] = [(hero, level), (level, hero)]
        .map(|(a, b)| game.run(move |all: Collisions| all.contacts(a, b).collect::<Vec<_>>()));
    let seen: Vec<_> =
        from_hero.iter().map(|contact| (contact.push_out(), contact.other_part())).collect();
    assert_eq!(seen, [(vec2(2.0, 0.0), cell(0, 1)), (vec2(0.0, 1.0), cell(1, 0))]);
    assert_eq!(from_level.into_iter().map(Contact::flipped).collect::<Vec<_>>(), from_hero);
}

#[test]
fn an_edited_cell_starts_and_ends_collisions_of_what_rests() {
    let mut game = Game::new();
    let (level, coin) = (game.add(room()), game.add((Collider::circle(4.0), at(40.0, 40.0))));
    for (tile, heard) in [(Tile::SOLID, Started(level, coin)), (Tile::EMPTY, Ended(level, coin))] {
        assert!((0..70).all(|_| game.step().is_empty()));
        let mut collider = game.get_mut::<Collider>(level).unwrap();
        collider.as_grid_mut().unwrap().set(UVec2::new(2, 2), tile).unwrap();
        assert_eq!(game.step(), [heard]);
    }
}

#[test]
fn every_query_sees_the_cells_of_a_mirrored_grid() {
    let mut game = Game::new();
    let level = game.add((room(), Transform::from_scale(vec3(-1.0, 1.0, 1.0))));
    game.step();
    game.run(move |spatial: SpatialQuery| {
        let (all, ball, from) =
            (SpatialFilter::default(), Collider::circle(4.0), vec2(-36.0, 40.0));
        let facts = |hit: Option<Hit>| hit.map(|hit| (hit.distance, hit.normal, hit.part));
        assert_eq!(
            facts(spatial.cast_ray(from, Dir2::X, 99.0, &all)),
            Some((20.0, Vec2::NEG_X, cell(0, 2)))
        );
        assert_eq!(
            facts(spatial.cast_shape(&ball, from, Dir2::NEG_X, 99.0, &all)),
            Some((24.0, Vec2::X, cell(4, 2)))
        );
        assert_eq!(
            facts(spatial.nearest(from, 1, &all).next()),
            Some((20.0, Vec2::NEG_X, cell(0, 2)))
        );
        assert_eq!(spatial.ray_hits(from, Dir2::NEG_X, 999.0, &all).count(), 1);

        assert_eq!(spatial.at_point(from, &all).next(), None);
        assert_eq!(spatial.at_point(vec2(-70.0, 40.0), &all).next(), Some(level));
        let around = |half: f32| Rect::from_center_half_size(from, Vec2::splat(half));
        assert_eq!([19.0, 20.0].map(|half| spatial.in_box(around(half), &all).count()), [0, 1]);
        let overlap = spatial.overlapping(&ball, vec2(-40.0, 19.0), &all).next().unwrap();
        assert_eq!(
            (overlap.contact.push_out(), overlap.contact.other_part()),
            (Vec2::Y, cell(2, 0))
        );

        let dumbbell =
            Collider::compound([-8.0, 8.0].map(|y| (ball.clone(), vec2(0.0, y)))).unwrap();
        assert_eq!(
            facts(spatial.cast_shape(&dumbbell, from, Dir2::NEG_Y, 99.0, &all)),
            Some((12.0, Vec2::Y, cell(2, 0)))
        );
    });
}

#[test]
fn a_swept_bullet_hits_a_wall_although_it_ends_facing_another() {
    let mut game = Game::new();
    let (level, bullet) =
        (game.add(room()), game.add((Collider::circle(1.0), Swept, at(43.0, 40.0))));
    game.step();
    game.set(bullet, at(63.0, 40.0));
    assert_eq!(game.step(), [], "it has only come to touch");

    game.set(bullet, (at(53.0, 40.0), Teleported));
    game.step();
    game.set(bullet, at(103.0, 40.0));
    game.app.update();
    let hit = game.resource_mut::<Messages<CollisionStarted>>().drain().next().unwrap();
    assert_eq!((hit.entity, hit.fraction, hit.contact.normal), (level, 0.2, Vec2::NEG_X));
    assert_eq!((hit.contact.part(), hit.contact.points()), (cell(4, 2), &[vec2(64.0, 40.0)][..]));
}

#[test]
fn a_swept_shape_with_parts_hits_with_its_foremost_part() {
    let mut game = Game::new();
    let fork =
        Collider::polyline([vec2(9.0, 4.0), vec2(0.0, 4.0), vec2(0.0, -4.0), vec2(5.0, -4.0)])
            .unwrap();
    let fork = game.add((fork, Swept));
    game.add((Collider::segment(vec2(29.0, -9.0), vec2(29.0, 9.0)), at(0.0, 0.0)));
    game.step();
    game.set(fork, at(80.0, 0.0));
    game.app.update();
    let hit = game.resource_mut::<Messages<CollisionStarted>>().drain().next().unwrap();
    assert_eq!((hit.fraction, hit.contact.part()), (0.25, Some(Part::Index(0))));
    assert_eq!(hit.contact.points(), [vec2(29.0, 4.0)]);
}

#[cfg(feature = "scene")]
#[test]
fn a_saved_scene_has_the_same_shapes_however_deep_they_are_nested() {
    let corners = [vec2(0.1, 0.0), vec2(9.0, 0.3), vec2(2.0, 2.0), vec2(0.0, 9.0)];
    let shapes = [
        room(),
        Collider::polygon(corners).unwrap().rounded(0.5),
        Collider::polyline(corners).unwrap(),
    ];
    let compound = Collider::compound(
        shapes.clone().map(|shape| (shape, Pose::new(Vec2::X, 0.3, vec2(-1.0, 1.0)))),
    )
    .unwrap();
    let in_a_cell = |inner: Collider, _| {
        let mut grid = TileGrid::new(UVec2::ONE, Vec2::splat(16.0))?;
        let tile = grid.add_tile(inner)?;
        grid.set(UVec2::ZERO, tile).map(|()| Collider::grid(grid).offset(Vec2::splat(-8.0)))
    };
    let nested =
        (0..bevy_graze2d::limits::MAX_NESTING).try_fold(Collider::circle(1.0), in_a_cell).unwrap();

    let mut world = World::new();
    let root = world.spawn(compound).id();
    world.spawn_batch(shapes);
    let leaf = (1..64).fold(root, |parent, _| world.spawn((at(0.0, 0.0), ChildOf(parent))).id());
    world.entity_mut(leaf).insert(nested);
    let scene = CollisionScene::capture(&world).unwrap();
    assert_eq!(CollisionScene::from_text(&scene.to_text().unwrap()), Ok(scene));
}

#[cfg(feature = "mesh")]
#[test]
fn a_mesh_gives_its_outline_or_says_why_not() {
    use bevy_asset::RenderAssetUsages;
    use bevy_graze2d::mesh::MeshError;
    use bevy_mesh::{Indices, Mesh, PrimitiveTopology::*};

    let corners = vec![[0.0, 0.0, 0.0], [4.0, 0.0, 1.0], [0.0, 4.0, 2.0], [4.0, 4.0, 3.0]];
    let mesh = |topology| Mesh::new(topology, RenderAssetUsages::default());
    let filled = |topology| {
        mesh(topology).with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners.clone())
    };
    let has_far_corner = |mesh: Mesh| {
        Collider::from_mesh(&mesh)
            .map(|shape| shape.at(Vec2::ZERO).unwrap().contains_point(vec2(3.0, 3.0)))
    };
    assert_eq!(has_far_corner(filled(TriangleStrip)), Ok(true));
    assert_eq!(has_far_corner(filled(TriangleList)), Ok(false));
    assert_eq!(
        has_far_corner(filled(TriangleList).with_inserted_indices(Indices::U16(vec![3, 1, 2]))),
        Ok(true)
    );
    assert_eq!(
        has_far_corner(filled(TriangleList).with_inserted_indices(Indices::U16(vec![4, 1, 2]))),
        Err(MeshError::BadIndex(4))
    );
    assert_eq!(has_far_corner(filled(LineList)), Err(MeshError::NotTriangles));
    assert_eq!(has_far_corner(mesh(TriangleList)), Err(MeshError::NoPositions));
}

#[test]
fn an_empty_grid_is_nearest_to_nothing() {
    let mut game = Game::new();
    game.add(Collider::grid(TileGrid::new(UVec2::ONE, Vec2::ONE).unwrap()));
    game.step();
    let all =
        |spatial: SpatialQuery| spatial.nearest(Vec2::ZERO, 9, &default::<SpatialFilter>()).count();
    assert_eq!(game.run(all), 0);
}
