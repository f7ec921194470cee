//! Building and editing grids.

use fastrand::Rng;
use graze2d::{
    Bounds, Collider, CollisionWorld, Part, Pose, ShapeError, Tile, TileGrid, Touching, UVec2, Vec2,
};

use super::{grid, pushes};
use crate::v;

fn empty(side: u32) -> TileGrid {
    TileGrid::new(UVec2::splat(side), Vec2::splat(16.0)).unwrap()
}

#[test]
fn an_edit_exposes_and_buries_the_neighbours_and_leaves_clones_alone() {
    let (whole, square) = (grid(&["###"]), Collider::rectangle(8.0, 8.0));
    let mut dug = whole.clone();
    dug.as_grid_mut().unwrap().set(UVec2::new(1, 0), Tile::EMPTY).unwrap();
    assert_eq!(pushes(&square, v(19.0, 17.0), &dug), [v(1.0, 0.0)]);
    assert_eq!(pushes(&square, v(19.0, 17.0), &whole), [v(0.0, 3.0)]);
    assert_ne!(dug, whole);
    dug.as_grid_mut().unwrap().set(UVec2::new(1, 0), Tile::SOLID).unwrap();
    assert_eq!(dug, whole);
}

#[test]
fn cells_hold_what_was_last_set_across_chunks_and_clones() {
    let (mut rng, mut grid) =
        (Rng::with_seed(1), TileGrid::new(UVec2::new(8400, 2400), Vec2::ONE).unwrap());
    let (tiles, mut model) = (grid.tiles().collect::<Vec<_>>(), std::collections::BTreeMap::new());
    let mut history = Vec::new();
    for round in 0..3000 {
        let cell = [rng.u32(..8400) & !30, rng.u32(..2400) & !510];
        let tile = tiles[rng.usize(..tiles.len())];
        grid.set(cell.into(), tile).unwrap();
        model.insert(cell, tile);
        history.extend((round % 500 == 499).then(|| (grid.clone(), model.clone())));
    }
    for (grid, then) in history {
        for &cell in model.keys() {
            assert_eq!(grid.get(cell.into()), then.get(&cell).copied().unwrap_or_default());
        }
    }
}

#[test]
fn an_edit_allocates_the_same_for_any_size() {
    let bytes = [8, 4096].map(|side| {
        let (mut level, mut world) = (Collider::grid(empty(side)), CollisionWorld::default());
        world.insert(0, &level, Vec2::ZERO);
        world.insert(1, &Collider::circle(4.0), v(24.0, 24.0));
        assert_eq!(world.step().contacts, 0);
        let edit = allocation_counter::measure(|| {
            level.as_grid_mut().unwrap().set(UVec2::ONE, Tile::SOLID).unwrap();
            world.insert(0, &level, Vec2::ZERO);
        });
        assert_eq!(world.step().started, 1);
        edit.bytes_total
    });
    assert!(bytes[0] == bytes[1] && bytes[0] < 4096, "{bytes:?}");
}

#[test]
fn a_grid_has_the_contacts_of_a_compound_of_its_tiles() {
    for seed in 0..40 {
        let (mut rng, mut grid, mut parts) = (Rng::with_seed(seed), empty(20), Vec::new());
        for cell in (0..400).map(|index| UVec2::new(index % 20, index / 20)) {
            let tile = grid.tiles().nth(rng.usize(..[2, 6][seed as usize % 2])).unwrap();
            grid.set(cell, tile).unwrap();
            parts.extend(grid.shape_of(tile).map(|shape| (shape.clone(), grid.center_of(cell))));
        }
        let solids = [Collider::grid(grid), Collider::compound(parts).unwrap()];
        for _ in 0..60 {
            let shape =
                [Collider::circle(9.0), Collider::rectangle(9.0, 20.0)][rng.usize(..2)].clone();
            let at = v(rng.f32(), rng.f32()) * 320.0;
            let [of_grid, of_compound] = solids.each_ref().map(|solid| pushes(&shape, at, solid));
            assert_eq!(of_grid.len(), of_compound.len(), "{seed} {at}");
            assert!(
                of_grid.iter().zip(of_compound).all(|(a, b)| a.abs_diff_eq(b, 1e-3)),
                "{seed} {at}"
            );
        }
    }
}

#[test]
fn a_large_grid_is_searched_from_deep_inside_and_from_far_away() {
    let mut grid = empty(200);
    (0..200 * 150)
        .for_each(|index| grid.set(UVec2::new(index % 200, index / 200), Tile::SOLID).unwrap());
    let solid = Collider::grid(grid).at(Vec2::ZERO).unwrap();
    let ball = |y: f32| Collider::circle(4.0).at(v(1608.0, y)).unwrap();
    let above = Some(Part::Cell(UVec2::new(100, 149)));

    let contact = ball(1400.0).contact(&solid, Touching::Ignored).unwrap();
    assert_eq!((contact.push_out(), contact.other_part()), (v(0.0, 1004.0), above));
    let gap = ball(9000.0).separation(&solid);
    assert_eq!((gap.distance, gap.other_part), (6596.0, above));
    assert_eq!(solid.cast_ray(v(1608.0, 9000.0), Vec2::NEG_Y, f32::INFINITY).unwrap().part, above);
    assert_eq!(solid.surface(Bounds::EVERYWHERE, 0).len(), 2 * (200 + 150));
}

#[test]
fn a_tile_that_fills_its_cell_is_solid_and_one_that_does_not_fit_is_refused() {
    let mut grid = empty(2);
    assert_eq!(grid.add_tile(Collider::rectangle(16.0, 16.0)), Ok(Tile::SOLID));
    assert_eq!(grid.add_tile(Collider::circle(8.5)), Err(ShapeError::TileTooLarge));
    let corners = [v(-8.0, -8.0), v(8.0, -8.0), v(8.0, 8.0), v(-8.0, 8.0)];
    for hollow in [
        Collider::closed_polyline(corners),
        Collider::polygon_with_holes(corners, [[v(2.0, 2.0), v(4.0, 2.0), v(2.0, 4.0)]]),
    ] {
        assert_ne!(grid.add_tile(hollow.unwrap()), Ok(Tile::SOLID));
    }

    let foreign = grid.add_tile(Collider::circle(8.0)).unwrap();
    assert_eq!(empty(2).set(UVec2::ZERO, foreign), Err(ShapeError::NoSuchTile));
    let outside = grid.set(UVec2::new(2, 0), foreign).unwrap_err();
    assert_eq!(outside.to_string(), "the cell [2, 0] is outside its grid of 2 by 2");
    assert_eq!(grid.get(UVec2::MAX), Tile::EMPTY);
    assert_eq!(
        [v(31.0, 0.0), v(32.0, 0.0), v(-0.5, 0.0), Vec2::NAN].map(|at| grid.cell_at(at)),
        [Some(UVec2::X), None, None, None]
    );
}

fn strewn(rng: &mut Rng, side: u32, count: usize) -> TileGrid {
    let mut grid = empty(side);
    (0..count).for_each(|_| set_any(rng, &mut grid, side));
    grid
}

fn set_any(rng: &mut Rng, grid: &mut TileGrid, side: u32) {
    let tile = [Tile::SOLID, Tile::SOLID, Tile::LOWER_LEFT, Tile::EMPTY][rng.usize(..4)];
    grid.set(UVec2::new(rng.u32(..side), rng.u32(..side)), tile).unwrap();
}

#[test]
fn two_layers_that_are_edited_have_the_contact_of_new_ones() {
    let copy = |grid: &TileGrid| {
        let mut copy = empty(grid.size().x);
        let cells =
            (0..grid.size().x).flat_map(|y| (0..grid.size().x).map(move |x| UVec2::new(x, y)));
        cells.for_each(|cell| copy.set(cell, grid.get(cell)).unwrap());
        copy
    };
    // The first two collide in few cells, and the last in too many for all to count.
    let cases = [(v(0.0, 0.0), 0.0, 500), (v(301.0, -207.0), 0.4, 500), (v(3.0, 5.0), 0.0, 2500)];
    for (seed, (shift, angle, count)) in (0..).zip(cases) {
        let (mut rng, mut seen) = (Rng::with_seed(seed), Vec::new());
        let mut layers = [(); 2].map(|()| strewn(&mut rng, 64, count));
        let place = |[a, b]: [TileGrid; 2]| {
            (
                Collider::grid(a).at(Vec2::ZERO).unwrap(),
                Collider::grid(b).at(Pose::new(shift, angle, Vec2::ONE)).unwrap(),
            )
        };
        for round in 0..30 {
            let ((a, b), (new_a, new_b)) =
                (place(layers.clone()), place(layers.each_ref().map(copy)));
            let contact = a.contact(&b, Touching::Ignored).unwrap();
            assert_eq!(Some(contact), new_a.contact(&new_b, Touching::Ignored), "{seed}, {round}");
            assert!(
                count > 500 || Some(contact) == a.contacts(&b, Touching::Ignored).next(),
                "{seed}, {round}"
            );
            seen.push(contact);

            let Some(Part::Cell(cell)) = [contact.part(), contact.other_part()][round % 2] else {
                panic!("{contact:?}")
            };
            layers[round % 2].set(cell, Tile::EMPTY).unwrap();
            set_any(&mut rng, &mut layers[round % 2], 64);
        }
        seen.dedup();
        assert!(seen.len() > 20, "{seed}: {}", seen.len());
    }
}

#[test]
fn the_deepest_cell_of_two_layers_counts_however_many_collide() {
    let (mut floor, mut lid) = (empty(64), empty(64));
    for cell in (0..64).step_by(4).flat_map(|y| (0..64).map(move |x| UVec2::new(x, y))) {
        floor.set(cell, Tile::SOLID).unwrap();
        lid.set(cell, Tile::SOLID).unwrap();
    }
    let spike = lid.add_tile(Collider::rectangle(4.0, 3.0).offset(v(0.0, 6.5))).unwrap();
    lid.set(UVec2::new(50, 59), spike).unwrap();
    let (floor, lid) = (
        Collider::grid(floor).at(Vec2::ZERO).unwrap(),
        Collider::grid(lid).at(v(0.0, 15.0)).unwrap(),
    );
    assert_eq!(lid.contact(&floor, Touching::Ignored).unwrap().push_out(), v(0.0, 4.0));
}
