//! Numbers, words and points. In XML all are text, and JSON made by other tools may quote them too.

use bevy_math::Vec2;

use super::{
    model::{Alignment, Orientation},
    syntax::{Node, Reading, Scalar},
};
use crate::error::quoted;

/// A value that one attribute or member gives.
trait Parsed: Sized {
    fn parse(scalar: Scalar) -> Result<Self, String>;
}

/// An empty attribute counts as a missing one.
macro_rules! nodes {
    ($($parsed:ty),*) => {$(
        impl Node for $parsed {
            fn scalar(&mut self, scalar: Scalar, _: &mut Reading) -> Result<(), String> {
                if !matches!(scalar, Scalar::Text("")) {
                    *self = Parsed::parse(scalar)?;
                }
                Ok(())
            }

            /// The oldest maps have an element for each cell.
            fn member(&mut self, name: &str, _: &mut Reading) -> Option<&mut dyn Node> {
                (name == "gid").then_some(self)
            }
        }
    )*};
}

nodes!(f32, i32, u32, bool, String, Orientation);
nodes!(Option<f32>, Option<u32>, Option<String>, Option<Alignment>);

impl Node for Vec2 {
    fn member(&mut self, name: &str, _: &mut Reading) -> Option<&mut dyn Node> {
        match name {
            "x" | "width" => Some(&mut self.x),
            "y" | "height" => Some(&mut self.y),
            _ => None,
        }
    }
}

impl<T: Parsed> Parsed for Option<T> {
    fn parse(scalar: Scalar) -> Result<Self, String> {
        T::parse(scalar).map(Some)
    }
}

impl Parsed for String {
    fn parse(scalar: Scalar) -> Result<Self, String> {
        Ok(match scalar {
            Scalar::Text(text) => text.into(),
            Scalar::Number(number) => number.to_string(),
            Scalar::Bool(value) => value.to_string(),
        })
    }
}

fn number(scalar: Scalar) -> Result<f64, String> {
    match scalar {
        Scalar::Number(number) => Ok(number),
        Scalar::Text(text) => {
            text.trim().parse().map_err(|_| format!("{} is no number", quoted(text)))
        }
        Scalar::Bool(value) => Err(format!("{value} is no number")),
    }
}

fn whole_number<T: TryFrom<i64>>(scalar: Scalar) -> Result<T, String> {
    let number = number(scalar)?;
    let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
    whole.ok_or_else(|| format!("{number} is not whole, or is out of range"))
}

impl Parsed for f32 {
    fn parse(scalar: Scalar) -> Result<Self, String> {
        number(scalar).map(|number| number as f32)
    }
}

impl Parsed for i32 {
    fn parse(scalar: Scalar) -> Result<Self, String> {
        whole_number(scalar)
    }
}

impl Parsed for u32 {
    fn parse(scalar: Scalar) -> Result<Self, String> {
        whole_number(scalar)
    }
}

/// Also each setting with two choices, of which these are the ones that are not the default.
impl Parsed for bool {
    fn parse(scalar: Scalar) -> Result<Self, String> {
        let chosen = ["true", "1", "x", "even", "grid", "preserve-aspect-fit"];
        Ok(chosen.contains(&String::parse(scalar)?.as_str()))
    }
}

impl Parsed for Orientation {
    fn parse(scalar: Scalar) -> Result<Self, String> {
        Ok(match String::parse(scalar)?.as_str() {
            "orthogonal" => Self::Orthogonal,
            "isometric" => Self::Isometric,
            "staggered" => Self::Staggered,
            "hexagonal" => Self::Hexagonal,
            "oblique" => Self::Oblique,
            other => return Err(format!("Tiled has none called {}", quoted(other))),
        })
    }
}

/// To Tiled any other word means that there is none.
impl Parsed for Option<Alignment> {
    fn parse(scalar: Scalar) -> Result<Self, String> {
        let rows = [
            ["topleft", "top", "topright"],
            ["left", "center", "right"],
            ["bottomleft", "bottom", "bottomright"],
        ];
        let word = String::parse(scalar)?;
        let index = rows.as_flattened().iter().position(|known| *known == word);
        Ok(index.map(|index| Alignment(Vec2::new((index % 3) as f32, (index / 3) as f32) / 2.0)))
    }
}
