//! How a body moves.

graze::declare_move_options! {
    "graze2d";

    MoveOptions {
        /// ```
        /// # use graze2d::MoveOptions;
        /// let on_stairs = MoveOptions::platformer().with_step_height(8.0).with_snap_distance(8.0);
        /// ```
    }
}
