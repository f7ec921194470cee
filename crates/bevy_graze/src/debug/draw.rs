//! Draws each stage of the last step.

use bevy_camera::Camera;
use bevy_color::Hue;
use bevy_ecs::{
    entity::EntityHashMap, entity_disabling::Disabled, prelude::*, system::SystemParam,
};
use bevy_gizmos::gizmos::Gizmos;
use bevy_transform::components::GlobalTransform;
use graze::{Affine, Bounds, CollisionLayers, Manifold, PlacedShape, Slot, Vector};

use super::{
    ColliderDebug, CollisionDebug, CollisionGizmos, DebugElement, DebugSpace, DebugTypes, Pen, View,
};
use crate::{
    PluginTypes,
    live::Shape,
    params::Spatial,
    projectiles::{Flights, ProjectileComponent},
    step::{Pairs, Step},
};

/// Strips closer than this many pixels would only fill the screen.
const NARROWEST_STRIP: f32 = 4.0;

/// No more edges of strips are drawn.
const MOST_STRIPS: usize = 1000;

/// A path that bends is drawn as this many lines.
const SEGMENTS_OF_ARCS: u8 = 12;

/// Degrees of hue from one level of a tree to the next.
const HUE_PER_LEVEL: f32 = 18.0;

#[derive(SystemParam)]
pub(super) struct Scene<'w, 's, P: DebugTypes> {
    debug: Res<'w, CollisionDebug>,
    step: Res<'w, Step<P>>,
    pairs: Res<'w, Pairs<P>>,
    flights: Res<'w, Flights<P>>,
    space: Res<'w, DebugSpace>,
    spatial: Spatial<'w, 's, P>,
    projectiles: Query<'w, 's, (Entity, &'static <P as PluginTypes>::Projectile)>,
    choices: Query<'w, 's, &'static ColliderDebug, Allow<Disabled>>,
    /// For colliders that the step has not placed.
    idle: Query<
        'w,
        's,
        (
            &'static <P as PluginTypes>::Collider,
            &'static GlobalTransform,
            Option<&'static CollisionLayers>,
        ),
        Allow<Disabled>,
    >,
    disabled: Query<
        'w,
        's,
        Entity,
        (
            With<<P as PluginTypes>::Collider>,
            Or<(With<<P as PluginTypes>::Disabled>, With<Disabled>)>,
        ),
    >,
}

pub(super) fn draw<P: DebugTypes>(
    scene: Scene<P>,
    cameras: Query<(&Camera, &GlobalTransform)>,
    mut gizmos: Gizmos<CollisionGizmos>,
    mut is_colliding: Local<Vec<bool>>,
) {
    let views = cameras.iter().filter(|(camera, _)| camera.is_active);
    let view =
        views.filter_map(|(camera, transform)| P::View::of(camera, transform)).reduce(View::union);
    let Some(view) = view.filter(|_| scene.debug.enabled && gizmos.config.enabled) else { return };
    let mut pen = Pen { gizmos: &mut gizmos, view };
    scene.draw_strips(&mut pen);
    scene.draw_tree(&mut pen);
    scene.draw_absentees(&mut pen);
    scene.draw_colliders(&mut pen, &mut is_colliding);
    scene.draw_paths(&mut pen);
    scene.draw_flights(&mut pen);
    scene.draw_candidates(&mut pen);
    scene.draw_contacts(&mut pen);
}

impl<P: DebugTypes> Scene<'_, '_, P> {
    fn draw_strips(&self, pen: &mut Pen<P>) {
        let spacing = self
            .step
            .pipeline
            .strip_spacing()
            .filter(|_| self.debug.layers(DebugElement::Strips) != 0);
        let Some(spacing) = spacing else { return };
        let mut area = pen.view.bounds();
        if area == Bounds::EVERYWHERE {
            let all = self.step.pipeline.colliders_in(area).map(|collider| collider.bounds);
            area = all.filter(|bounds| pen.view.sees(bounds)).fold(Bounds::NOWHERE, Bounds::union);
        }
        let (mut lines, pixel) = (vec![[area.min, area.max]], pen.view.pixel(area.center()));
        for axis in (0..P::Vector::AXES).filter(|&axis| spacing[axis] > 0.0) {
            let edges =
                (area.min[axis] / spacing[axis]) as i64..=(area.max[axis] / spacing[axis]) as i64;
            let edges = edges
                .filter(|&edge| edge != 0)
                .take_while(|_| spacing[axis] >= NARROWEST_STRIP * pixel);
            let at = |mut line: [P::Vector; 2], edge| {
                line.iter_mut().for_each(|end| end[axis] = edge as f32 * spacing[axis]);
                line
            };
            let all = lines.iter().flat_map(|&line| edges.clone().map(move |edge| at(line, edge)));
            lines = all.take(MOST_STRIPS).collect();
        }
        lines.into_iter().for_each(|[start, end]| pen.line(start, end, self.debug.colors.strips));
    }

    fn draw_tree(&self, pen: &mut Pen<P>) {
        let (view, layers) = (pen.view.bounds(), self.debug.layers(DebugElement::Tree));
        self.step.pipeline.visit_tree_nodes(&view, (layers, self.space.0), |bounds, depth| {
            pen.bounds(bounds, self.debug.colors.tree.rotate_hue(HUE_PER_LEVEL * depth as f32));
        });
    }

    /// Disabled colliders, and a mark for each that is invalid.
    fn draw_absentees(&self, pen: &mut Pen<P>) {
        let invalid =
            self.step.pipeline.faulty().map(|slot| (self.step.registry.get(slot).entity, true));
        for (entity, is_invalid) in
            self.disabled.iter().map(|entity| (entity, false)).chain(invalid)
        {
            let Ok((collider, transform, layers)) = self.idle.get(entity) else { continue };
            if !self.shows(DebugElement::Shapes, [(entity, layers.copied().unwrap_or_default())]) {
                continue;
            }
            let (mut shape, pose) = (Shape::<P>::unplaced(collider), P::Pose::from(transform));
            if is_invalid || shape.move_to(&pose).is_err() {
                pen.crossed_box(pose.translation(), self.debug.colors.invalid);
            } else if pen.view.sees(&shape.bounds()) {
                pen.shape(&shape, &P::Pose::default(), self.debug.colors.disabled);
            }
        }
    }

    fn draw_colliders(&self, pen: &mut Pen<P>, is_colliding: &mut Vec<bool>) {
        is_colliding.clear();
        for slot in self.pairs.0.iter().flat_map(|(overlap, _)| overlap.pair.slots) {
            is_colliding.resize(is_colliding.len().max(slot as usize + 1), false);
            is_colliding[slot as usize] = true;
        }
        let colors = &self.debug.colors;
        for collider in self.step.pipeline.colliders_in(pen.view.bounds()) {
            if !pen.view.sees(&collider.bounds) {
                continue;
            }
            let side = [(self.step.registry.get(collider.slot).entity, collider.layers)];
            if self.shows(DebugElement::Bounds, side) {
                pen.bounds(collider.bounds, colors.bounds);
            }
            if self.shows(DebugElement::Shapes, side) {
                let color = match is_colliding.get(collider.slot as usize) {
                    Some(true) => colors.colliding,
                    _ if collider.is_resting => colors.resting,
                    _ => colors.free,
                };
                pen.shape(collider.shape, &P::Pose::default(), color);
                if let Some(side) = self.step.pipeline.store.one_way(collider.slot) {
                    P::arrow_places(collider.shape, &pen.view)
                        .into_iter()
                        .for_each(|at| pen.arrow(at, side, 0.0, color));
                }
            }
        }
    }

    fn draw_paths(&self, pen: &mut Pen<P>) {
        let store = &self.step.pipeline.store;
        for collider in store.swept_paths().filter_map(|slot| self.step.pipeline.collider(slot)) {
            let side = (self.step.registry.get(collider.slot).entity, collider.layers);
            if pen.view.sees(&collider.bounds) && self.shows(DebugElement::Paths, [side]) {
                let middle = collider.shape.bounds().center();
                let map_at = |time| store.back_to(collider.slot, time, Vector::ZERO);
                let place_at = |time| map_at(time).transform_point(middle);
                let is_straight = place_at(0.5).distance((place_at(0.0) + place_at(1.0)) * 0.5)
                    < pen.view.pixel(middle);
                let count = if is_straight { 1 } else { SEGMENTS_OF_ARCS };
                for index in 0..count {
                    let [from, to] = [index, index + 1]
                        .map(|index| place_at(f32::from(index) / f32::from(count)));
                    pen.line(from, to, self.debug.colors.paths);
                }
                pen.shape(collider.shape, &map_at(0.0), self.debug.colors.paths);
            }
        }
    }

    /// The way of each projectile in the last step, and the normal at each of its impacts.
    fn draw_flights(&self, pen: &mut Pen<P>) {
        let (colors, step) = (&self.debug.colors, self.pairs.0.step());
        let shows = |element, entity| {
            let collider =
                self.step.slot_of(entity).and_then(|slot| self.step.pipeline.collider(slot));
            self.shows(element, [(entity, collider.map(|it| it.layers).unwrap_or_default())])
        };
        let mut turns = EntityHashMap::<P::Vector>::new();
        for impact in self
            .flights
            .impacts
            .iter()
            .map(P::Projectile::trace)
            .filter(|impact| impact.step == step)
        {
            let start = impact.position - impact.velocity * (impact.fraction * self.step.seconds);
            let from = turns.insert(impact.entity, impact.position).unwrap_or(start);
            if shows(DebugElement::Paths, impact.entity) {
                pen.line(from, impact.position, colors.paths);
            }
            if shows(DebugElement::Normals, impact.entity) {
                pen.arrow(impact.point, impact.normal, 0.0, colors.normals);
            }
        }
        for (entity, projectile) in
            self.projectiles.iter().filter(|_| self.may_show(DebugElement::Paths))
        {
            let pose =
                self.step.slot_of(entity).and_then(|slot| self.step.pipeline.store.pose(slot));
            let Some(end) = pose.map(|pose| pose.translation()) else { continue };
            let from = turns
                .get(&entity)
                .copied()
                .unwrap_or(end - projectile.shot().velocity * self.step.seconds);
            if from != end && pen.sees(from, end) && shows(DebugElement::Paths, entity) {
                pen.line(from, end, colors.paths);
            }
        }
    }

    fn draw_candidates(&self, pen: &mut Pen<P>) {
        if !self.may_show(DebugElement::Candidates) {
            return;
        }
        for pair in self.step.pipeline.candidates() {
            if let Some([a, b]) = self.centers_if_shown(DebugElement::Candidates, pair.slots) {
                pen.line(a, b, self.debug.colors.candidates);
            }
        }
    }

    fn draw_contacts(&self, pen: &mut Pen<P>) {
        for (overlap, contact) in self.pairs.0.iter().flat_map(|(overlap, _)| {
            self.step.pipeline.contacts(overlap).map(move |contact| (overlap, contact))
        }) {
            let points = contact.points();
            let length = contact.depth() * self.debug.normal_scale;
            let is_near = |point: &P::Vector| {
                pen.sees(*point - Vector::splat(length), *point + Vector::splat(length))
            };
            if !points.iter().any(is_near) {
                continue;
            }
            let shows = |element| self.centers_if_shown(element, overlap.pair.slots).is_some();
            if shows(DebugElement::Normals) {
                let center = points.iter().fold(P::Vector::ZERO, |sum, &point| sum + point)
                    / points.len() as f32;
                pen.arrow(center, contact.normal(), length, self.debug.colors.normals);
            }
            if shows(DebugElement::Points) {
                points.iter().for_each(|&point| pen.dot(point, self.debug.colors.points));
            }
        }
    }

    /// The centres of a pair's bounds, if `element` is drawn for it.
    fn centers_if_shown(&self, element: DebugElement, [a, b]: [Slot; 2]) -> Option<[P::Vector; 2]> {
        let colliders = [self.step.pipeline.collider(a)?, self.step.pipeline.collider(b)?];
        let sides = colliders
            .each_ref()
            .map(|side| (self.step.registry.get(side.slot).entity, side.layers));
        self.shows(element, sides).then(|| colliders.map(|side| side.bounds.center()))
    }

    fn may_show(&self, element: DebugElement) -> bool {
        self.debug.layers(element) != 0 || !self.choices.is_empty()
    }

    fn shows<const N: usize>(
        &self,
        element: DebugElement,
        sides: [(Entity, CollisionLayers); N],
    ) -> bool {
        let layers = self.debug.layers(element);
        let choices =
            sides.iter().filter_map(|&(entity, _)| self.choices.get(entity).ok()?.get(element));
        // Showing every layer also shows a collider that is on none.
        let by_layer =
            || layers == u32::MAX || sides.iter().any(|side| side.1.memberships & layers != 0);
        let is_in_space = |space| {
            let (entity, store) = (sides[0].0, &self.step.pipeline.store);
            space
                == self
                    .step
                    .slot_of(entity)
                    .map_or_else(|| self.spatial.space_of(entity), |slot| store.space(slot))
        };
        choices.min().unwrap_or_else(by_layer) && self.space.0.is_none_or(is_in_space)
    }
}
