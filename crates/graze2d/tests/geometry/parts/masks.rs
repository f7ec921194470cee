//! Traced images, against their own pixels.

use fastrand::Rng;
use graze2d::{
    Collider, CollisionWorld, MoveOptions, ShapeError, UVec2, Vec2, limits::MAX_MASK_SIDE,
};

use super::{area_of, crossings, edges, rings, shoelace};
use crate::v;

struct Mask {
    size: UVec2,
    pixels: Vec<bool>,
}

impl Mask {
    fn new(size: UVec2, mut is_solid: impl FnMut(UVec2) -> bool) -> Self {
        let all = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
        Self { size, pixels: all.map(&mut is_solid).collect() }
    }

    /// Blobs, thin lines and dust.
    fn random(rng: &mut Rng) -> Self {
        let size = UVec2::new(rng.u32(1..70), rng.u32(1..40));
        let mut wave = || (v(rng.f32() - 0.5, rng.f32() - 0.5), rng.f32() * 6.0);
        let waves = [wave(), wave(), wave()];
        let (dust, band) =
            ([0.0, 0.0, 0.03, 0.5][rng.usize(..4)], [0.15, 0.4, 9.0][rng.usize(..3)]);
        Self::new(size, |pixel| {
            let height = |(way, phase): (Vec2, f32)| libm::sinf(way.dot(pixel.as_vec2()) + phase);
            (0.0..band).contains(&waves.map(height).iter().sum::<f32>()) ^ (rng.f32() < dust)
        })
    }

    fn get(&self, x: i32, y: i32) -> bool {
        let is_within =
            (0..self.size.x as i32).contains(&x) && (0..self.size.y as i32).contains(&y);
        is_within && self.pixels[(y * self.size.x as i32 + x) as usize]
    }

    fn trace(&self, tolerance: f32) -> Result<Collider, ShapeError> {
        Collider::from_mask(self.size, |at| self.get(at.x as i32, at.y as i32), tolerance)
    }

    fn center_of(&self, x: i32, y: i32) -> Vec2 {
        (v(x as f32, y as f32) + 0.5 - 0.5 * self.size.as_vec2()) * v(1.0, -1.0)
    }

    /// Each side that a solid pixel shares with an empty one.
    fn sides(&self) -> Vec<[Vec2; 2]> {
        let mut sides = Vec::new();
        for (x, y) in
            (-1..self.size.y as i32).flat_map(|y| (-1..self.size.x as i32).map(move |x| (x, y)))
        {
            let corner = self.center_of(x, y) + v(0.5, -0.5);
            sides.extend(
                (self.get(x, y) != self.get(x + 1, y)).then_some([corner, corner + Vec2::Y]),
            );
            sides.extend(
                (self.get(x, y) != self.get(x, y + 1)).then_some([corner, corner - Vec2::X]),
            );
        }
        sides
    }
}

fn distance(point: Vec2, edges: &[[Vec2; 2]]) -> f32 {
    let to_edge = |&[a, b]: &[Vec2; 2]| {
        point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
    };
    edges.iter().map(to_edge).fold(f32::INFINITY, f32::min)
}

#[test]
fn row_0_is_on_top_and_the_centre_is_the_origin() {
    let corner = Collider::from_mask(UVec2::new(8, 5), |at| at.x < 3 && at.y < 2, 1.0).unwrap();
    let expected = [v(-4.0, 2.5), v(-1.0, 2.5), v(-1.0, 0.5), v(-4.0, 0.5)];
    assert_eq!(corner, Collider::convex_hull(expected).unwrap());
}

#[test]
fn with_no_tolerance_the_outline_is_that_of_the_pixels() {
    let mut rng = Rng::with_seed(1);
    for mask in (0..150).map(|_| Mask::random(&mut rng)).filter(|mask| mask.pixels.contains(&true))
    {
        let collider = mask.trace(0.0).unwrap();
        assert_eq!(area_of(&collider), mask.pixels.iter().filter(|&&it| it).count() as f64);
        let placed = collider.at(Vec2::ZERO).unwrap();
        for (x, y) in
            (0..mask.size.y as i32).flat_map(|y| (0..mask.size.x as i32).map(move |x| (x, y)))
        {
            assert_eq!(placed.contains_point(mask.center_of(x, y)), mask.get(x, y));
        }
    }
}

#[test]
fn simplified_outlines_stay_near_never_cross_and_keep_every_island_and_hole() {
    let mut rng = Rng::with_seed(2);
    for mask in (0..200).map(|_| Mask::random(&mut rng)).filter(|mask| mask.pixels.contains(&true))
    {
        let tolerance = [0.5, 1.0, 1.5, 3.0, 100.0][mask.size.x as usize % 5];
        let (exact, collider) = (rings(&mask.trace(0.0).unwrap()), mask.trace(tolerance).unwrap());
        let (simple, sides) = (rings(&collider), mask.sides());
        let windings = |rings: &[Vec<Vec2>]| {
            rings.iter().map(|it| shoelace(it).total_cmp(&0.0)).collect::<Vec<_>>()
        };
        assert_eq!(windings(&simple), windings(&exact));
        let edges = edges(&simple);
        assert_eq!(crossings(&edges), 0);
        // An island that had ended up within another, or a hole outside its own, would count twice or not at all.
        assert_eq!(area_of(&collider), simple.iter().map(|ring| shoelace(ring)).sum());
        assert!(sides.iter().all(|side| distance(side[0], &edges) <= tolerance + 1e-4));
        assert!(edges.iter().all(|&[a, b]| distance(a.midpoint(b), &sides) <= tolerance + 1e-4));
    }
}

#[test]
fn a_traced_disc_has_few_vertices() {
    let disc = |at: UVec2| at.as_vec2().distance(Vec2::splat(127.5)) < 100.0;
    let count = |tolerance| {
        rings(&Collider::from_mask(UVec2::splat(256), disc, tolerance).unwrap())[0].len()
    };
    assert!(
        count(0.0) > 400 && count(1.0) < 70 && count(4.0) <= 16,
        "{} {}",
        count(1.0),
        count(4.0)
    );
}

#[test]
fn a_hero_walks_over_a_traced_hill_of_any_slope_up_to_45_degrees() {
    for (slope, tolerance) in
        [0.05, 0.3, 0.6, 0.85, 1.0].into_iter().flat_map(|it| [0.5, 1.0, 2.0].map(|t| (it, t)))
    {
        let height = |x: f32| 20.0 + slope * 50.0 * (1.0 - libm::cosf(x / 50.0));
        let mask = Mask::new(UVec2::new(400, 140), |at| (140 - at.y) as f32 <= height(at.x as f32));
        let mut world = CollisionWorld::default();
        world.insert(0, &mask.trace(tolerance).unwrap(), v(200.0, 70.0));
        world.step();
        for hero in [Collider::rectangle(8.0, 16.0), Collider::capsule(4.0, 8.0)] {
            let mut at = v(10.0, 34.0);
            for step in 0..185 {
                let options = MoveOptions::platformer();
                let slide =
                    world.move_and_slide(&hero.at(at).unwrap(), v(2.0, -3.0), &options, |_| true);
                at += slide.offset;
                assert!(
                    slide.wall.is_none() && (step < 5 || slide.floor.is_some()),
                    "{slope} {tolerance} {at}"
                );
            }
            assert!(at.x > 370.0, "{slope} {tolerance} {at}");
        }
    }
}

#[test]
fn a_mask_that_gives_no_collider_says_why() {
    let (size, huge) = (UVec2::splat(8), UVec2::new(MAX_MASK_SIDE + 1, u32::MAX));
    assert_eq!(Collider::from_mask(size, |_| false, 1.0), Err(ShapeError::NoSolidPixels));
    assert_eq!(
        Collider::from_mask(UVec2::new(0, 9), |_| true, 1.0),
        Err(ShapeError::NoSolidPixels)
    );
    assert_eq!(
        Collider::from_mask(huge, |_| true, 1.0),
        Err(ShapeError::MaskTooLarge { size: huge })
    );
    for tolerance in [-1.0, f32::NAN, f32::INFINITY] {
        let error = Collider::from_mask(size, |_| true, tolerance).unwrap_err();
        assert!(matches!(error, ShapeError::InvalidSize { name: "tolerance", .. }));
    }
    let checkers = Collider::from_mask(UVec2::splat(2048), |at| (at.x + at.y) % 2 == 0, 1.0);
    assert_eq!(checkers, Err(ShapeError::TooManyVertices));
}
