//! Where each collider was in the last step, and so how it has moved since.
//!
//! A world in which nothing asks for paths keeps only the poses. Histories begin with the first swept
//! collider, mover or saved state.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Store;
use crate::{
    Affine, Bounds, CollisionLayers, Dimension, PlacedShape, Vector,
    broad::{Slot, flag},
    math::ones,
    motion::Motion,
};

/// The pose of a collider that takes no part.
#[inline]
pub(super) fn nowhere<P: Affine>() -> P {
    P::Vector::NAN.into()
}

/// What one step leaves for the next of a collider's path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LastPose<P: Affine> {
    /// Where it was.
    pub pose: P,
    /// By how much each number of that had changed in the step.
    pub change: P,
}

#[derive(Clone, Copy)]
pub(super) struct History<D: Dimension> {
    last: LastPose<D::Pose>,
    /// The step that this is of. In a later one, the collider has not been placed yet.
    step: u32,
    /// Its place among the traced paths, if that is within them.
    traced: u32,
    has_jumped: bool,
}

impl<D: Dimension> History<D> {
    /// That of a collider that has not moved for long.
    #[inline]
    pub(super) fn old() -> Self {
        Self::new(LastPose::still(nowhere()), u32::MAX / 2)
    }

    #[inline]
    fn new(last: LastPose<D::Pose>, step: u32) -> Self {
        Self { last, step, traced: u32::MAX, has_jumped: false }
    }

    /// Makes it that of `step`, for a collider that was at `pose` until then.
    #[inline(always)]
    pub(super) fn open(&mut self, pose: &D::Pose, step: u32) {
        let last = match step.wrapping_sub(self.step) {
            0 => return,
            1 => self.last.followed_by(*pose, self.has_jumped),
            _ => LastPose::still(*pose),
        };
        *self = Self::new(last, step);
    }
}

#[derive(Default)]
pub(super) struct Histories<D: Dimension> {
    /// By slot, or empty until they are wanted.
    pub(super) list: Vec<History<D>>,
    are_wanted: AtomicBool,
    /// The step that is under way or, until the colliders are placed again, the last.
    pub(super) step: u32,
    pub(super) has_ended: bool,
    /// The paths that turn, of those that have been traced.
    traced: Vec<(Slot, Motion<D>)>,
    jumped: Vec<Slot>,
    pace: Option<f32>,
}

impl<D: Dimension> Histories<D> {
    /// It comes before the colliders are placed.
    pub(super) fn prepare(&mut self, slots: usize) {
        self.step = self.step.wrapping_add(std::mem::take(&mut self.has_ended).into());
        self.traced.clear();
        if *self.are_wanted.get_mut() {
            self.list.resize(slots, History::old());
        }
    }
}

impl<D: Dimension> Store<D> {
    /// Has paths kept from the next time that the colliders are placed.
    #[inline]
    pub fn keep_paths(&self) {
        // Threads that only read it do not fight over it.
        if !self.histories.are_wanted.load(Relaxed) {
            self.histories.are_wanted.store(true, Relaxed);
        }
    }

    /// Says how long this step is, and how long the last was. What keeps its speed through a long frame has
    /// not leapt.
    pub fn set_durations(&mut self, seconds: f32, last_seconds: f32) {
        self.histories.pace =
            Some(seconds / last_seconds).filter(|pace| pace.is_finite() && *pace > 1.0);
    }

    /// How many times as long as the last this step is, and at least 1.
    #[inline]
    pub fn pace(&self) -> f32 {
        self.histories.pace.unwrap_or(1.0)
    }

    /// The pose that a collider was last given, if it takes part.
    #[inline]
    pub fn pose(&self, slot: Slot) -> Option<D::Pose> {
        self.shape(slot).map(|_| self.poses[slot as usize])
    }

    #[inline]
    fn history(&self, slot: Slot) -> Option<&History<D>> {
        self.histories.list.get(slot as usize).filter(|history| history.step == self.histories.step)
    }

    fn open_history(&mut self, slot: Slot) -> Option<&mut History<D>> {
        let history = self.histories.list.get_mut(slot as usize)?;
        history.open(&self.poses[slot as usize], self.histories.step);
        Some(history)
    }

    /// Says which colliders did not travel to where they have just been placed.
    pub fn set_jumps(&mut self, slots: impl IntoIterator<Item = Slot>) {
        let Histories { list, jumped, step, .. } = &mut self.histories;
        for slot in jumped.drain(..) {
            let history = &mut list[slot as usize];
            history.has_jumped &= history.step != *step;
        }
        for slot in slots {
            if let Some(history) = self.open_history(slot) {
                history.has_jumped = true;
                self.histories.jumped.push(slot);
            }
        }
    }

    /// Says that a collider that has just been placed has come in a straight line from `origin`.
    pub fn set_start(&mut self, slot: Slot, origin: D::Vector) {
        if let Some(pose) = self.pose(slot)
            && let Some(history) = self.open_history(slot)
        {
            (history.last.pose, history.has_jumped) = (pose.with_translation(origin), false);
            self.mark_changed(slot);
        }
    }

    /// Where a collider's path starts, unless it is new or has jumped. Right after a step, this and
    /// its path are of that step.
    #[inline]
    pub fn start(&self, slot: Slot) -> Option<LastPose<D::Pose>> {
        let pose = self.pose(slot)?;
        match self.history(slot) {
            Some(history) if history.has_jumped || !history.last.pose.translation().is_finite() => {
                None
            }
            Some(history) => Some(history.last),
            None => {
                Some(self.last_pose_in(slot, self.histories.step).unwrap_or(LastPose::still(pose)))
            }
        }
    }

    /// How a collider has moved since the last step, if at all.
    #[inline]
    pub(crate) fn motion(&self, slot: Slot) -> Option<Motion<D>> {
        let history = self.history(slot).filter(|history| !history.has_jumped)?;
        let motion = self
            .traced(slot)
            .cloned()
            .or_else(|| Motion::new(history.last.pose, self.pose(slot)?))?;
        let is_swept = self.flags[slot as usize] & flag::SWEPT != 0;
        Some(if is_swept { motion } else { motion.after(history.last.change, self.pace()) })
    }

    /// Whether it has a [`Self::motion`], or has only been mirrored.
    #[inline]
    pub(crate) fn has_moved(&self, slot: Slot) -> bool {
        self.history(slot).is_some_and(|history| {
            let start = &history.last.pose;
            !history.has_jumped
                && *start != self.poses[slot as usize]
                && !start.translation().is_nan()
        })
    }

    /// How far the centre of a collider's shape has travelled since the last step, if at all.
    #[inline]
    pub(crate) fn travel(&self, slot: Slot) -> Option<D::Vector> {
        let (shape, start) =
            (self.shape(slot).filter(|_| self.has_moved(slot))?, self.history(slot)?.last.pose);
        let travel = match self.traced(slot) {
            Some(motion) => motion.travel_to(shape.center()),
            None => shape.center() - start.transform_point(shape.local_center()),
        };
        (travel.is_finite() && travel != D::Vector::ZERO).then_some(travel)
    }

    #[inline]
    fn traced(&self, slot: Slot) -> Option<&Motion<D>> {
        let (traced, motion) = self.histories.traced.get(self.history(slot)?.traced as usize)?;
        (*traced == slot).then_some(motion)
    }

    /// The path of a collider that has been traced, unless it covers the same as a straight one.
    #[inline]
    pub(crate) fn turning(&self, slot: Slot) -> Option<&Motion<D>> {
        self.traced(slot).filter(|motion| motion.turn() > 0.0)
    }

    /// What takes a collider that has been traced from where it is to where it was at `time`, in the frame
    /// around `origin`.
    pub fn back_to(&self, slot: Slot, time: f32, origin: D::Vector) -> D::Pose {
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
    pub fn trace(&mut self, layers: u32, ancestors: impl Fn(Slot, &mut Vec<[D::Pose; 2]>)) -> bool {
        self.trace_where(|_, own| own.memberships & layers != 0, ancestors)
    }

    /// The same for each collider that `is_wanted`, by its flags and its layers.
    #[inline]
    pub(super) fn trace_where(
        &mut self,
        is_wanted: impl Fn(u8, CollisionLayers) -> bool,
        ancestors: impl Fn(Slot, &mut Vec<[D::Pose; 2]>),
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
                let own @ [start, end] = [self.histories.list[index].last.pose, self.poses[index]];
                let is_rigid = |[start, end]: &[D::Pose; 2]| start.has_axes_of(end);
                chain.clear();
                ancestors(slot, &mut chain);
                if chain.iter().all(is_rigid)
                    && (is_rigid(&own) || self.shapes[index].only_spins(&start, &end))
                {
                    // A little more, for the rounding of the motion.
                    let back =
                        (start.translation() - end.translation()) * (1.0 + 4.0 * f32::EPSILON);
                    let Bounds { min, max } = proxy.bounds.along(back);
                    self.widen(
                        slot,
                        Bounds { min: min.max(D::Vector::MIN), max: max.min(D::Vector::MAX) },
                    );
                } else {
                    chain.push(own);
                    let Some(motion) = Motion::of_chain(&chain) else { continue };
                    self.widen(slot, motion.swept(self.shapes[index].bounds()));
                    self.histories.list[index].traced = self.histories.traced.len() as u32;
                    self.histories.traced.push((slot, motion));
                }
                has_any = true;
            }
        }
        has_any
    }

    fn last_pose_in(&self, slot: Slot, step: u32) -> Option<LastPose<D::Pose>> {
        let mut history = self.histories.list.get(slot as usize).copied().unwrap_or(History::old());
        history.open(&self.poses[slot as usize], step);
        (!history.last.pose.translation().is_nan()).then_some(history.last)
    }

    /// What the last step left of each collider that took part in it.
    pub fn last_poses(&self) -> impl Iterator<Item = (Slot, LastPose<D::Pose>)> {
        let next = self.histories.step.wrapping_add(self.histories.has_ended.into());
        let taken = (0..self.flags.len() as Slot).filter(|&slot| self.is_taken(slot));
        taken.filter_map(move |slot| Some((slot, self.last_pose_in(slot, next)?)))
    }

    /// Takes it that the last step left these poses, and that no other collider took part in it.
    pub(crate) fn set_last_poses(
        &mut self,
        poses: impl IntoIterator<Item = (Slot, LastPose<D::Pose>)>,
    ) {
        self.keep_paths();
        let Histories { list, step, traced, .. } = &mut self.histories;
        traced.clear();
        list.clear();
        list.resize(self.flags.len(), History { step: *step, ..History::old() });
        for (slot, last) in poses {
            self.histories.list[slot as usize].last = last;
            if self.pose(slot).is_some_and(|pose| pose != last.pose) {
                self.mark_changed(slot);
            }
        }
    }

    /// The pose that puts the centre of a collider's shape at `center`, and turns it as it is now.
    pub fn pose_around(&self, slot: Slot, center: D::Vector) -> D::Pose {
        let now = self.pose(slot).zip(self.shape(slot));
        now.map_or(center.into(), |(pose, shape)| {
            pose.with_translation(pose.translation() + (center - shape.center()))
        })
    }
}

impl<P: Affine> LastPose<P> {
    /// That of a collider that had not moved.
    #[inline]
    pub fn still(pose: P) -> Self {
        Self { pose, change: P::from_columns(|_| Vector::ZERO, Vector::ZERO) }
    }

    /// What the next step leaves, if that finds it at `pose`. One that `has_jumped` keeps its speed.
    #[inline(always)]
    #[must_use]
    pub fn followed_by(&self, pose: P, has_jumped: bool) -> Self {
        let change = pose.zip_with(&self.pose, |now, then| now - then);
        let is_motion = !has_jumped && change.translation().is_finite();
        Self { pose, change: if is_motion { change } else { self.change } }
    }
}
