//! What casts and distances give.

graze::declare_results!();
