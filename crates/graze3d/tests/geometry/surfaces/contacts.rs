//! Contacts, against planes, solids and brute force.

use glam::DVec3;

use super::{super::random::*, *};

/// The square ±5 at y = 0, cut up in one of several ways, with any winding.
fn any_floor(rng: &mut Rng) -> Triangles {
    let rim = |step: u32| {
        let (sin, cos) = libm::sincosf(step as f32 * std::f32::consts::TAU / 48.0);
        vec3(cos, 0.0, sin) * 5.0 / cos.abs().max(sin.abs())
    };
    let half = |cells, side: f32| sheet(cells, |x, z| vec3((x + side) * 2.5, 0.0, z * 5.0));
    let mut triangles = match rng.u8(..6) {
        0 => floor(1),
        1 => floor(rng.u32(2..40)),
        2 => (0..48).map(|step| [Vec3::ZERO, rim(step), rim((step + 1) % 48)]).collect(),
        // T-junctions, slivers, and two sheets that overlap.
        3 => [half(7, -1.0), half(18, 1.0)].concat(),
        4 => sheet(20, |x, z| vec3(x * x * x * x * x, 0.0, z) * 5.0),
        _ => [half(3, -1.0), half(9, 0.9)].concat(),
    };
    triangles.iter_mut().for_each(|corners| rng.shuffle(corners));
    rng.shuffle(&mut triangles);
    triangles
}

/// The surface at `pose`, or with that in its points.
fn placed(rng: &mut Rng, triangles: &[[Vec3; 3]], pose: Pose) -> PlacedCollider {
    if rng.bool() {
        at(mesh_of(triangles), pose)
    } else {
        at(mesh_of(&baked(triangles, pose)), Vec3::ZERO)
    }
}

fn any_shape(rng: &mut Rng, size: f32) -> Sample {
    let angles = degrees(rng);
    shape(rng, size, angles)
}

#[test]
fn a_flat_mesh_is_a_plane_however_it_is_cut_up() {
    let rng = &mut Rng::with_seed(1);
    for case in 0..3000 {
        let (size, angles) =
            ([0.002, 1.0, 50.0, 1e6][case % 4], if rng.bool() { [0.0; 3] } else { degrees(rng) });
        let pose = Pose::new(vector(rng) * size, rotation_of(angles), Vec3::splat(size));
        let (triangles, up) = (any_floor(rng), pose.y_axis.as_dvec3().normalize());
        let surface = placed(rng, &triangles, pose);
        let mut sample = any_shape(rng, 0.3 * size);
        let reach = |sample: &Sample, way: DVec3| {
            sample.cloud().reach(way) - pose.translation.as_dvec3().dot(way)
        };
        sample.pose.translation += pose.transform_point((vector(rng) * rng.f32()).with_y(0.0));
        let (thickness, share) =
            (reach(&sample, up) + reach(&sample, -up), [0.01, 0.2, 0.45][rng.usize(..3)]);
        let (out, depth) = (if rng.bool() { up } else { -up }, share * thickness);
        sample.pose.translation += (out * (reach(&sample, -out) - depth)).as_vec3();
        let tolerance = 2e-5 * f64::from(size);
        if depth < 4.0 * tolerance {
            continue;
        }
        let contacts = all(&surface, &sample.placed());
        let is_right = |it: &Contact| {
            it.normal.as_dvec3().abs_diff_eq(out, 1e-3)
                && (f64::from(it.depth) - depth).abs() < tolerance
        };
        assert!(
            contacts.len() == 1 && is_right(&contacts[0]),
            "{case}: {out} {depth}: {contacts:?}\n{sample:?}"
        );
        assert_eq!(surface.contact(&sample.placed(), Touching::Ignored), Some(contacts[0]));
    }
}

#[test]
fn the_surface_of_a_convex_solid_gives_the_solids_contact() {
    let rng = &mut Rng::with_seed(2);
    for case in 0..1500 {
        let corners: Vec<Vec3> = match case % 2 {
            0 => graze3d::Bounds { min: Vec3::NEG_ONE, max: Vec3::ONE }.corners().collect(),
            _ => (0..5)
                .map(|_| direction(rng) * 1.5)
                .chain(Vec3::AXES)
                .chain([Vec3::NEG_ONE])
                .collect(),
        };
        let solid = at(Collider::convex_hull(corners.clone()).unwrap(), Vec3::ZERO);
        let triangles = if case % 2 == 0 { cube_sides(rng.u32(1..9)) } else { solid.triangles() };
        let mut sample = any_shape(rng, 0.5);
        sample.pose.translation += direction(rng) * 5.0;
        let gap = solid.separation(&sample.placed());
        let thickness = oracle::depth(&sample.cloud(), &sample.cloud()) as f32;
        sample.pose.translation -=
            gap.normal * (gap.distance + (0.2 * thickness).min(0.1) * rng.f32());
        let depth = oracle::depth(&cloud_of(&corners), &sample.cloud());
        if depth > 1e-4 {
            let contacts = all(&at(mesh_of(&triangles), Vec3::ZERO), &sample.placed());
            let along = |it: &Contact| {
                oracle::overlap(&cloud_of(&corners), &sample.cloud(), it.normal.as_dvec3())
            };
            let is_right = |it: &Contact| {
                (f64::from(it.depth) - depth).abs() < 3e-4 && along(it) - depth < 3e-4
            };
            assert!(
                contacts.len() == 1 && is_right(&contacts[0]),
                "{case}: {depth}: {contacts:?}\n{sample:?}"
            );
        }
    }
}

#[test]
fn on_hills_a_push_leads_out_and_never_along_the_ground() {
    let rng = &mut Rng::with_seed(3);
    let grounds = [6, 16, 50].map(|cells| (hills(cells), at(mesh_of(&hills(cells)), Vec3::ZERO)));
    for case in 0..1500 {
        let ((triangles, ground), mut sample) = (&grounds[case % 3], any_shape(rng, 0.4));
        let place = vector(rng) * vec3(5.0, 0.5, 5.0);
        sample.pose.translation += place + Vec3::Y * hill(place.x, place.z);
        let shape = sample.placed();
        let near = triangles
            .iter()
            .filter(|&&it| graze3d::Bounds::of_points(it).intersects(&shape.bounds()));
        let each = |&[a, b, c]: &[Vec3; 3]| {
            -at(Collider::triangle(a, b, c), Vec3::ZERO).separation(&shape).distance
        };
        let deepest = near.map(each).fold(-1.0, f32::max);
        let contacts = all(&shape, ground);
        assert!(deepest.abs() < 1e-5 || contacts.is_empty() == (deepest < 0.0), "{case}");
        assert!(
            contacts.is_sorted_by(|a, b| a.depth >= b.depth) && contacts.len() < 9,
            "{case}: {contacts:?}"
        );
        // No slope is over 40°.
        assert!(
            contacts.iter().all(|it| it.normal.y.abs() > 0.75),
            "{case}: {contacts:?}\n{sample:?}"
        );
        let Some(first) = contacts.first() else { continue };
        assert!(first.depth >= 0.98 * deepest - 1e-5, "{case}: {deepest}: {contacts:?}");
        sample.pose.translation += first.push_out();
        assert!(
            sample.placed().separation(ground).distance < 0.03 * first.depth + 1e-5,
            "{case} goes too far: {contacts:?}"
        );
    }
}

#[test]
fn meshes_and_compounds_rest_on_a_mesh() {
    let rng = &mut Rng::with_seed(4);
    let legs = [-0.5, 0.5].map(|x| (Collider::cuboid(1.0, 2.0, 2.0), Vec3::X * x));
    for case in 0..300 {
        let body = if case % 3 == 0 {
            Collider::compound(legs.clone()).unwrap()
        } else {
            mesh_of(&cube_sides(rng.u32(1..7)))
        };
        let angles = if rng.bool() { [0.0, 360.0 * rng.f64(), 0.0] } else { degrees(rng) };
        let (turn, depth) = (turned(Vec3::ZERO, angles), [0.01, 0.2, 0.7][rng.usize(..3)]);
        let height = turn.x_axis.y.abs() + turn.y_axis.y.abs() + turn.z_axis.y.abs();
        let body = at(body, turned(vector(rng).with_y(height - depth), angles));
        let contacts = all(&at(mesh_of(&any_floor(rng)), Vec3::ZERO), &body);
        let is_right =
            |it: &Contact| it.normal.abs_diff_eq(Vec3::Y, 1e-4) && (it.depth - depth).abs() < 1e-4;
        assert!(
            contacts.len() == 1 && is_right(&contacts[0]),
            "{case}: {depth}, {angles:?}: {contacts:?}"
        );
    }
}

#[test]
fn distances_are_those_of_the_nearest_triangle() {
    let (rng, triangles) = (&mut Rng::with_seed(5), hills(5));
    for _ in 0..150 {
        let pose = Pose::new(
            vector(rng),
            rotation_of(degrees(rng)),
            vector(rng).signum() * (vector(rng) + 1.3),
        );
        let mut sample = any_shape(rng, 0.4);
        sample.pose.translation += vector(rng) * 12.0;
        let each = baked(&triangles, pose)
            .into_iter()
            .map(|it| -oracle::depth(&cloud_of(&it), &sample.cloud()));
        let (expected, found) = (
            each.fold(f64::MAX, f64::min),
            at(mesh_of(&triangles), pose).separation(&sample.placed()),
        );
        assert!(
            expected < 0.0 || (f64::from(found.distance) - expected).abs() < 1e-4,
            "{expected} {found:?}"
        );
    }
}
