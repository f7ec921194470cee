//! Where a dragged point comes to rest.

use bevy_egui::egui::{Color32, Painter};
use bevy_graze2d::{Bounds, Pose};
use bevy_math::Vec2;

use super::Lens;

/// With snapping, a turn goes in steps of this many degrees.
const DEGREES_PER_STEP: f64 = 15.0;

/// Lines that are closer than this many points are not drawn.
const CLOSEST_LINES: f32 = 6.0;

#[derive(Clone, Copy)]
pub(super) struct Snapping {
    /// That of the grid in the world, if there is one.
    spacing: Option<f32>,
    lens: Lens,
}

impl Snapping {
    pub(super) fn new(spacing: Option<f32>, lens: Lens) -> Self {
        Self { spacing: spacing.filter(|spacing| spacing.is_normal() && *spacing > 0.0), lens }
    }

    /// A `point` of the world in the space of `pose`, unless that is collapsed.
    ///
    /// It is on the grid. Without one it has the decimals that the screen can tell apart, so that a saved
    /// scene has short numbers.
    pub(super) fn point(self, point: Vec2, pose: &Pose) -> Option<Vec2> {
        let round = |point: Vec2, unit: f64| ((point.as_dvec2() / unit).round() * unit).as_vec2();
        let local = match self.spacing {
            // By its decimals, so that a tenth is one.
            Some(spacing) => {
                pose.inverse_transform_point(round(point, spacing.to_string().parse().ok()?))
            }
            None => {
                let scale = pose.x_axis.length().max(pose.y_axis.length());
                let finest = f64::from(1.001 * self.lens.point_size() / scale);
                let powers_of_ten =
                    std::iter::successors(Some(1e-15), |unit| Some(unit * 10.0)).take(30);
                round(
                    pose.inverse_transform_point(point),
                    powers_of_ten.take_while(|&unit| unit <= finest).last()?,
                )
            }
        };
        // The sum turns -0 into 0.
        local.is_finite().then_some(local + 0.0)
    }

    pub(super) fn degrees(self, degrees: f64) -> f64 {
        let step = if self.spacing.is_some() { DEGREES_PER_STEP } else { 1.0 };
        (degrees / step).round() * step
    }

    pub(super) fn paint(self, painter: &Painter) {
        let is_visible = |spacing: &f32| spacing / self.lens.point_size() >= CLOSEST_LINES;
        let Some(spacing) = self.spacing.filter(is_visible) else { return };
        let Bounds { min, max } = self.lens.view_of(painter.clip_rect());
        let (first, lines) = ((min / spacing).ceil(), ((max - min) / spacing).ceil());
        for axis in 0..2 {
            for line in 0..lines[axis] as u16 {
                let ends = [min, max].map(|mut end| {
                    end[axis] = (first[axis] + f32::from(line)) * spacing;
                    self.lens.to_screen(end)
                });
                painter.line_segment(ends, (1.0, Color32::from_white_alpha(14)));
            }
        }
    }
}
