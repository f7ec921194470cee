//! Bullets, arrows and balls that the plugin moves, and the events of what they meet.

mod component;
mod impact;

pub use component::Projectile;
#[doc(inline)]
pub use graze2d::Response;
pub use impact::Impact;
