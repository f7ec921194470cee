//! What it costs to build a mesh or a heightfield, to edit one, and to test one, at several sizes.

use std::{hint::black_box, time::Duration};

use bevy::prelude::*;
use bevy_graze3d::prelude::*;
use bevy_rapier3d::parry::shape::{TriMesh, TriMeshFlags};

use super::scenes::{height, hills};
use crate::{
    markdown::{milliseconds, print_table, spread, with_commas},
    measure::timed,
};

/// How many edits or tests are timed together.
const BATCH: u32 = 1000;

pub fn study(rounds: u32) {
    let row = |cells: u32| {
        let turns = Vec::from_iter((0..rounds).map(|_| turn(cells)));
        let times =
            (0..6).map(|column| spread(turns.iter().map(|turn| turn[column]), milliseconds));
        [with_commas(2 * cells.pow(2) as usize)].into_iter().chain(times).collect()
    };
    let titles = ["Triangles", "Mesh", "parry", "With flags", "Heightfield", "Edits", "Tests"];
    print_table(
        "Median milliseconds for one build, or for 1,000 edits or tests",
        &titles,
        [71, 224, 708].into_iter().map(row),
    );
}

fn turn(cells: u32) -> [Duration; 6] {
    let (mesh, building) =
        timed(hills(cells), |(points, triangles)| Collider::triangle_mesh(points, triangles));
    let by_parry = [TriMeshFlags::empty(), TriMeshFlags::FIX_INTERNAL_EDGES].map(|flags| {
        timed(hills(cells), |(points, triangles)| TriMesh::with_flags(points, triangles, flags)).1
    });
    let (field, sampling) = timed((), |()| {
        Heightfield::new(UVec2::splat(cells), Vec2::ONE, |corner| height(corner.as_vec2()))
    });

    // The plugin holds a clone, so that each edit must copy.
    let (_, editing) = timed(field.expect("the heights are finite"), |mut field| {
        for edit in 0..BATCH {
            let held = field.clone();
            field
                .set_height(uvec2(edit * 7, edit * 13) % cells, edit as f32)
                .expect("the corner is in the field");
            black_box(held);
        }
        field
    });
    let ground = mesh.and_then(|mesh| mesh.at(Vec3::ZERO)).expect("the mesh is valid");
    let block = |index: u32| {
        let place = uvec2(index % 32, index / 32).as_vec2() * 2.1 + 1.0;
        Collider::default()
            .at(vec3(place.x, height(place) + 0.45, place.y))
            .expect("the place is finite")
    };
    let (_, testing) = timed(Vec::from_iter((0..BATCH).map(block)), |blocks| {
        blocks.iter().filter_map(|block| block.contact(&ground, Touching::Ignored)).count()
    });
    [building, by_parry[0], by_parry[1], sampling, editing, testing]
}
