//! Where each collider was in the last step, and so how it has moved since.
//!
//! A world in which nothing asks for paths keeps only the poses. Trails begin with the first swept
//! collider, mover or saved state.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use glam::Vec2;

use super::Store;
use crate::{
    Bounds, CollisionLayers, Pose,
    bits::ones,
    broad::{Slot, flag},
    motion::Motion,
};

const NO_CHANGE: Pose = Pose { x_axis: Vec2::ZERO, y_axis: Vec2::ZERO, translation: Vec2::ZERO };

/// The pose of a collider that takes no part.
pub(super) const NOWHERE: Pose = Pose { translation: Vec2::NAN, ..Pose::IDENTITY };

/// What one step leaves for the next of a collider's path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LastPose {
    /// Where it was.
    pub pose: Pose,
    /// By how much each number of that had changed in the step.
    pub change: Pose,
}

#[derive(Clone, Copy)]
pub(super) struct Trail {
    last: LastPose,
    /// The step that this is of. In a later one, the collider has not been placed yet.
    step: u32,
    /// Its place among the traced paths, if that is within them.
    traced: u32,
    has_jumped: bool,
}

impl Trail {
    /// That of a collider that has not moved for long.
    pub(super) const OLD: Self =
        Self::new(LastPose { pose: NOWHERE, change: NO_CHANGE }, u32::MAX / 2);

    const fn new(last: LastPose, step: u32) -> Self {
        Self { last, step, traced: u32::MAX, has_jumped: false }
    }

    /// Makes it that of `step`, for a collider that was at `pose` until then.
    #[inline(always)]
    pub(super) fn open(&mut self, pose: &Pose, step: u32) {
        let last = match step.wrapping_sub(self.step) {
            0 => return,
            1 => self.last.followed_by(*pose, self.has_jumped),
            _ => LastPose::still(*pose),
        };
        *self = Self::new(last, step);
    }
}

#[derive(Default)]
pub(super) struct Trails {
    /// By slot, or empty until they are wanted.
    pub(super) list: Vec<Trail>,
    are_wanted: AtomicBool,
    /// The step that is under way or, until the colliders are placed again, the last.
    pub(super) step: u32,
    pub(super) has_ended: bool,
    /// The paths that turn, of those that have been traced.
    traced: Vec<(Slot, Motion)>,
    jumped: Vec<Slot>,
    pace: Option<f32>,
}

impl Trails {
    /// It comes before the colliders are placed.
    pub(super) fn prepare(&mut self, slots: usize) {
        self.step = self.step.wrapping_add(std::mem::take(&mut self.has_ended).into());
        self.traced.clear();
        if *self.are_wanted.get_mut() {
            self.list.resize(slots, Trail::OLD);
        }
    }
}

impl Store {
    /// Has paths kept from the next time that the colliders are placed.
    #[inline]
    pub fn keep_paths(&self) {
        // Threads that only read it do not fight over it.
        if !self.trails.are_wanted.load(Relaxed) {
            self.trails.are_wanted.store(true, Relaxed);
        }
    }

    /// Says how long this step is, and how long the last was. What keeps its speed through a long frame has
    /// not leapt.
    pub fn set_durations(&mut self, seconds: f32, last_seconds: f32) {
        self.trails.pace =
            Some(seconds / last_seconds).filter(|pace| pace.is_finite() && *pace > 1.0);
    }

    /// How many times as long as the last this step is, and at least 1.
    #[inline]
    pub fn pace(&self) -> f32 {
        self.trails.pace.unwrap_or(1.0)
    }

    /// The pose that a collider was last given, if it takes part.
    #[inline]
    pub fn pose(&self, slot: Slot) -> Option<Pose> {
        self.shape(slot).map(|_| self.poses[slot as usize])
    }

    #[inline]
    fn trail(&self, slot: Slot) -> Option<&Trail> {
        self.trails.list.get(slot as usize).filter(|trail| trail.step == self.trails.step)
    }

    fn open_trail(&mut self, slot: Slot) -> Option<&mut Trail> {
        let trail = self.trails.list.get_mut(slot as usize)?;
        trail.open(&self.poses[slot as usize], self.trails.step);
        Some(trail)
    }

    /// Says which colliders did not travel to where they have just been placed.
    pub fn set_jumps(&mut self, slots: impl IntoIterator<Item = Slot>) {
        let Trails { list, jumped, step, .. } = &mut self.trails;
        for slot in jumped.drain(..) {
            let trail = &mut list[slot as usize];
            trail.has_jumped &= trail.step != *step;
        }
        for slot in slots {
            if let Some(trail) = self.open_trail(slot) {
                trail.has_jumped = true;
                self.trails.jumped.push(slot);
            }
        }
    }

    /// Says that a collider that has just been placed has come in a straight line from `origin`.
    pub fn set_start(&mut self, slot: Slot, origin: Vec2) {
        if let Some(pose) = self.pose(slot)
            && let Some(trail) = self.open_trail(slot)
        {
            (trail.last.pose, trail.has_jumped) = (Pose { translation: origin, ..pose }, false);
            self.mark_changed(slot);
        }
    }

    /// Where a collider's path starts, unless it is new or has jumped. Right after a step, this and
    /// [`Self::motion`] are of that step.
    #[inline]
    pub fn start(&self, slot: Slot) -> Option<LastPose> {
        let pose = self.pose(slot)?;
        match self.trail(slot) {
            Some(trail) if trail.has_jumped || !trail.last.pose.translation.is_finite() => None,
            Some(trail) => Some(trail.last),
            None => {
                Some(self.last_pose_in(slot, self.trails.step).unwrap_or(LastPose::still(pose)))
            }
        }
    }

    /// How a collider has moved since the last step, if at all.
    #[inline]
    pub(crate) fn motion(&self, slot: Slot) -> Option<Motion> {
        let trail = self.trail(slot).filter(|trail| !trail.has_jumped)?;
        let motion = self
            .traced(slot)
            .cloned()
            .or_else(|| Motion::new(trail.last.pose, self.pose(slot)?))?;
        let is_swept = self.flags[slot as usize] & flag::SWEPT != 0;
        Some(if is_swept { motion } else { motion.after(trail.last.change, self.pace()) })
    }

    /// Whether it has a [`Self::motion`], or has only been mirrored.
    #[inline]
    pub(crate) fn has_moved(&self, slot: Slot) -> bool {
        self.trail(slot).is_some_and(|trail| {
            let start = &trail.last.pose;
            !trail.has_jumped && *start != self.poses[slot as usize] && !start.translation.is_nan()
        })
    }

    /// How far the centre of a collider's shape has travelled since the last step, if at all.
    #[inline]
    pub(crate) fn travel(&self, slot: Slot) -> Option<Vec2> {
        let (shape, start) =
            (self.shape(slot).filter(|_| self.has_moved(slot))?, self.trail(slot)?.last.pose);
        let travel = match self.traced(slot) {
            Some(motion) => motion.travel_to(shape.map.translation),
            None => shape.map.translation - start.transform_point(shape.local_center()),
        };
        (travel.is_finite() && travel != Vec2::ZERO).then_some(travel)
    }

    #[inline]
    fn traced(&self, slot: Slot) -> Option<&Motion> {
        let (traced, motion) = self.trails.traced.get(self.trail(slot)?.traced as usize)?;
        (*traced == slot).then_some(motion)
    }

    /// The path of a collider that has been traced, unless it covers the same as a straight one.
    #[inline]
    pub(crate) fn turning(&self, slot: Slot) -> Option<&Motion> {
        self.traced(slot).filter(|motion| motion.turn() > 0.0)
    }

    /// What takes a collider that has been traced from where it is to where it was at `time`, in the frame
    /// around `origin`.
    pub fn back_to(&self, slot: Slot, time: f32, origin: Vec2) -> Pose {
        match self.turning(slot) {
            Some(motion) => motion.back_to(time, origin),
            None => (self.travel(slot).unwrap_or_default() * (time - 1.0)).into(),
        }
    }

    /// Works out the path of each collider on one of `layers` that has moved, and widens its bounds to
    /// that until it is placed again. Returns whether there was any.
    ///
    /// `ancestors` lists the poses of a collider's ancestors from the root down, each at the start and
    /// at the end of the step.
    pub fn trace(&mut self, layers: u32, ancestors: impl Fn(Slot, &mut Vec<[Pose; 2]>)) -> bool {
        self.trace_where(|_, own| own.memberships & layers != 0, ancestors)
    }

    /// The same for each collider that `is_wanted`, by its flags and its layers.
    #[inline]
    pub(super) fn trace_where(
        &mut self,
        is_wanted: impl Fn(u8, CollisionLayers) -> bool,
        ancestors: impl Fn(Slot, &mut Vec<[Pose; 2]>),
    ) -> bool {
        let (mut chain, mut has_any) = (Vec::new(), false);
        for first in (0..self.flags.len()).step_by(flag::RUN) {
            let run = &self.flags[first..self.flags.len().min(first + flag::RUN)];
            for index in ones(flag::which(run, flag::CHANGED | flag::ACTIVE)).map(|bit| first + bit)
            {
                let (slot, proxy) = (index as Slot, self.proxies[index]);
                if !(is_wanted(self.flags[index], proxy.layers) && self.has_moved(slot)) {
                    continue;
                }
                let own @ [start, end] = [self.trails.list[index].last.pose, self.poses[index]];
                let is_rigid = |[start, end]: &[Pose; 2]| start.axes() == end.axes();
                chain.clear();
                ancestors(slot, &mut chain);
                if chain.iter().all(is_rigid)
                    && (is_rigid(&own) || self.shapes[index].only_spins(&start, &end))
                {
                    // A little more, for the rounding of the motion.
                    let back = (start.translation - end.translation) * (1.0 + 4.0 * f32::EPSILON);
                    let Bounds { min, max } = proxy.bounds.along(back);
                    self.widen(slot, Bounds { min: min.max(Vec2::MIN), max: max.min(Vec2::MAX) });
                } else {
                    chain.push(own);
                    let Some(motion) = Motion::of_chain(&chain) else { continue };
                    self.widen(slot, motion.swept(self.shapes[index].bounds()));
                    self.trails.list[index].traced = self.trails.traced.len() as u32;
                    self.trails.traced.push((slot, motion));
                }
                has_any = true;
            }
        }
        has_any
    }

    fn last_pose_in(&self, slot: Slot, step: u32) -> Option<LastPose> {
        let mut trail = self.trails.list.get(slot as usize).copied().unwrap_or(Trail::OLD);
        trail.open(&self.poses[slot as usize], step);
        (!trail.last.pose.translation.is_nan()).then_some(trail.last)
    }

    /// What the last step left of each collider that took part in it.
    pub fn last_poses(&self) -> impl Iterator<Item = (Slot, LastPose)> {
        let next = self.trails.step.wrapping_add(self.trails.has_ended.into());
        let taken = (0..self.flags.len() as Slot).filter(|&slot| self.is_taken(slot));
        taken.filter_map(move |slot| Some((slot, self.last_pose_in(slot, next)?)))
    }

    /// Takes it that the last step left these poses, and that no other collider took part in it.
    pub(crate) fn set_last_poses(&mut self, poses: impl IntoIterator<Item = (Slot, LastPose)>) {
        self.keep_paths();
        let Trails { list, step, traced, .. } = &mut self.trails;
        traced.clear();
        list.clear();
        list.resize(self.flags.len(), Trail { step: *step, ..Trail::OLD });
        for (slot, last) in poses {
            self.trails.list[slot as usize].last = last;
            if self.pose(slot).is_some_and(|pose| pose != last.pose) {
                self.mark_changed(slot);
            }
        }
    }

    /// The pose that puts the centre of a collider's shape at `center`, and turns it as it is now.
    pub fn pose_around(&self, slot: Slot, center: Vec2) -> Pose {
        let now = self.pose(slot).zip(self.shape(slot));
        now.map_or(center.into(), |(pose, shape)| Pose {
            translation: pose.translation + (center - shape.map.translation),
            ..pose
        })
    }
}

impl LastPose {
    /// That of a collider that had not moved.
    pub fn still(pose: Pose) -> Self {
        Self { pose, change: NO_CHANGE }
    }

    /// What the next step leaves, if that finds it at `pose`. One that `has_jumped` keeps its speed.
    #[inline(always)]
    #[must_use]
    pub fn followed_by(&self, pose: Pose, has_jumped: bool) -> Self {
        let travel = pose.translation - self.pose.translation;
        let is_motion = !has_jumped && travel.is_finite();
        let change = if is_motion {
            Pose::of_axes(pose.axes() - self.pose.axes(), travel)
        } else {
            self.change
        };
        Self { pose, change }
    }
}
