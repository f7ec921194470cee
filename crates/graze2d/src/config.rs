//! The settings of a step.

graze::declare_config! {
    "graze2d";

    CollisionConfig {
        /// ```
        /// # use graze2d::{CollisionConfig, Touching};
        /// let config = CollisionConfig::default().with_touching(Touching::Counted);
        /// assert_eq!(config.touching, Touching::Counted);
        /// ```
    }
}
