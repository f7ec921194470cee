//! Tells `bevy_transform_interpolation` what is motion and what is not. It needs the `interpolation` feature.
//!
//! That crate draws each `Transform` between its last two fixed steps, and puts it back before the next. Left alone, it
//! would draw a jump as motion. And once a game writes any field of a `Transform` in `Update`, as mouse look does, it would
//! take the drawn values of all three for true ones, so that a mover fell behind.

use bevy_app::{App, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::{component::Mutable, prelude::*, schedule::InternedScheduleLabel};
use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use bevy_transform_interpolation::{
    RotationEasingState, ScaleEasingState, TransformEasingSystems, TranslationEasingState,
    prelude::*, reset_easing_states_on_transform_change,
};

use crate::PluginTypes;

/// The easing of one field of a `Transform`.
trait Easing: Component<Mutability = Mutable> {
    type Value: Copy + PartialEq + Send + Sync;
    /// What asks for that field to be interpolated.
    type Marker: Component;

    fn start_and_end(&mut self) -> (&mut Option<Self::Value>, &mut Option<Self::Value>);

    fn field(transform: &mut Transform) -> &mut Self::Value;
}

macro_rules! easing {
    ($($state:ty, $marker:ty, $field:ident: $value:ty;)*) => {$(
        impl Easing for $state {
            type Value = $value;
            type Marker = $marker;

            fn start_and_end(&mut self) -> (&mut Option<$value>, &mut Option<$value>) {
                (&mut self.start, &mut self.end)
            }

            fn field(transform: &mut Transform) -> &mut $value {
                &mut transform.$field
            }
        }
    )*};
}

easing! {
    TranslationEasingState, TranslationInterpolation, translation: Vec3;
    RotationEasingState, RotationInterpolation, rotation: Quat;
    ScaleEasingState, ScaleInterpolation, scale: Vec3;
}

/// What each entity was last drawn with.
#[derive(Resource)]
struct Drawn<E: Easing>(Vec<(Entity, E::Value)>);

/// What two collision plugins in one app need only once.
struct TrueTransformsPlugin;

impl Plugin for TrueTransformsPlugin {
    fn build(&self, app: &mut App) {
        fn add<E: Easing>(app: &mut App) {
            let restore = restore::<E>
                .after(RunFixedMainLoopSystems::BeforeFixedMainLoop)
                .before(RunFixedMainLoopSystems::FixedMainLoop)
                .before(reset_easing_states_on_transform_change);
            let record = record::<E>
                .after(TransformEasingSystems::Ease)
                .before(TransformEasingSystems::UpdateEasingTick);
            // Each has a field of its own.
            app.insert_resource(Drawn::<E>(Vec::new()))
                .add_systems(
                    RunFixedMainLoop,
                    (restore, record).ambiguous_with(Fields).in_set(Fields),
                )
                .add_observer(|on: On<Insert, ChildOf>, eased: Query<&mut E>| {
                    stop(eased, on.entity)
                })
                .add_observer(|on: On<Remove, ChildOf>, eased: Query<&mut E>| {
                    stop(eased, on.entity)
                });
        }
        add::<TranslationEasingState>(app);
        add::<RotationEasingState>(app);
        add::<ScaleEasingState>(app);
    }
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Fields;

pub(crate) fn register<P: PluginTypes>(app: &mut App, schedule: InternedScheduleLabel) {
    if !app.is_plugin_added::<TrueTransformsPlugin>() {
        app.add_plugins(TrueTransformsPlugin);
    }
    let starts = (
        start_here::<P, TranslationEasingState>,
        start_here::<P, RotationEasingState>,
        start_here::<P, ScaleEasingState>,
    );
    app.add_systems(schedule, starts.in_set(P::sets().whole).before(P::sets().moves));
}

fn record<E: Easing>(
    mut drawn: ResMut<Drawn<E>>,
    eased: Query<(Entity, &Transform), With<E::Marker>>,
) {
    drawn.0.clear();
    drawn.0.extend(eased.iter().map(|(entity, &(mut own))| (entity, *E::field(&mut own))));
}

/// Puts back the true value of each field that is as it was drawn. One that the game has set is true as it is.
fn restore<E: Easing>(drawn: Res<Drawn<E>>, mut eased: Query<(&mut Transform, &mut E)>) {
    for &(entity, drawn) in &drawn.0 {
        let Ok((transform, mut easing)) = eased.get_mut(entity) else { continue };
        let (mut field, (start, end)) = (transform.map_unchanged(E::field), easing.start_and_end());
        match *end {
            Some(true_value) if *field == drawn => _ = field.set_if_neq(true_value),
            _ => (*start, *end) = (None, None),
        }
    }
}

/// What has been teleported is drawn from where it was put. So is a mover or a projectile that is new.
fn start_here<P: PluginTypes, E: Easing>(
    mut eased: Query<
        (&Transform, &mut E, Has<P::Teleported>),
        Or<(With<P::Teleported>, With<P::Mover>, With<P::Projectile>)>,
    >,
) {
    for (&(mut transform), mut easing, is_teleported) in &mut eased {
        // Outside a fixed step there is an end, or there will be none.
        let (start, end) = easing.start_and_end();
        if end.is_none() && (is_teleported || start.is_none()) {
            *start = Some(*E::field(&mut transform));
        }
    }
}

/// Under another parent, the value that it started with means something else, so it is drawn at once where it is.
fn stop<E: Easing>(mut eased: Query<&mut E>, entity: Entity) {
    if let Ok(mut easing) = eased.get_mut(entity) {
        *easing.start_and_end().0 = None;
    }
}
