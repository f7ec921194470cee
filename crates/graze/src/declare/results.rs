//! What casts and distances give.

/// Declares `Impact` and `Separation`. A dimension that has surfaces with two sides names the field for the side.
#[macro_export]
macro_rules! declare_results {
        ($($is_back_face:ident)?) => {
        use graze::CastHit;

        use crate::{
            Contact, Part,
            dimension::{Dim, Vector},
        };

        /// Where a ray or a moving shape first meets a shape. Everything is in world space.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Impact {
            /// How far it travelled.
            pub distance: f32,
            /// Where they meet. If it started inside, a point where they overlap.
            pub point: Vector,
            /// The unit normal that points out of the surface that was hit. If it started inside, the
            /// shortest way out.
            pub normal: Vector,
            /// Whether it overlapped the shape from the start. The distance is then 0.
            pub started_inside: bool,
            /// The part or cell that was hit, if the shape has parts.
            pub part: Option<Part>,
            $(
                /// Whether that is a triangle, hit on the side from which its corners go clockwise, or a heightfield
                /// hit from below.
                pub $is_back_face: bool,
            )?
        }

        impl From<CastHit<Dim>> for Impact {
            #[inline]
            fn from(
                CastHit { distance, point, normal, started_inside, part, $($is_back_face,)? .. }: CastHit<Dim>,
            ) -> Self {
                Self { distance, point, normal, started_inside, part: part.get(), $($is_back_face)? }
            }
        }

        /// How far apart two shapes are, seen from the first. Everything is in world space.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Separation {
            /// The distance between the two surfaces. Where the shapes overlap, it is minus the depth.
            pub distance: f32,
            /// The direction from the first shape to the second, of unit length.
            pub normal: Vector,
            /// The closest, or deepest, point on the first shape's surface.
            pub point: Vector,
            /// The same on the second's.
            pub other_point: Vector,
            /// The first shape's part or cell there, unless that shape is convex.
            pub part: Option<Part>,
            /// The same of the second.
            pub other_part: Option<Part>,
        }

        impl Separation {
            /// That of a contact whose depth may be negative.
            pub(crate) fn of(contact: Contact) -> Self {
                let (midway, half) = (contact.points()[0], contact.normal * (0.5 * contact.depth));
                Self {
                    distance: 0.0 - contact.depth,
                    normal: contact.normal,
                    point: midway + half,
                    other_point: midway - half,
                    part: contact.part(),
                    other_part: contact.other_part(),
                }
            }
        }
    };
}
