//! Bullets, arrows and balls that the plugin moves, and the events of what they meet.

mod component;
mod flight;
mod impact;

use bevy_app::App;
use bevy_ecs::{prelude::*, schedule::InternedScheduleLabel};
pub use component::Projectile;
pub(crate) use flight::Flights;
#[doc(inline)]
pub use graze2d::Response;
pub use impact::Impact;

use crate::{MoveSystems, movers::MoverSystems, step::refresh_system};

pub(crate) fn register(app: &mut App, schedule: InternedScheduleLabel) {
    // They must see where the game, and then the movers, have just put things.
    let systems =
        (refresh_system(), flight::fly_system()).chain().run_if(any_with_component::<Projectile>);
    app.register_type::<(Projectile, Impact)>()
        .add_message::<Impact>()
        .init_resource::<Flights>()
        .add_systems(schedule, systems.in_set(MoveSystems).after(MoverSystems));
}
