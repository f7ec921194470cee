//! The methods of a contact that do not depend on its points.

/// Declares what every `Contact` has, in the module of that.
#[macro_export]
macro_rules! declare_contact_methods {
    ($(with_parts { $(#[$with_parts:meta])* })?) => {
        use graze::{Flip, Manifold};

        use crate::{
            Part,
            dimension::{Dim, Vector},
        };

        impl Contact {
            /// Sets the part of the first shape, and that of the second.
            ///
            $($(#[$with_parts])*)?
            #[must_use]
            pub fn with_parts(self, part: Option<Part>, other_part: Option<Part>) -> Self {
                self.with_part_ids([part.into(), other_part.into()])
            }

            #[inline]
            pub(crate) fn with_part_ids(self, parts: [PartId; 2]) -> Self {
                Self { parts, ..self }
            }

            /// The first shape's part or cell at this contact, unless that shape is convex.
            ///
            /// Of several that are flush, it is the one under the middle of the contact.
            #[inline]
            pub fn part(&self) -> Option<Part> {
                self.parts[0].get()
            }

            /// The same of the second shape.
            #[inline]
            pub fn other_part(&self) -> Option<Part> {
                self.parts[1].get()
            }

            /// The shortest move of the first shape that leaves the two just touching.
            ///
            /// With a shape that is not convex, it frees this surface, and perhaps no other.
            #[inline]
            pub fn push_out(&self) -> Vector {
                Vector::ZERO - self.normal * self.depth
            }

            /// The same contact, seen from the second shape.
            #[inline]
            #[must_use]
            pub fn flipped(mut self) -> Self {
                self.normal = Vector::ZERO - self.normal;
                self.parts.reverse();
                self
            }
        }

        impl Flip for Contact {
            #[inline]
            fn flipped(self) -> Self {
                self.flipped()
            }
        }

        impl Manifold<Dim> for Contact {
            #[inline]
            fn at_impact(normal: Vector, point: Vector, parts: [PartId; 2]) -> Self {
                Self::new(normal, 0.0, point).with_part_ids(parts)
            }

            #[inline]
            fn normal(&self) -> Vector {
                self.normal
            }

            #[inline]
            fn depth(&self) -> f32 {
                self.depth
            }

            fn points(&self) -> &[Vector] {
                self.points()
            }

            fn parts(&self) -> [Option<Part>; 2] {
                self.parts.map(PartId::get)
            }
        }
    };
}
