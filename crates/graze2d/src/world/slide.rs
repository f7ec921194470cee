//! What a move through a `CollisionWorld` did.

graze::declare_slide!();
