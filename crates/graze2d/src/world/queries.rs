//! Questions put to a [`CollisionWorld`].

graze::declare_world_queries! {
    move_and_slide {
        /// ```
        /// # use graze2d::{Collider, CollisionWorld, MoveOptions, Vec2};
        /// let floor = 1;
        /// let mut world = CollisionWorld::default();
        /// world.insert(floor, &Collider::rectangle(100.0, 2.0), Vec2::NEG_Y);
        /// world.step();
        ///
        /// let (hero, fall) = (Collider::circle(1.0).at(Vec2::new(0.0, 3.0))?, Vec2::new(5.0, -9.0));
        /// let slide = world.move_and_slide(&hero, fall, &MoveOptions::platformer(), |_| true);
        /// assert!(slide.offset.abs_diff_eq(Vec2::new(5.0, -2.0), 0.01));
        /// assert_eq!(slide.floor.unwrap().0, floor);
        /// assert_eq!(slide.clip_velocity(fall), Vec2::new(5.0, 0.0));
        /// # Ok::<(), graze2d::ShapeError>(())
        /// ```
    }

    space {
        /// ```
        /// # use graze2d::{Collider, CollisionWorld, Vec2};
        /// let mut world = CollisionWorld::default();
        /// world.insert(7, &Collider::circle(1.0), Vec2::ZERO);
        /// world.set_space(7, 2);
        /// world.step();
        /// assert!(world.space(2).at_point(Vec2::ZERO, |_| true).eq([7]));
        /// assert_eq!(world.at_point(Vec2::ZERO, |_| true).count(), 0);
        /// ```
    }
}
