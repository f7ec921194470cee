//! The tests of a [`PlacedCollider`]. Each chooses the algorithm that its shapes need.

use std::cmp::Ordering;

use glam::{DVec3, Vec3};
use graze::{Grazing, PartId, bvh::STOP};

use super::{
    Contact,
    cast::{CastHit, Path},
    composite::{self, FirstHit, Pair, Solid},
    convex::{self, Overlap, Wanted},
    small::{self, Verdict},
};
use crate::{Bounds, Impact, Part, PlacedCollider, Separation, Touching, shape::Body};

/// Two surfaces at one pose are put in order by so many of their corners.
const TELLING_CORNERS: usize = 256;

/// Two shapes in an order that does not depend on which came first, in the frame of the first.
struct Ordered<'a> {
    a: &'a PlacedCollider,
    b: &'a PlacedCollider,
    is_swapped: bool,
}

impl<'a> Ordered<'a> {
    #[inline(always)]
    fn new(a: &'a PlacedCollider, b: &'a PlacedCollider) -> Self {
        let key = |shape: &PlacedCollider| (shape.kind, shape.map.translation.x.to_bits());
        let is_swapped = key(a).cmp(&key(b)).then_with(|| tie_break(a, b)).is_gt();
        let (a, b) = std::hint::select_unpredictable(is_swapped, (b, a), (a, b));
        Self { a, b, is_swapped }
    }

    #[inline(always)]
    fn pair(&self) -> Pair<'a> {
        let origin = self.a.map.translation;
        Pair([Solid::new(self.a, origin), Solid::new(self.b, origin)])
    }

    #[inline(always)]
    fn overlap(&self, wanted: Wanted) -> Option<Overlap> {
        let [a, b] = self.pair().cores([0, 0]);
        convex::in_order(&a, &b, wanted)
            .map(|(normal, depth)| Overlap::along(&a, &b, normal, depth))
    }

    #[inline(never)]
    fn general_contact(&self, touching: Touching) -> Option<Contact> {
        Some(self.overlap(touching.into())?.contact(self.a.map.translation))
    }

    #[inline(never)]
    fn contact_along(&self, normal: Vec3, depth: f32) -> Contact {
        let [a, b] = self.pair().cores([0, 0]);
        Overlap::along(&a, &b, normal.as_dvec3(), depth.into()).contact(self.a.map.translation)
    }

    #[inline(always)]
    fn turned(&self, contact: Contact) -> Contact {
        if self.is_swapped { contact.flipped() } else { contact }
    }

    #[inline(never)]
    fn deepest(&self, touching: Touching) -> Option<Contact> {
        self.pair().deepest(touching, self.a.map.translation).map(|contact| self.turned(contact))
    }

    #[inline(never)]
    fn contacts(&self, touching: Touching) -> Vec<Contact> {
        let contacts = self.pair().contacts(touching, self.a.map.translation);
        contacts.into_iter().map(|contact| self.turned(contact)).collect()
    }
}

#[inline(never)]
fn tie_break(a: &PlacedCollider, b: &PlacedCollider) -> Ordering {
    fn bits(shape: &PlacedCollider) -> impl Iterator<Item = u32> {
        let (vertices, pieces) = match shape.body() {
            Body::Convex(hull) => (&hull.vertices[..], &[][..]),
            Body::Parts(assembly) => (&[][..], &assembly.pieces[..]),
            Body::Surface(_) => (&[][..], &[][..]),
        };
        let mut corners = Vec::new();
        if let Body::Surface(surface) = shape.body() {
            surface.search(Bounds::EVERYWHERE, 0.0, |index| {
                corners.extend(surface.corners(index).map(|corner| corner.as_vec3()));
                if corners.len() < TELLING_CORNERS { 0.0 } else { STOP }
            });
        }
        let maps = [shape.map].into_iter().chain(pieces.iter().map(|piece| piece.map));
        let vectors = maps.flat_map(|map| [map.translation, map.x_axis, map.y_axis, map.z_axis]);
        let vectors = vectors
            .chain([Vec3::splat(shape.radius)])
            .chain(vertices.iter().copied())
            .chain(corners);
        let vectors = vectors.chain(pieces.iter().flat_map(|piece| {
            piece.hull.vertices.iter().copied().chain([Vec3::splat(piece.radius)])
        }));
        vectors.flat_map(|vector| vector.to_array()).map(f32::to_bits)
    }
    bits(a).cmp(bits(b))
}

impl PlacedCollider {
    /// The contact with `other`, whose normal points at `other`, or `None` if they do not collide.
    ///
    /// The depth is right to 1e-4 of the two shapes' size, plus the rounding of their coordinates. The cost of two
    /// hulls that overlap grows about as the sum of their edges. With a compound or a mesh, only the parts near the other shape
    /// count, and this is the deepest of the [`contacts`](Self::contacts).
    #[inline]
    pub fn contact(&self, other: &Self, touching: Touching) -> Option<Contact> {
        let reach = self.bounding_radius + other.bounding_radius;
        if self.map.translation.distance_squared(other.map.translation) > reach * reach {
            return None;
        }
        self.near_contact(other, touching)
    }

    fn near_contact(&self, other: &Self, touching: Touching) -> Option<Contact> {
        let pair = Ordered::new(self, other);
        if !pair.b.is_convex() {
            return pair.deepest(touching);
        }
        let contact = match small::contact(pair.a, pair.b) {
            Verdict::Apart => return None,
            Verdict::Touch(contact) => contact,
            Verdict::Axis(normal, depth) => pair.contact_along(normal, depth),
            Verdict::Unsure => pair.general_contact(touching)?,
        };
        Some(contact.flipped_if(pair.is_swapped))
    }

    /// One contact for each exposed surface at which the two collide, deepest first.
    ///
    /// Two convex shapes have at most one. Faces that lie in one plane are one surface, and one that a shallower
    /// contact's push would free too is left out. A shape that is wholly inside a compound has a contact with the
    /// nearest exposed face. There are at most 64, from at most 65,536 pairs of parts.
    pub fn contacts(
        &self,
        other: &Self,
        touching: Touching,
    ) -> impl Iterator<Item = Contact> + use<> {
        let contacts = if self.is_convex() && other.is_convex() {
            self.contact(other, touching).into_iter().collect()
        } else {
            Ordered::new(self, other).contacts(touching)
        };
        contacts.into_iter()
    }

    /// Whether [`Self::contact`] would find one.
    pub fn overlaps(&self, other: &Self, touching: Touching) -> bool {
        let [a, b] = Ordered::new(self, other).pair().0;
        if b.is_convex() || (b.is_surface() && a.is_thin()) {
            return self.contact(other, touching).is_some();
        }
        let mut overlaps = false;
        self.visit_overlaps(other, touching, |_| {
            overlaps = true;
            false
        });
        overlaps
    }

    /// The parts of this shape that collide with `other`, in order, buried ones too. A convex shape has none.
    pub fn parts_overlapping(
        &self,
        other: &Self,
        touching: Touching,
    ) -> impl Iterator<Item = Part> + use<> {
        self.part_ids_overlapping(other, touching).into_iter().filter_map(PartId::get)
    }

    pub(crate) fn part_ids_overlapping(&self, other: &Self, touching: Touching) -> Vec<PartId> {
        let mut found = Vec::new();
        self.visit_overlaps(other, touching, |part| {
            found.extend(part.get().map(|_| part));
            !self.is_convex()
        });
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Visits the part of this shape in each two pieces that collide, while `visit` wants more.
    fn visit_overlaps(
        &self,
        other: &Self,
        touching: Touching,
        mut visit: impl FnMut(PartId) -> bool,
    ) {
        let ordered = Ordered::new(self, other);
        let (pair, own) = (ordered.pair(), usize::from(ordered.is_swapped));
        pair.visit_near(|pieces, a, b| {
            convex::penetration(a, b, touching.into()).is_none()
                || visit(pair.0[own].part(pieces[own]))
        });
    }

    /// The distance to `other`, with the closest points, whether or not the two collide.
    ///
    /// ```
    /// # use graze3d::{Collider, Vec3};
    /// let cube = Collider::cuboid(2.0, 2.0, 2.0).at(Vec3::ZERO)?;
    /// let gap = cube.separation(&Collider::sphere(1.0).at(Vec3::new(4.0, 5.0, 1.0))?);
    /// assert_eq!(gap.distance, 4.0);
    /// assert!(gap.point.abs_diff_eq(Vec3::ONE, 1e-6));
    /// # Ok::<(), graze3d::ShapeError>(())
    /// ```
    pub fn separation(&self, other: &Self) -> Separation {
        let ordered = Ordered::new(self, other);
        let (pair, origin) = (ordered.pair(), ordered.a.map.translation);
        let nearest = || {
            let touch = composite::nearest(&pair)?;
            let parts = [0, 1].map(|side| pair.0[side].part(touch.pieces[side]));
            Some(touch.overlap.contact(origin).with_part_ids(parts))
        };
        let contact = if ordered.b.is_convex() {
            if let Some(contact) = self.contact(other, Touching::Ignored) {
                return Separation::of(contact);
            }
            ordered.overlap(Wanted::ANY).map(|overlap| overlap.contact(origin))
        } else {
            pair.deepest(Touching::Ignored, origin).or_else(nearest)
        };
        let far = || Contact::new(Vec3::Y, f32::NEG_INFINITY, origin);
        Separation::of(ordered.turned(contact.unwrap_or_else(far)))
    }

    /// Whether `point` is inside the shape or on its surface.
    pub fn contains_point(&self, point: Vec3) -> bool {
        point.is_finite() && Solid::new(self, point).contains(DVec3::ZERO)
    }

    /// Whether a hit on `part` with `normal` is on the back of a triangle.
    pub(crate) fn is_back_face(&self, part: PartId, normal: Vec3) -> bool {
        let Body::Surface(surface) = self.body() else { return false };
        // In its own space, no mirroring has turned the front round.
        let normal = self.map.matrix().mul_transpose_vec3(normal.as_dvec3());
        surface.front_of(part).dot(normal) < 0.0
    }

    pub(crate) fn hit_by_ray(&self, origin: Vec3, path: Path) -> Option<CastHit> {
        let coordinates = Some(origin).filter(|origin| origin.is_finite())?.abs().max_element();
        let mut hit =
            FirstHit::new(Solid::new(self, origin), path, coordinates, Grazing::Ray).of_ray()?;
        if hit.started_inside && !self.is_convex() {
            hit = PlacedCollider::point(origin)?.first_hit(path, Vec3::ZERO, self, Grazing::Ray)?;
        }
        Some(CastHit { point: origin + path.direction * hit.distance, ..hit })
    }

    /// It starts `shift` away from where it is placed.
    pub(crate) fn cast_along(&self, path: Path, shift: Vec3, target: &Self) -> Option<CastHit> {
        let has_seams = self.is_convex() && !target.is_convex();
        self.first_hit(path, shift, target, Grazing::Shape { seams: [has_seams; 2] })
    }

    fn first_hit(
        &self,
        path: Path,
        shift: Vec3,
        target: &Self,
        grazing: Grazing,
    ) -> Option<CastHit> {
        let origin = self.map.translation;
        let pair =
            Pair([Solid::new(self, origin).moved(shift.as_dvec3()), Solid::new(target, origin)]);
        let mut hit = FirstHit::new(pair.0[1], path, origin.abs().max_element(), grazing)
            .of_solid(&pair.0[0])?;
        if hit.started_inside
            && !(self.is_convex() && target.is_convex())
            && let Some(contact) = pair.deepest(Touching::Counted, Vec3::ZERO)
        {
            hit.normal = contact.flipped().normal;
            hit.is_back_face = target.is_back_face(hit.part, hit.normal);
        }
        Some(CastHit { point: hit.point + origin, ..hit })
    }
}

graze::declare_casts!();
