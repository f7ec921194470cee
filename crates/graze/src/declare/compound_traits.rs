//! Equality, printing and serde for a compound.

/// Implements them for `Compound`. A part is turned by `$degrees` in a file, of which `$turn` makes a pose.
#[macro_export]
macro_rules! declare_compound_traits {
    ($degrees:ty, $turn:expr) => {
        impl PartialEq for Compound {
            fn eq(&self, other: &Self) -> bool {
                Arc::ptr_eq(&self.0, &other.0) || self.0.parts == other.0.parts
            }
        }

        impl fmt::Debug for Compound {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.parts.fmt(formatter)
            }
        }

        /// A compound for serde: a list of shapes, each with only the fields that it needs. A binary format
        /// cannot leave fields out, and has a list of colliders and poses.
        #[cfg(feature = "serde")]
        mod text {
            use graze::Affine;
            use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

            use super::Compound;
            use crate::{Collider, Pose, Shape, dimension::Vector};

            type Axes = <Vector as graze::Vector>::Array<Vector>;

            #[derive(Serialize, Deserialize)]
            #[serde(rename = "Part", deny_unknown_fields)]
            struct Entry {
                shape: Shape,
                #[serde(default, skip_serializing_if = "is_default")]
                rounding: f32,
                #[serde(default, skip_serializing_if = "is_default")]
                offset: Vector,
                #[serde(default, skip_serializing_if = "is_default")]
                position: Vector,
                #[serde(default = "aligned", skip_serializing_if = "is_aligned")]
                axes: Axes,
                /// Only for those who write by hand: axes are exact.
                #[serde(default, skip_serializing_if = "is_default")]
                degrees: $degrees,
            }

            fn is_default<T: Default + PartialEq>(value: &T) -> bool {
                *value == T::default()
            }

            fn aligned() -> Axes {
                Vector::AXES
            }

            fn is_aligned(axes: &Axes) -> bool {
                *axes == Vector::AXES
            }

            impl Serialize for Compound {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    if !serializer.is_human_readable() {
                        return serializer.collect_seq(&self.0.parts);
                    }
                    serializer.collect_seq(self.parts().map(|(collider, pose)| Entry {
                        shape: collider.shape.clone(),
                        rounding: collider.rounding,
                        offset: collider.offset,
                        position: pose.translation,
                        axes: std::array::from_fn(|axis| pose.column(axis)),
                        degrees: Default::default(),
                    }))
                }
            }

            impl<'de> Deserialize<'de> for Compound {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    if !deserializer.is_human_readable() {
                        let parts = Vec::<(Collider, Pose)>::deserialize(deserializer)?;
                        return Self::new(parts).map_err(Error::custom);
                    }
                    let part = |Entry { shape, rounding, offset, position, axes, degrees }| {
                        let turn = Pose { translation: position, ..$turn(degrees) };
                        let pose =
                            turn.compose(&Pose::from_columns(|axis| axes[axis], Vector::ZERO));
                        (Collider { shape, rounding, offset }, pose)
                    };
                    Self::new(Vec::deserialize(deserializer)?.into_iter().map(part))
                        .map_err(Error::custom)
                }
            }
        }
    };
}
